"""The colours of the maps and the reports, which colour-blind people can tell apart."""

#: Vermilion and blue from Okabe and Ito's palette, and a dark grey, for each kind of boundary.
KIND_COLOURS = {"ridge": "#d55e00", "trench": "#0072b2", "other": "#404040"}
#: From a divergence of -1 through 0 to 1.
DIVERGENCE_COLOURS = (KIND_COLOURS["trench"], "#f7f7f7", KIND_COLOURS["ridge"])
#: Recommended lines with less support than this are dashed.
WEAK = 0.6
GAP_COLOUR = "#f0e442"
#: What a figure draws attention to.
ACCENT = "#d55e00"


def age_colours(count: int) -> list[str]:
    """Return colours from young and light to old and dark. Their order survives in greyscale.

    Examples
    --------
    >>> age_colours(2)
    ['#9bd93c', '#440154']
    """
    from matplotlib import colormaps, colors

    # The ramp's yellow end is left out, as it is lost on white.
    places = [0.85 * (1 - k / max(count - 1, 1)) for k in range(count)]
    return [colors.to_hex(colormaps["viridis"](place)) for place in places]
