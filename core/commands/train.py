"""``plate-tools train``. The options beyond the common ones are those of the chosen recipe."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from dataclasses import Field, fields
from pathlib import Path
from typing import Any

from ..inpaint.device import choose_device
from ..training.loop import train
from ..training.plan import Plan, Routine
from ..training.recipe import RECIPES, find_recipe
from ..training.worlds import ENDLESS
from .arguments import add_seed_and_device, amount, natural, positive, share


def parse(parser: ArgumentParser, arguments: list[str]) -> Namespace:
    """Read the command line."""
    chooser = ArgumentParser(parser.prog, add_help=False, allow_abbrev=False)
    for each in (chooser, parser):
        each.add_argument(
            "--recipe",
            choices=RECIPES,
            default=Plan.recipe,
            help="default: %(default)s. Add --help to see another recipe's options",
        )
    name = chooser.parse_known_args(arguments)[0].recipe
    parser.allow_abbrev = False  # Otherwise the paper's --width would pass for --widths.
    _add_plan(parser, name)
    _add_routine(parser)
    group = parser.add_argument_group(f"options of the recipe {name}")
    for option in _options(name):
        group.add_argument(_flag(option), dest=option.name, default=SUPPRESS, **_reading(option))
    _refuse_other_recipes(parser, name, parser.parse_known_args(arguments)[1])
    return parser.parse_args(arguments)


def run(options: Namespace) -> None:
    """Train."""
    given = vars(options)
    own = {o.name: given[o.name] for o in _options(options.recipe) if o.name in given}
    plan, routine = (
        {field.name: given[field.name] for field in fields(kind) if field.name in given}
        for kind in (Plan, Routine)
    )
    device = choose_device(options.device)
    train(Plan(**plan, options=own), options.output, device, Routine(**routine))


def _add_plan(parser: ArgumentParser, name: str) -> None:
    add, recipe = parser.add_argument, find_recipe(name)
    sources = f"prepared files or endless sources ({', '.join(ENDLESS)}), drawn equally often"
    add("--data", nargs="+", action="extend", required=True, help=sources)
    add("--output", type=Path, required=True, help="model file to write")
    add("--steps", type=positive, default=recipe.steps, help="default: %(default)s")
    add("--batch", type=positive, default=recipe.batch, help="over all ranks; default: %(default)s")
    details = "of the stored worlds that get synthetic back-arcs, small plates and ridge steps"
    add("--embellish", type=share, default=0.0, metavar="SHARE", help=details)
    turns = "batches that each window is in, which keeps a GPU busy; default: %(default)s"
    add("--reuse", type=positive, default=Plan.reuse, metavar="TIMES", help=turns)
    add("--start-from", type=Path, dest="start", metavar="MODEL", help="model file to fine-tune")
    add_seed_and_device(parser)


def _add_routine(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--workers", type=natural, help="processes that make batches; default: suits the machine")
    add("--precision", choices=["auto", "float32", "bfloat16", "float16"], default="auto")
    steps: dict[str, Any] = {"metavar": "STEPS", "help": "default: %(default)s"}
    add("--checkpoint-every", type=positive, default=Routine.checkpoint_every, **steps)
    steps["help"] += "; 0 for never"
    add("--validate-every", type=natural, default=Routine.validate_every, **steps)


def _refuse_other_recipes(parser: ArgumentParser, name: str, unknown: list[str]) -> None:
    for flag in (word.partition("=")[0] for word in unknown if word.startswith("--")):
        if owners := [other for other in RECIPES if _takes(other, flag)]:
            parser.error(
                f"{flag} is an option of --recipe {' and '.join(owners)}. The recipe {name} "
                f"takes {', '.join(map(_flag, _options(name)))}"
            )


def _takes(recipe: str, flag: str) -> bool:
    try:
        return flag in map(_flag, _options(recipe))
    except ModuleNotFoundError:  # A recipe that is not in use may need more packages.
        return False


def _options(recipe: str) -> tuple[Field, ...]:
    return fields(find_recipe(recipe).Options)


def _flag(option: Field) -> str:
    return ("--no-" if option.default is True else "--") + option.name.replace("_", "-")


def _reading(option: Field) -> dict[str, Any]:
    """Return how argparse is to read and to explain an option, by the type of its default."""
    default, text = option.default, option.metadata["help"].replace("%", "%%")
    if isinstance(default, bool):
        return {"action": "store_const", "const": not default, "help": "no " * default + text}
    if isinstance(default, tuple):
        shown = " ".join(map(str, default))
        return {"type": positive, "nargs": "+", "help": f"{text}; default: {shown}"}
    reader = positive if isinstance(default, int) else amount
    return {"type": reader, "help": f"{text}; default: {default}"}
