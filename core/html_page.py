"""Self-contained HTML pages. Every function escapes the text that it is given."""

import base64
import html
import io
from collections.abc import Iterable, Sequence
from typing import Any

from matplotlib.figure import Figure

_DPI = 130
_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff;
       max-width: 70em; margin: 2em auto; padding: 0 1em; }
h2 { border-bottom: 1px solid #bbb; margin-top: 2em; }
h1, h2, li { overflow-wrap: anywhere; }
table { border-collapse: collapse; margin: 1em 0; font-size: 87%; display: block; overflow: auto; }
td { white-space: nowrap; font-variant-numeric: tabular-nums; }
th, td { padding: .25em .55em; border-bottom: 1px solid #ddd; text-align: left; }
th { border-bottom-color: #888; vertical-align: bottom; }
div.long { max-height: 32em; overflow: auto; }
figure { margin: 1.5em 0; } img { max-width: 100%; }
figcaption { color: #555; font-size: 90%; }
ul.warnings { background: #fff4e0; border-left: 4px solid #d55e00; padding: .6em 2em; }
"""


class Html(str):
    """Markup, which is not escaped again."""


def page(title: str, parts: Iterable[str]) -> str:
    """Return a whole page that loads nothing from elsewhere."""
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"{element('title', title)}<style>{_STYLE}</style></head>\n"
        f"{element('body', element('h1', title), *parts)}</html>\n"
    )


def element(tag: str, *content: object, **attributes: str) -> Html:
    """Return an element. A trailing underscore is dropped from the names of attributes.

    Examples
    --------
    >>> print(element("p", "1 < 2", element("b", "&"), class_="note"))
    <p class="note">1 &lt; 2<b>&amp;</b></p>
    """
    inner = "".join(c if isinstance(c, Html) else html.escape(str(c)) for c in content)
    return Html(f"{_opening(tag, **attributes)}{inner}</{tag}>")


def heading(text: str, level: int = 2, **attributes: str) -> Html:
    """Return a heading."""
    return element(f"h{level}", text, **attributes)


def paragraph(*content: object) -> Html:
    """Return a paragraph."""
    return element("p", *content)


def bullets(items: Sequence[object], *, warnings: bool = False) -> Html:
    """Return a list, set apart if it holds warnings; nothing if it is empty."""
    style = {"class_": "warnings"} if warnings else {}
    return element("ul", *(element("li", item) for item in items), **style) if items else Html()


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Html:
    """Return a table."""
    head = element("tr", *(element("th", name) for name in header))
    body = (element("tr", *(element("td", cell) for cell in row)) for row in rows)
    return element("table", head, *body)


def new_figure(height: float, layout: Any = "constrained") -> Figure:
    """Return an empty figure as wide as the page, and ``height`` inches high."""
    return Figure(figsize=(11, height), layout=layout)


def picture(figure: Figure, caption: str) -> Html:
    """Return a Matplotlib figure as an embedded image with its caption."""
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=_DPI, metadata={"Software": None})
    source = f"data:image/png;base64,{base64.b64encode(image.getvalue()).decode()}"
    tag = Html(_opening("img", src=source, alt=caption.partition(". ")[0]))
    return element("figure", tag, element("figcaption", caption))


def _opening(tag: str, **attributes: str) -> str:
    pairs = (f' {name.rstrip("_")}="{html.escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{''.join(pairs)}>"
