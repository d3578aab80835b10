import json
import re
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from nap_cli.cli import options
from nap_cli.cli.output import print_json, print_text
from nap_cli.documents.read.text import home_path
from nap_cli.errors import FileError, UsageError
from nap_cli.gamefile.load import load
from nap_cli.games import base_of, blank_game
from nap_cli.rulebook.catalog import ruleset_names, shipped
from nap_cli.store.gamefile import create
from nap_cli.text.matching import find


def example_games() -> dict[str, Path]:
    return {file.stem: file for file in sorted(shipped("examples").glob("*.yaml"))}


def command(
    example: Annotated[str | None, Argument(metavar="EXAMPLE", help="The game to copy.")] = None,
    rules: Annotated[
        str | None, Option("--rules", metavar="RULESET,...", help="Start a blank game instead.")
    ] = None,
    game: options.GameFile = None,
    force: Annotated[bool, Option("--force", help="Set an existing game aside.")] = False,
    as_json: options.AsJson = False,
) -> None:
    """Start a game, from an example or blank.

    $ nap new ulm-1805 --force
    $ nap new --rules corps -g blank.yaml
    """
    examples = example_games()
    if example is not None and rules is None:
        example = find(example, {key: key for key in examples}, "the examples")
        text = examples[example].read_text(encoding="utf-8")
    elif example is None and rules:
        text = _blank(rules)
    else:
        raise UsageError(f"Give either --rules RULESET or an example: {', '.join(examples)}.")
    target = options.game_path(game) or options.DEFAULT_GAME
    if target.lower().endswith(".json"):
        text = json.dumps(load(text, target).document.data, ensure_ascii=False, indent=2) + "\n"
    if target == "-":
        sys.stdout.buffer.write(text.encode())
        return
    if home_path(target).exists() and not force:
        raise FileError(f"{target} already exists. Name another with -g, or --force sets it aside.")
    warnings = create(home_path(target), text, overwrite=force)
    if as_json:
        print_json({"example": example, "game": target, "warnings": warnings})
    else:
        print_text(*warnings, f"Wrote {target}. Next: nap status")


def _blank(typed: str) -> str:
    """The blank games of these rulesets, one after another under one header."""
    known = {name: name for name in ruleset_names()}
    names = [find(word.strip(), known, "the rulesets") for word in typed.split(",")]
    bases = dict.fromkeys(map(base_of, names))
    first, *others = map(blank_game, bases)
    usual = [name for text in (first, *others) for name in load(text, "").rulesets]
    if others or not set(names) <= set(usual):
        listed = dict.fromkeys([*usual, *names])
        first = re.sub(r"(?m)^rules:.*$", f"rules: [{', '.join(listed)}]", first)
    text = first + "".join(re.sub(r"(?m)^(format|title|rules):.*\n", "", "\n" + t) for t in others)
    try:
        load(text, "the blank game")
    except FileError:
        raise UsageError(
            f"{' and '.join(bases)} cannot share a file; start a game for each."
        ) from None
    return text
