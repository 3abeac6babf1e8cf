"""The kinds of target in speed.py. Each compares a row's figures with a bound or another row."""

from collections.abc import Callable

from speed_jobs import Figures

#: Takes a row's figures, and a function that gives those of any row by name. Returns the result
#: and the target in words, and whether the target is met.
Target = Callable[[Figures, Callable[[str], Figures]], tuple[str, str, bool]]

#: Growth of memory that counts as none: the allocators keep a little of what was freed.
FLAT, LEAK_MB = 1.1, 20


def faster(reference: str, times: float = 1) -> Target:
    """Be so many times faster than another row."""

    def check(own: Figures, row: Callable[[str], Figures]) -> tuple[str, str, bool]:
        ratio = row(reference)["warm"] / own["warm"]
        return f"{number(ratio)} times as fast as {reference}", f"{times:,} or more", ratio >= times

    return check


def at_most(times: float, smaller: str) -> Target:
    """Take at most so many times as long as another row."""

    def check(own: Figures, row: Callable[[str], Figures]) -> tuple[str, str, bool]:
        ratio = own["warm"] / row(smaller)["warm"]
        return f"{number(ratio)} times as long as {smaller}", f"{times} or less", ratio <= times

    return check


def adds(seconds: float, smaller: str) -> Target:
    """Take at most so many seconds more than another row."""

    def check(own: Figures, row: Callable[[str], Figures]) -> tuple[str, str, bool]:
        more = own["warm"] - row(smaller)["warm"]
        return f"{number(more)} s more than {smaller}", f"{seconds} or less", more <= seconds

    return check


def cold(warm: str, *imports: str) -> Target:
    """Take at most QGIS's start, some imports, and one and a half times the warm run."""

    def check(own: Figures, row: Callable[[str], Figures]) -> tuple[str, str, bool]:
        beyond = own["cold"] - sum(row(name)["cold"] for name in ("start-qgis", *imports))
        ratio = beyond / row(warm)["warm"]
        start = " + ".join(("start-qgis", *imports))
        return f"{start} + {ratio:.2f} times {warm}", "1.5 or less", ratio <= 1.5

    return check


def flat(smaller: str) -> Target:
    """Need hardly more memory than another row."""

    def check(own: Figures, row: Callable[[str], Figures]) -> tuple[str, str, bool]:
        ratio = own["peak"] / row(smaller)["peak"]
        return f"{ratio:.2f} times its memory", f"{FLAT} or less", ratio <= FLAT

    return check


def within(seconds: float, state: str = "warm") -> Target:
    """Take less than so many seconds."""
    return lambda own, _: (f"{number(own[state])} s", f"Under {seconds}", own[state] < seconds)


def memory_under(most: float) -> Target:
    """Need less than so many MB."""
    return lambda own, _: (f"{own['peak']:,.0f} MB", f"Under {most:,}", own["peak"] < most)


def light(own: Figures, _: object) -> tuple[str, str, bool]:
    """Import only QGIS and the standard library."""
    return f"Packages imported: {', '.join(own['heavy']) or 'none'}", "None", not own["heavy"]


def finishes(own: Figures, _: object) -> tuple[str, str, bool]:
    """Be done in one run. A run that fails ends the benchmark."""
    return "Done in one run", "One run", "warm" in own


def no_leak(own: Figures, _: object) -> tuple[str, str, bool]:
    """Gain no processes, threads or files, and hardly any memory."""
    gained = own["gained"]
    is_met = all(count <= (LEAK_MB if name == "MB" else 0) for name, count in gained.items())
    result = ", ".join(f"{round(count)} {name}" for name, count in gained.items())
    return f"Gained after the first 20: {result}", f"{LEAK_MB} MB or less, and nothing else", is_met


def number(value: float) -> str:
    """Write a number to three figures, without an exponent."""
    return f"{float(f'{value:.3g}'):,g}"
