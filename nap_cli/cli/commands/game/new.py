import json
import os
import re
import sys
from pathlib import Path
from textwrap import indent
from typing import Annotated

from typer import Argument, Option

import nap_cli
from nap_cli.cli import options
from nap_cli.cli.output import print_json, print_text
from nap_cli.documents.read.parser import parse
from nap_cli.documents.read.text import home_path
from nap_cli.errors import FileError, UsageError
from nap_cli.gamefile.load import load
from nap_cli.games import base_of, blank_game
from nap_cli.rulebook.catalog import CLUB, ruleset_names, shipped
from nap_cli.store.disk import write_new
from nap_cli.store.gamefile import create
from nap_cli.text.matching import find

_CLUBS_HOME = Path(nap_cli.__file__).with_name(CLUB)
_NAMES_A_FILE = re.compile(r"(?m)^house_rules: *([\w/-]+\.yaml).*$")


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
        text, home = examples[example].read_text(encoding="utf-8"), examples[example].parent
    elif example is None and rules:
        text, home = _blank(rules), _CLUBS_HOME
    else:
        raise UsageError(f"Give either --rules RULESET or an example: {', '.join(examples)}.")
    target = options.game_path(game) or options.DEFAULT_GAME
    files = {name: (home / name).read_text("utf-8") for name in _NAMES_A_FILE.findall(text)}
    if target == "-" and files:  # a pipe has no folder, so the game holds the rules itself
        text = _NAMES_A_FILE.sub(
            lambda named: f"house_rules:\n{indent(files[named[1]], '  ')}", text
        )
    if target.lower().endswith(".json"):
        text = json.dumps(parse(text, target).data, ensure_ascii=False, indent=2) + "\n"
    if target == "-":
        sys.stdout.buffer.write(text.encode())
        return
    if home_path(target).exists() and not force:
        raise FileError(f"{target} already exists. Name another with -g, or --force sets it aside.")
    warnings = create(home_path(target), text, overwrite=force)
    warnings += [_beside(home_path(target), name, rules) for name, rules in files.items()]
    if as_json:
        print_json({"example": example, "game": target, "warnings": warnings})
    else:
        print_text(*warnings, f"Wrote {target}. Next: nap status")


def _beside(game: Path, name: str, text: str) -> str:
    """Writes the game's file of rules, and says so. One that is there may be a club's own work."""
    path = game.parent / name
    if os.path.lexists(path):
        return f"Kept {path}, which the game takes its rules from."
    path.parent.mkdir(exist_ok=True)
    write_new(path, text.encode(), None)
    return f"Wrote {path}, which has the game's rules."


def _blank(typed: str) -> str:
    """The blank games of these rulesets, one after another under one header."""
    known = {name: name for name in (*ruleset_names(), CLUB)}
    names = [find(word.strip(), known, "the rulesets") for word in typed.split(",")]
    bases = sorted(dict.fromkeys(map(base_of, names)), key=lambda name: name == CLUB)
    first, *others = map(blank_game, bases)
    usual = [name for text in (first, *others) for name in parse(text, "").data["rules"]]
    if others and CLUB in bases:  # the other game has pieces of its own to start from
        others[-1] = others[-1].partition("\nunits:")[0]
    if others or not set(names) <= set(usual):
        listed = dict.fromkeys([*usual, *names])
        first = re.sub(r"(?m)^rules:.*$", f"rules: [{', '.join(listed)}]", first)
    text = first + "".join(re.sub(r"(?m)^(format|title|rules):.*\n", "", "\n" + t) for t in others)
    try:
        load(text, str(_CLUBS_HOME / "blank.yaml"))
    except FileError:
        raise UsageError(
            f"{' and '.join(bases)} cannot share a file; start a game for each."
        ) from None
    return text
