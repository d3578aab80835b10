"""Finds the one command or procedure that a command line names, and builds only that."""

import re
import shlex
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import pairwise
from typing import Any

from nap_cli import __version__
from nap_cli.cli.command_line import (
    VALUED,
    Called,
    command_line,
    command_module,
    command_names,
    first_word,
    game_named,
)
from nap_cli.cli.invocation import invoke
from nap_cli.cli.output import stdout_is_the_games
from nap_cli.engine.procedure import Procedure
from nap_cli.errors import FileError, UsageError
from nap_cli.gamefile.in_force import club_in, is_clubs, procedure_in
from nap_cli.games import BARE_NAMES, procedure, procedure_hint, procedure_rules
from nap_cli.rulebook.catalog import CLUB, is_ruleset, own_rulesets, ruleset_names
from nap_cli.text.english import quoted
from nap_cli.text.matching import nearest


def dispatch(arguments: list[str]) -> int:
    command_line.set(shlex.join(["nap", *arguments]))
    if {("-g", "-"), ("--game", "-")} & set(pairwise(arguments)):
        stdout_is_the_games.set(True)  # even if the command line itself proves wrong
    if any(re.search("[\udc80-\udcff]", argument) for argument in arguments):
        raise UsageError("The command has bytes that are not text. Set the terminal to UTF-8.")
    word, rest = first_word(arguments)
    if word == "help":
        return dispatch([*rest, "--help"])
    if word is None and "--version" in arguments:
        print(f"nap {__version__}")
        return 0
    is_alone = word not in (*command_names(), *BARE_NAMES) and first_word(rest)[0] is None
    if word is None or (is_alone and not _games_procedure(word, rest) and is_ruleset(word)):
        from nap_cli.cli.overview import show_overview

        return show_overview(word, rest)
    called = identify(word, rest)
    if {"-h", "--help"} & set(called.arguments):
        from nap_cli.cli.overview import show_help

        return show_help(called)
    return invoke(called.name, called.function, called.arguments)


def identify(word: str, arguments: list[str]) -> Called:
    if word in command_names():
        module = command_module(word)
        if hasattr(module, "shielded"):  # an expression may start with a minus
            arguments = module.shielded(arguments)
        following, rest = first_word(arguments)
        if following and hasattr(module, "more_help") and {"-h", "--help"} & set(rest):
            sections = module.more_help(following, game_named(rest))
            return Called(f"nap {word}", module.command, arguments, more_help=sections)
        if following == "table" and hasattr(module, "for_table"):
            return Called(f"nap {word} table", module.for_table, rest)
        if following == "game" and hasattr(module, "for_game"):
            return Called(f"nap {word} game", module.for_game, rest)
        if following and hasattr(module, "for_procedure"):
            if found := _procedure_called(following, rest, module.for_procedure, f"nap {word}"):
                return found
            if re.fullmatch(r"[a-z-]{4,}", following) and (hint := procedure_hint(following)):
                hint += f"\nFor a chart of your own: nap {word} table {following}"
                raise UsageError(f"{quoted(following)} is no procedure or dice expression.{hint}")
        return Called(f"nap {word}", module.command, arguments)
    from nap_cli.cli.adjudicate import for_procedure

    if found := _procedure_called(word, arguments, for_procedure, "nap"):
        return found
    if hint := _club_hint(word, arguments):
        raise UsageError(f"There is no command {quoted(word)}.{hint}")
    close = nearest(word, [*command_names(), *ruleset_names(), CLUB, *BARE_NAMES], likeness=0.75)
    is_procedure = any(rule.id.endswith(f".{word.lower()}") for rule in procedure_rules())
    hint = f" Did you mean {close}?" if close and not is_procedure else procedure_hint(word.lower())
    if arguments[:1] and arguments[0].startswith("--") and arguments[0] not in VALUED:
        hint += " Facts go after the procedure's name."
    raise UsageError(f"There is no command {quoted(word)}.{hint or ' See nap --help.'}")


def _club_hint(word: str, arguments: list[str]) -> str:
    """A procedure's name alone works only in its game."""
    from nap_cli.cli.options import rules_named

    with suppress(FileError):
        if (club := club_in(rules_named(arguments))) and (close := nearest(word, club.names, 0.75)):
            return f" Did you mean {CLUB} {close}?"
    return ""


# The shell calls the same procedures again and again.
@cache
def _command_with_flags(
    found: Procedure[Any, Any], function: Callable[..., Any]
) -> Callable[..., Any]:
    from nap_cli.cli.flags import with_flags

    return with_flags(found, function)


def _games_procedure(name: str, arguments: list[str]) -> str | None:
    """The procedure that a bare name means in the game that the command line names."""
    if (
        not re.fullmatch("[a-z-]{3,}", name)
        or name in (*own_rulesets(), CLUB)
        or "--no-game" in arguments
    ):
        return None
    from nap_cli.cli.options import open_session

    session = open_session(game_named(arguments))
    try:
        game = session.game_if_any()
    except FileError:
        if any(rule.id.endswith(f".{name}") for rule in procedure_rules()):
            raise
        return None
    return game.procedure_called(name) if game else None


def _procedure_called(
    word: str, arguments: list[str], function: Callable[..., Any], program: str
) -> Called | None:
    name = word.lower()
    if known := BARE_NAMES.get(name) or _games_procedure(name, arguments):
        name = known
    elif is_ruleset(name):
        key, arguments = first_word(arguments)
        if key is None:
            raise UsageError(f"Name a procedure after {name}. nap {name} lists them.")
        name = f"{name}.{key}"
    elif "." not in name or not is_ruleset(name.partition(".")[0]):
        return None
    if is_clubs(name):
        from nap_cli.cli.options import rules_named

        found = procedure_in(rules_named(arguments), name)
    else:
        found = procedure(name)
    usage = f"{program} {found.id.replace('.', ' ')}"
    return Called(usage, _command_with_flags(found, function), arguments, found)
