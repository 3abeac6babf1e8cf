"""The ``plate-tools`` command. Each subcommand imports only what it needs."""

import argparse
import logging
import sys
from collections.abc import Sequence
from importlib import import_module

from .errors import PlateToolsError

#: Each is a module of ``commands``, with ``parse(parser, arguments)`` and ``run(options)``.
_COMMANDS = {
    "prepare": "turn plate models and convection output into one data file",
    "train": "train a model, or finish an interrupted run",
    "evaluate": "score a generator, or run one of the paper's experiments",
}


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    name = _parser().parse_args(words[:1]).command
    parser = argparse.ArgumentParser(f"plate-tools {name}", description=_COMMANDS[name])
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    try:
        command = import_module(f".commands.{name}", __package__)
        command.run(command.parse(parser, words[1:]))
    except (PlateToolsError, OSError) as error:
        parser.exit(1, f"{error}\n")
    except ModuleNotFoundError as error:
        parser.exit(1, f"{error}. In a checkout, run: pip install '.[prepare,train]'\n")
    except KeyboardInterrupt as interruption:
        parser.exit(130, f"{str(interruption) or 'Interrupted.'}\n")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="plate-tools", description="Make generators for Inpaint plate boundaries."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
