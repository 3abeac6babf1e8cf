"""Reading one cell: numbers, angles and ages as people type them."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ..errors import InputError
from ..sphere import Array

_MISSING = frozenset({"nan", "null", "none", "n/a", "#n/a", "-", "--"})
_DASHES = dict.fromkeys(map(ord, "\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{HYPHEN}"), "-")
_MARKS = "\N{MASCULINE ORDINAL INDICATOR}\N{PRIME}\N{RIGHT SINGLE QUOTATION MARK}\N{DOUBLE PRIME}"
_SIGNS = _DASHES | {ord("\N{RING ABOVE}"): "°"}
_SIGNS |= {ord(mark): plain for mark, plain in zip(_MARKS, "°''\"", strict=True)}
#: Stands for a byte that is not UTF-8. After a coordinate, it can only have been a degree sign.
UNREADABLE = "\N{REPLACEMENT CHARACTER}"
DEGREE = f"[°{UNREADABLE}]"
_UNSIGNED = r"(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]?\d+)?"
_MINUTES = rf"(?: ?({_UNSIGNED})'(?: ?({_UNSIGNED})(?:\"|''))?)?"
_NUMBER = re.compile(rf"([+-]?) ?({_UNSIGNED})(?: ?{DEGREE}{_MINUTES})? ?([NSEW]?)")
_AGE = re.compile(
    rf"(?:~|ca?\.? ?)?({_UNSIGNED})(?: ?(-|to|±|\+/?-) ?({_UNSIGNED}))?(?: ?Ma)?", re.IGNORECASE
)
#: Text files lose raised letters. After a whole number, as in the site 12a, a letter is no mark.
_FOOTNOTE = re.compile(
    r"((?<=\S) ?([*†‡§⁰¹²³⁴-⁹ᵃᵇᶜᵈᵉᶠ],?){1,6}|((?<=\d[.,]\d)|(?<=\d[.,]\d\d))[a-d])\s*$"
)
_AGES_ARE = r"ages?(?: (?:are|is|given|expressed|reported))*"
#: What may be the unit in a phrase such as "ages are in ka". With a number, it is an amount.
_STATED = re.compile(rf"(?i)\b{_AGES_ARE}(?: in (?!the )| ?[(\[])([a-z.]+(?: [a-z.]+){{0,3}})")
#: A footnote may be about a few ages, so it counts only if it says that and no more.
_NOTED = re.compile(
    rf"(?i)(?:notes?\W+)?(?:all )?{_AGES_ARE} in ([a-z]+(?: of)?(?: [a-z]+)?)(?:[.;,]|$)"
)
#: The end of a range that leaves out the digits it shares with the start, as in 1108-05.
_SHORTENED = re.compile(r"\d{4}-\d\d|\d{3}-0\d")
_PLAIN = re.compile(r"-?[0-9]+(?:\.[0-9]*)?")
_THOUSANDS = {
    mark: re.compile(rf"(?<![\d.,])[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+(?![\d{mark}])")
    for mark in ",."
}
#: The multiples of a year, by their letter, and by what else may stand before the word.
_MULTIPLES = {
    1.0: ("m", r"mill?(ions?)?|mio|mln|mega|10 ?6|1e6"),
    1e-3: ("k", r"thousands?|kilo|10 ?3|1e3|1 ?000"),
    1e3: ("g", r"billions?|b(?= |ya|yr)|giga|10 ?9|1e9"),
}
_YEARS, _YEAR = "years?|yrs?", 1e-6
_MA_PER_UNIT = {
    rf"{letter}(a|ya?|yrs?|y?bp)|({letter}|{words})( of)?( cal[a-z]*)? ?({_YEARS}|ya?)"
    rf"|({_YEARS}) x ({words})": ma
    for ma, (letter, words) in _MULTIPLES.items()
} | {_YEARS: _YEAR}


def text_of(cell: Any, missing: Collection[str] = _MISSING) -> str:
    """Return a cell as plain, trimmed text; empty when it stands for a missing value."""
    if cell is None:
        return ""
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    text = " ".join(unicodedata.normalize("NFKC", str(cell).translate(_SIGNS)).split())
    return "" if text.lower() in missing else text


def _unmarked(cell: Any) -> str:
    """Return a cell's text without the mark of a footnote."""
    return text_of(_FOOTNOTE.sub("", cell) if isinstance(cell, str) else cell)


def _is_plain(cell: Any) -> bool:
    """Tell whether ``float`` reads a cell, as it does nearly all of a large table."""
    return isinstance(cell, float) or (isinstance(cell, str) and bool(_PLAIN.fullmatch(cell)))


def parse_number(cell: Any) -> float:
    """Return a cell's finite number, or NaN.

    Examples
    --------
    >>> [parse_number(cell) for cell in (" 12,5", "1e2", "85°30'S", "n/a", "about 3")]
    [12.5, 100.0, -85.5, nan, nan]
    """
    if _is_plain(cell):
        return number if math.isfinite(number := float(cell)) else math.nan
    if not (match := _NUMBER.fullmatch(_unmarked(cell))):
        return math.nan
    sign, *parts, side = match.groups("0")
    value = sum(float(part.replace(",", ".")) / 60**k for k, part in enumerate(parts))
    value = -value if sign == "-" or side in ("S", "W") else value
    return value if math.isfinite(value) else math.nan


def is_number(cell: Any) -> bool:
    """Tell whether a cell holds a finite number."""
    return not math.isnan(parse_number(cell))


def may_be_pole(row: Sequence[Any]) -> bool:
    """Tell whether a row holds several numbers, as a note or a subheading does not."""
    return sum(map(is_number, row)) > 1


def parse_numbers(cells: Sequence[Any]) -> Array:
    """Return the numbers of cells, NaN where there is none."""
    return np.array([parse_number(cell) for cell in cells], dtype=float)


def find_thousands_mark(cells: Iterable[Any]) -> str:
    """Return the sign that separates thousands, where the other is seen to be the decimal mark.

    Examples
    --------
    >>> [find_thousands_mark(x) for x in (["1,078", "8.5"], ["1.078", "8,5"], ["1,078", "8"])]
    [',', '.', '']
    """
    numbers = " ".join(text_of(cell) for cell in cells if is_number(cell))
    if "." not in _THOUSANDS["."].sub("", numbers) and "," in _THOUSANDS[","].sub("", numbers):
        return "."
    return "," if "." in numbers else ""


def parse_age(cell: Any, thousands: str = "", is_ma: bool = True) -> tuple[float, float]:
    """Return the age in a cell and half the width of its range; NaN for what is not there.

    ``thousands`` is the sign that separates thousands and not decimals, as in 1,078. Only in Ma
    is 1108-94 too long a range to be meant in full, and 2.581 too likely a decimal to be doubted.

    Examples
    --------
    >>> [parse_age(cell) for cell in ("45", "100-120", "45 ± 2")]
    [(45.0, nan), (110.0, 10.0), (45.0, 2.0)]
    """
    thousands = thousands.strip(".") if is_ma else thousands
    if thousands and isinstance(cell, str) and thousands in cell:
        cell = _THOUSANDS[thousands].sub(lambda x: x[0].replace(thousands, ""), cell)
    if _is_plain(cell):
        return parse_number(cell), math.nan
    text = _unmarked(cell)
    match = _AGE.fullmatch(text)
    if not match:
        return parse_number(text), math.nan
    first, second = parse_number(match[1]), parse_number(match[3])
    if match[2] in ("-", "to"):
        if is_ma and _SHORTENED.fullmatch(f"{match[1]}-{match[3]}"):
            second += 100 * round((first - second) / 100)
        return (first + second) / 2, abs(second - first) / 2
    return first, second


def parse_breaks(text: str) -> tuple[float, ...]:
    """Return the sorted ages of a list. Between semicolons, a comma is a decimal comma.

    Examples
    --------
    >>> parse_breaks("80, 50,100"), parse_breaks("47,5; 80"), parse_breaks("")
    ((50.0, 80.0, 100.0), (47.5, 80.0), ())
    """
    words = re.findall(r"[^;\s]+" if ";" in text else r"[^,\s]+", text)
    ages = [parse_number(word) for word in words]
    if any(map(math.isnan, ages)):
        raise InputError(f"BREAKS is '{text}'. Give ages in Ma between commas, such as 50,80,100.")
    return tuple(sorted(set(ages)))


@lru_cache(maxsize=256)
def age_unit(text: str) -> float | None:
    """Return the Ma in the unit of time that a heading or a cell names, if it names one.

    Examples
    --------
    >>> [age_unit(x) for x in ("Age (million years)", "AgeKa", "years BP", "Age")]
    [1.0, 0.001, 1e-06, None]
    """
    plain = text_of(text).replace("\N{MULTIPLICATION SIGN}", " x")
    parted = re.sub("(?<=[a-z])(?=[A-Z])|(?<=x)(?=1)", " ", plain)
    words = " ".join(re.findall("[a-z0-9]+", parted.lower()))
    found = (
        (match.start(), ma)
        for unit, ma in _MA_PER_UNIT.items()
        if (match := re.search(rf"(?<![a-z])({unit})(?![a-z])", words))
    )
    # Of two readings that start together, the multiple is the longer one.
    if first := min(found, key=lambda unit: unit[0], default=None):
        return first[1]
    return _YEAR if re.search(r"\b(y?b ?p|a ?d)\b|^(age )?ce$", words) else None


def stated_age_unit(title: str, footnotes: Iterable[str] = ()) -> str:
    """Return the words in which some text gives the unit of the ages, if it does.

    Examples
    --------
    >>> [stated_age_unit(x) for x in ("Table 2. Ages are in ka", "Ages (780 ka to 60 Ma)")]
    ['ka', '']
    """
    noted = (match[1] for match in map(_NOTED.match, footnotes) if match)
    return next(filter(age_unit, [*_STATED.findall(title), *noted]), "")


@lru_cache(maxsize=256)
def is_calendar(unit: str) -> bool:
    """Tell whether a heading or a unit stands for years of the common era."""
    words = set(re.findall("[a-z]+", unit.lower().replace(".", "")))
    return age_unit(unit) == _YEAR and bool(words & {"ad", "ce"}) and not words & {"before", "bp"}
