"""The usual names of the columns of pole tables.

Names are compared as keys: in lower case, without units, spaces or punctuation.
"""

import re
from collections.abc import Iterable, Sequence

_UNITS = re.compile(
    r"deg(rees?)?|dd|(deg|o)?[nsew]|north|south|east|west|in|"
    r"[kmg](a|ya?|yrs?)|yrs?|years|millions?|y?bp"
)
#: These tell how ages are counted. In other headings, as in Plat_cal, they name a variant.
_ERAS = ("cal", "ad", "ce")
_GREEK = {"\N{GREEK SMALL LETTER ALPHA}": "alpha", "\N{GREEK SMALL LETTER SIGMA}": "sigma"}
_SYMBOLS = str.maketrans(_GREEK | {"θ": "theta", "δ": "d", "±": " error "})
_LOW = "min|minimum|lo|low|lower|young|younger|youngest"
_HIGH = "max|maximum|hi|high|upper|old|older|oldest"
_TYPICAL = "mean|nominal|mid|middle|best|average|avg|median|pole|mag|magnetic|preferred|assigned"
_DEVIATION = "sig|sigma|sd|std|se"
_ERROR = rf"((err|error|unc|uncert|uncertainty|pm|[12]?({_DEVIATION})|[12]s)(95(ci)?)?){{1,3}}"

# Each role lists its patterns, the most telling first.
AGE = (
    r"magneti[sz]ationage|ageofmagneti[sz]ation",
    r"age(ma|myr)?",
    rf"({_TYPICAL})age(ma)?|age({_TYPICAL})(ma)?",
    r"time(ma)?|t|ma|myr",
)
AGE_MIN, AGE_MAX = (
    (
        rf"({end})magage(ma)?",
        rf"({end})age(ma|bound|limit)?|age({end})(ma|bound|limit)?|t({end})|age{word}",
        bare,
    )
    for end, word, bare in ((_LOW, "to", "min|minimum"), (_HIGH, "from", "max|maximum"))
)
AGE_ERROR = (rf"(average)?age[12]?{_ERROR}(ma)?|{_ERROR}age|dage",)
#: An error of whatever stands before it.
ERROR = (_ERROR,)
#: An error that is one standard deviation.
SIGMA = (rf"(.*age)?(err|error|unc[a-z]*|pm)?1?({_DEVIATION}|1s)(age|ma)?",)
#: The age of what a volcano stands on.
AGE_BELOW = (r".*(crust|floor|lithosphere).*",)
AGE_UNIT = (r"(average)?ageunits?",)
#: A unit of whatever stands before it, or a rock unit.
UNIT = (r"units?",)
#: Both ends of an age range in one cell.
AGE_RANGE = (r"age(range|interval|span|bounds|limits)",)
#: Any other heading that has to do with age, such as "Ar-Ar age".
AGE_OTHER = (
    r"age.+|.*(?<!st|er|im|nt|ll|to)(?<!from)(?<!p)age(ma)?|window(age|mid|center|centre)?",
)
A95 = (r"(pole|vgp|p)(alpha|a)95", r"a95", r"(e?p|theta|e|b)95", r"a95(?!min|max).+|.+(?<!alph)a95")
ALPHA95 = (r"alpha95|alfa95",)
DP, DM = (r"(pole|vgp)?dp",), (r"(pole|vgp)?dm",)
DECLINATION = (
    r"(dir|m|mean|average)?(dec|decl|declination)(tc|is|(geo|tilt|situ)[a-z]*)?|d[sgm]?",
)
INCLINATION = (
    r"(dir|m|mean|average)?(inc|incl|inclination)(tc|is|(geo|tilt|situ)[a-z]*)?|i[sgm]?",
)
TILT = (r"(dir)?tiltcorrection",)
QUALITY = r"resultquality"
RESULT = r"(er)?(location|site)(names?)?|(pmag)?resultname|(pole|dir)compname"
HOTSPOT = r".*(hotspot|seamount|guyot|plume).*|(chain|track|trail)(name|id)?"
GROUP = (
    r"(hotspot|seamount)?(chain|track|trail)(name|id)?|hotspot(name|id)?",
    r"(moving)?plate(id|code|no|number)1?",
    r"plate(name)?|craton",
)
#: Headings under which whole numbers are labels.
CODE = (r".*(id|code|group|path|plate|block|terrane|continent|region|model).*|",)

_LATITUDE = re.compile(r"(?:north|south|n|(.*))lat(?:itude)?(.*)")
_LONGITUDE = re.compile(r"(?:east|west|w|(.*))(?:lon(?:gitude|g)?|lng)(.*)")


def key(name: str) -> str:
    """Return a heading without case, punctuation and trailing units.

    Examples
    --------
    >>> [key(name) for name in ("Pole Lat. (°N)", "AGE_MA", "Theta 95")]
    ['polelat', 'age', 'theta95']
    """
    words = re.findall(r"[a-z0-9]+", name.lower().replace("+/-", "±").translate(_SYMBOLS))
    if re.search("(?<!aver)age", name.lower()) or not re.search("lat|lon|95", name.lower()):
        words[1:] = [word for word in words[1:] if word not in _ERAS]
    return "".join(words[:1] + [word for word in words[1:] if not _UNITS.fullmatch(word)])


def matching(names: Sequence[str], pattern: str) -> list[int]:
    """Return the positions of the headings whose keys match a pattern."""
    return [k for k, name in enumerate(names) if re.fullmatch(pattern, key(name))]


def has_any(names: Sequence[str], patterns: Iterable[str]) -> bool:
    """Tell whether any heading has a role."""
    return any(matching(names, pattern) for pattern in patterns)


def qualifier(name: str, latitude: bool) -> tuple[str, str] | None:
    """Return what stands before and after "lat" or "lon" in a heading, without digits.

    Examples
    --------
    >>> qualifier("Plat1_RM", latitude=True), qualifier("Age", latitude=True)
    (('p', 'rm'), None)
    """
    # Authors differ on which of lambda and phi is the latitude, so the unit decides.
    if side := re.search(r"[°(] ?([NSEW])\b", name):
        word = "lat" if side[1] in "NS" else "lon"
        name = re.sub("[λφ]", word, name)
        name = re.sub(r"(?i)^(pole|vgp|site)(?= ?\(?°)", rf"\1 {word}", name)
    match = (_LATITUDE if latitude else _LONGITUDE).fullmatch(re.sub(r"\d", "", key(name)))
    return (match[1] or "", match[2]) if match else None


def header_score(cells: Sequence[str]) -> int:
    """Return how much a row looks like the header of a pole table; 2 or more is likely."""
    lat, lon = ({qualifier(cell, side) for cell in cells} - {None} for side in (True, False))
    return 5 * bool(lat & lon) + sum(has_any(cells, role) for role in (AGE, AGE_MIN, AGE_MAX, A95))
