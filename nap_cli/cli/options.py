"""Options that several commands share, and the session and house rules that they name."""

import os
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress
from contextvars import ContextVar
from typing import Annotated

from typer import Option

from nap_cli.cli.command_line import command_line, game_named, option_values
from nap_cli.cli.output import stdout_is_the_games
from nap_cli.cli.streams import is_terminal
from nap_cli.documents.read.text import home_path
from nap_cli.engine.dice_source import ASK
from nap_cli.engine.typed_dice import split_typed
from nap_cli.errors import FileError, UsageError
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.session.session import PIPE, Prompt, Session

DEFAULT_GAME = "game.yaml"
# The house rules that `nap check` is trying, in place of any that a command would read.
on_trial: ContextVar[Sequence[HouseRule] | None] = ContextVar("on_trial", default=None)
_piped: ContextVar[bytes | None] = ContextVar("piped", default=None)

GameFile = Annotated[
    str | None,
    Option(
        "-g", "--game", metavar="FILE", help="The game; - pipes it. Else $NAP_GAME, else game.yaml."
    ),
]
NoGame = Annotated[bool, Option("--no-game", help="Ignore any game.")]
HouseRules = Annotated[
    list[str] | None,
    Option(
        "--house-rules", metavar="FILE", help="Overlay the rules' numbers. Else $NAP_HOUSE_RULES."
    ),
]
AsSide = Annotated[
    str | None,
    Option(
        "--as",
        metavar="SEAT",
        help="Show only what this side or nation may know; umpire shows all.",
    ),
]
Dice = Annotated[
    list[str] | None,
    Option(
        "--dice", metavar="3,5", help="Your own dice, in the rule's order; ask prompts for each."
    ),
]
Cards = Annotated[
    list[str] | None,
    Option("--cards", metavar="1/2,0/1", help="Your own cards, one flag for each draw; or ask."),
]
Seed = Annotated[int | None, Option("--seed", metavar="N", help="The same seed, the same dice.")]
Reroll = Annotated[bool, Option("--reroll", help="Roll afresh after an undo.")]
Modifiers = Annotated[
    list[str] | None,
    Option(
        "--modifier", metavar='"+1 fog"', help="The umpire's own; plus favours the one who acts."
    ),
]
Apply = Annotated[
    list[str] | None,
    Option("--apply", metavar="NAME,...", help="Named modifiers of your house rules that apply."),
]
Seats = Annotated[
    list[str] | None,
    Option(
        "--seat",
        metavar="SEAT=PLAYER",
        help="Who plays a side, a nation or all: human, random, doctrine, search or search:EFFORT.",
    ),
]
StandIns = Annotated[
    bool, Option("--stand-ins", help="In a led game, name every stand-in again, not just once.")
]
Why = Annotated[bool, Option("--why", help="Add the rule's text and the modifiers not applied.")]
AsJson = Annotated[bool, Option("--json", help="One JSON value on stdout.")]
Replace = Annotated[
    bool, Option("--force", help="Replace a file that nap did not write, or that was changed.")
]
DryRun = Annotated[bool, Option("-n", "--dry-run", help="Write nothing.")]
Encoding = Annotated[
    str | None,
    Option("--encoding", metavar="NAME", help="Of a file that is not in Unicode, such as cp1250."),
]
Force = Annotated[bool, Option("--force", help="Overrule a refusal by the rules.")]
Note = Annotated[str | None, Option("--note", metavar="TEXT", help="A remark for the journal.")]


def game_path(game: str | None) -> str | None:
    return (
        game
        or os.environ.get("NAP_GAME")
        or (DEFAULT_GAME if os.path.lexists(DEFAULT_GAME) else None)
    )


def open_session(game: str | None, no_game: bool = False, prompt: Prompt | None = None) -> Session:
    name = None if no_game else game_path(game)
    house_rules = []
    with suppress(FileError):  # the command tells of a fault in them, if it uses their numbers
        house_rules = overlay(option_values(shlex.split(command_line.get()), "--house-rules"))
    if name != "-":
        return Session(home_path(name) if name else None, prompt=prompt, overlay=house_rules)
    from nap_cli.documents.read.text import decode, read_stream

    stdout_is_the_games.set(True)
    if can_prompt():
        raise UsageError("-g - reads the game from a pipe, but standard input is a terminal.")
    if _piped.get() is None:  # a bare procedure name makes nap look at the game twice
        _piped.set(read_stream(sys.stdin.buffer, PIPE))
    text, encoding = decode(_piped.get() or b"", PIPE)
    return Session(piped=text, encoding=encoding, overlay=house_rules)


def overlay(files: list[str] | None) -> list[HouseRule]:
    if (tried := on_trial.get()) is not None:
        return list(tried)
    names = files or list(filter(None, [os.environ.get("NAP_HOUSE_RULES")]))
    if not names:
        return []
    from nap_cli.gamefile.house_rule_files import load_house_rules

    return [own for name in names for own in load_house_rules(home_path(name))]


def rules_named(arguments: list[str]) -> Rulebook:
    """The rules in force for a command line, before its options have been parsed."""
    own = overlay(option_values(arguments, "--house-rules"))
    session = open_session(game_named(arguments), "--no-game" in arguments)
    session.overlay = own
    return session.rules()


def can_prompt() -> bool:
    return is_terminal(sys.stdin)


def asks_for(*typed: list[str] | None) -> bool:
    return any(text.strip().lower() == ASK for flags in typed for text in flags or ())


def typed_draws(flags: list[str] | None) -> list[list[str]] | None:
    """The faces or cards of each flag. `ask` gives none, so that each is prompted for."""
    if not flags:
        return None
    if asks_for(flags) and len(flags) > 1:
        raise UsageError("Give either ask or the values; a terminal asks for any that are missing.")
    return [] if asks_for(flags) else [split_typed(text) for text in flags]


def typed_dice(flags: list[str] | None) -> list[str] | None:
    draws = typed_draws(flags)
    return None if draws is None else [face for faces in draws for face in faces]
