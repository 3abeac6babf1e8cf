"""Arguments that several subcommands take."""

import argparse
from pathlib import Path


def add_seed_and_device(parser: argparse.ArgumentParser) -> None:
    """Add ``--seed`` and ``--device``."""
    parser.add_argument("--seed", type=natural, default=0, help="default: %(default)s")
    parser.add_argument("--device", choices=["auto", "cpu", "cuda"], default="auto")


def natural(text: str, least: int = 0) -> int:
    """Read a whole number that is not negative."""
    if not text.isdecimal() or not least <= int(text) < 2**31:
        raise argparse.ArgumentTypeError(f"{text} is not a whole number from {least} to 2^31")
    return int(text)


def positive(text: str) -> int:
    """Read a whole number above zero."""
    return natural(text, least=1)


def amount(text: str) -> float:
    """Read a finite number that is not negative."""
    if not 0 <= float(text) < float("inf"):
        raise argparse.ArgumentTypeError(f"{text} is not a number from 0 upwards")
    return float(text)


def share(text: str) -> float:
    """Read a number from 0 to 1."""
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError(f"{text} is not a number from 0 to 1")
    return float(text)


def new_file(text: str) -> Path:
    """Read the path of a file to write."""
    if Path(text).is_dir() or not Path(text).parent.is_dir():
        raise argparse.ArgumentTypeError(f"{text} is not a file in an existing folder")
    return Path(text)
