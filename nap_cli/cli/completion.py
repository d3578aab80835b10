"""What may come next on a command line, for the shells' Tab key and for `nap shell`."""

import shlex
from collections.abc import Iterable, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

from nap_cli.cli import options
from nap_cli.cli.command_info import Flag, describe
from nap_cli.cli.command_line import (
    Called,
    command_module,
    command_names,
    first_word,
    option_values,
)
from nap_cli.cli.dispatch import identify
from nap_cli.documents.read.text import home_path
from nap_cli.engine.names import by_flag, by_position, candidates, takes_many
from nap_cli.errors import NapError
from nap_cli.gamefile.in_force import clubs_rules
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.paths import locate
from nap_cli.gamefile.side_view import seen_game, viewer_of
from nap_cli.games import BARE_NAMES, base_of, procedure_rules
from nap_cli.records.annotations import (
    COMMAS,
    Between,
    Field,
    Refers,
    flag_for,
    leaves_of,
    shape_of,
)
from nap_cli.records.diff import members
from nap_cli.records.house_words import HouseWords, allowed_words
from nap_cli.rulebook.catalog import CLUB, rules_file, ruleset_names, shipped
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.rulebook.rulebook import PRINTED, Rulebook
from nap_cli.session.session import Session
from nap_cli.text.matching import slug

Offers = Mapping[str, str]  # each word, with a few words about it

_MOST_NUMBERS = 20


def complete(words: list[str], typed: str) -> dict[str, str]:
    """`words` are those after `nap` and before the one being typed."""
    if typed.startswith("--") and "=" in typed:
        flag, _, value = typed.partition("=")
        return {f"{flag}={word}": about for word, about in complete([*words, flag], value).items()}
    try:
        offers = _offers(words, typed)
    except (NapError, OSError):
        return {}
    return {word: about for word, about in offers.items() if slug(word).startswith(slug(typed))}


def _undescribed(words: Iterable[object]) -> dict[str, str]:
    return {str(word): "" for word in words}


def _offers(words: list[str], typed: str) -> Offers:
    if words[-1:] in (["-g"], ["--game"], ["--house-rules"], ["--compare"]):
        return _files(typed)
    word, rest = first_word(words)
    if word is None:
        options_first = ["--game", "--help", "--version"]
        return (
            _undescribed(options_first)
            if typed[:1] == "-"
            else _undescribed(command_names()) | _rulesets_and_short_names()
        )
    if word == "help":
        return _offers(rest, typed)
    following, others = first_word(rest)
    if word in (*ruleset_names(), CLUB) and following is None:
        return _procedures(word, words)
    takes_procedure = word in command_names() and hasattr(command_module(word), "for_procedure")
    if takes_procedure and following is None and typed[:1] != "-":
        has_game = hasattr(command_module(word), "for_game")
        return _rulesets_and_short_names() | (
            {"game": "The whole game, played to its end"} if has_game else {}
        )
    if takes_procedure and following in (*ruleset_names(), CLUB) and first_word(others)[0] is None:
        return _procedures(following, words)
    return _offers_in_command(identify(word, rest), words, typed)


def _rulesets_and_short_names() -> dict[str, str]:
    rulesets = {name: rules_file(name).title for name in (*ruleset_names(), CLUB)}
    return rulesets | dict(BARE_NAMES)


def _procedures(name: str, words: list[str]) -> Offers:
    rules = clubs_rules(_rules(words)) if name == CLUB else procedure_rules(name)
    return {rule.id.partition(".")[2]: rule.title for rule in rules}


def _offers_in_command(called: Called, words: list[str], typed: str) -> Offers:
    described = [flag for flags in describe(called).sections.values() for flag in flags]
    flags = {name: flag for flag in described for name in flag.spellings + flag.negations}
    if words[-1] in flags and flags[words[-1]].value:
        return _values_of_flag(called, words, flags[words[-1]], typed)
    if typed.startswith("-"):
        return {name: flag.help for name, flag in flags.items() if name.startswith("--")}
    valued = {name for name, flag in flags.items() if flag.value}
    before = ["", *called.arguments]
    given = [
        w
        for w, last in zip(called.arguments, before, strict=False)
        if w[:1] != "-" and last not in valued
    ]
    if called.procedure is None:
        return _arguments(called.name.removeprefix("nap "), given, words, typed)
    fields = by_position(called.procedure)
    if fields and (len(given) < len(fields) or takes_many(fields[-1])):
        field = fields[min(len(given), len(fields) - 1)]
        done = typed[: typed.rfind(",") + 1] if COMMAS in field.shape.notes else ""
        return {done + word: about for word, about in _names(called, field, words).items()}
    return {name: flag.help for name, flag in flags.items() if name.startswith("--")}


def _game(words: list[str], *, deciding: bool = False) -> Game | None:
    """The game as the command will show it. `deciding` is as for `viewer_of`."""
    joined = (word.partition("=")[::2] for word in words if word.startswith("--") and "=" in word)
    after = dict(pairwise(words)) | dict(joined)
    path = options.game_path(after.get("-g") or after.get("--game"))
    if path is None or path == "-" or "--no-game" in words:
        return None
    game = Session(home_path(path), overlay=_overlay(words)).game()
    return seen_game(game, viewer_of(game, after.get("--as"), deciding=deciding))


def _overlay(words: list[str]) -> list[HouseRule]:
    return options.overlay(option_values(words, "--house-rules"))


def _rules(words: list[str]) -> Rulebook:
    return (game.rules if (game := _game(words)) else PRINTED).overlaid(_overlay(words))


def _state(called: Called, words: list[str]) -> Any:
    game = _game(words, deciding=not called.name.startswith(("nap odds", "nap simulate")))
    return game.states.get(base_of(called.procedure.ruleset)) if game and called.procedure else None


def _names(called: Called, field: Field, words: list[str]) -> Offers:
    state = _state(called, words)
    return (state and candidates(field, state)) or _values_of_type(
        field.annotation, _rules(words).words
    )


def _values_of_type(annotation: Any, words: HouseWords) -> Offers:
    shape = shape_of(annotation)
    if get_origin(shape.base) is Literal:
        return _undescribed(allowed_words(shape, words))
    if get_origin(shape.base) is tuple:
        return _values_of_type(get_args(shape.base)[0], words)
    limits = shape.note(Between)
    few = shape.base is int and limits and limits.high - limits.low <= _MOST_NUMBERS
    return _undescribed(range(limits.low, limits.high + 1)) if few and limits else {}


def _values_of_flag(called: Called, words: list[str], flag: Flag, typed: str) -> Offers:
    name, procedure = flag.spellings[-1], called.procedure
    if name in ("--dice", "--cards", "--rules") or "FILE" in flag.value:
        fixed = [*ruleset_names(), CLUB] if name == "--rules" else ["ask"]
        return _files(typed) if "FILE" in flag.value else _undescribed(fixed)
    if name == "--as":
        from nap_cli.gamefile.side_view import nations_of, sides_of

        game = _game(words[:-1])
        return _undescribed([*sides_of(game), *nations_of(game)]) if game else {}
    if name == "--seat":
        return _seats(words[:-1], typed)
    if procedure is None:
        return {}
    if name == "--apply":
        named = _rules(words[:-1]).named_modifiers(procedure.id, procedure.facts)
        return {typed[: typed.rfind(",") + 1] + one.name: f"{one.value:+}" for one in named}
    if name in ("--by", "--vary"):
        cls = procedure.outcome if name == "--by" else procedure.facts
        ending = "=" if name == "--vary" else ""
        return {path + ending: field.help for path, field in leaves_of(cls).items()}
    fields = {**leaves_of(procedure.facts), **{f.key: f for f in by_flag(procedure)}}
    fields |= {
        c.name: Field(c.name, c.name, c.among, shape_of(c.among), None) for c in procedure.choices
    }
    field = next((field for path, field in fields.items() if flag_for(path) == name), None)
    done = typed[: typed.rfind(",") + 1]
    offers = _names(called, field, words) if field else {}
    return {done + word: about for word, about in offers.items()}


def _seats(words: list[str], typed: str) -> Offers:
    from nap_cli.agents.seats import SEATS
    from nap_cli.gamefile.led import position_of

    side, equals, _ = typed.partition("=")
    if equals:
        return _undescribed(f"{side}={seat}" for seat in SEATS)
    at = position_of(game, whole=True) if (game := _game(words)) else None
    seats = (*at.sides, *at.play.nations(at.state)) if at else ()
    return _undescribed(f"{seat}=" for seat in (*seats, "all"))


def _orders(game: Game, given: list[str]) -> Offers:
    """The next word of each legal order that starts with the words given."""
    from nap_cli.cli.table.menu import step_completions
    from nap_cli.gamefile.led import position_of

    position = position_of(game, whole=True).settled_without_dice()
    if not position.decision or getattr(position.state, "view_of", None) not in (
        None,
        position.side,
    ):
        return {}
    line = "".join(f"{word} " for word in given)
    whole = (
        line[: len(line) - length] + text
        for text, length in step_completions(position.decision, line)
    )
    return _undescribed(rest.split()[0] for text in whole if (rest := text[len(line) :]).strip())


def _arguments(command: str, given: list[str], words: list[str], typed: str) -> Offers:
    if command in ("batch", "check"):
        return _files(typed)
    fixed: dict[str, Iterable[str]] = {
        "new": (file.stem for file in shipped("examples").glob("*.yaml")),
        "rules": (rule.id for name in ruleset_names() for rule in rules_file(name).rules.values()),
        "schema": ("game", "request", "report"),
        "completion": ("bash", "zsh", "fish"),
    }
    if command == "rules":
        fixed[command] = [*fixed[command], *(rule.id for rule in clubs_rules(_rules(words)))]
    if command in fixed:
        return {} if given else _undescribed(sorted(fixed[command]))
    game = _game(words, deciding=command == "play")
    if game and command == "play":
        return _orders(game, given)
    if game and command == "dispatch" and not given:
        from nap_cli.engine.play.seating import human_seats
        from nap_cli.gamefile.led import position_of

        return _undescribed(human_seats(position_of(game, whole=True)))
    if game and command in ("get", "set") and len(given) % 2 == 0:
        return _paths(game, typed)
    if game and command == "set":
        return _values_for_path(locate(game.document, given[-1], game.overlay).annotation, game)
    if game and command in ("add", "remove"):
        return _things_to_add_or_remove(game, given, adding=command == "add")
    return (
        _undescribed(game.header.tables) if game and command.endswith("table") and not given else {}
    )


def _values_for_path(annotation: Any, game: Game) -> Offers:
    shape = shape_of(annotation)
    if refers := shape.note(Refers):
        return _undescribed(
            key for part in refers.sections for key in game.document.data.get(part) or ()
        )
    words = game.rules.overlaid(game.overlay).words
    return (
        _undescribed(["true", "false"])
        if shape.base is bool
        else _values_of_type(annotation, words)
    )


def _paths(game: Game, typed: str) -> Offers:
    inner: Mapping[Any, Any] = {
        key: value
        for part in (game.header, *game.states.values())
        for key, value in (members(part) or {}).items()
    }
    *parents, _ = typed.split(".")
    for key in parents:
        inner = members(inner.get(key)) or {}
    endings = {key: [""] if members(inner[key]) else [] for key in inner}
    return _undescribed(".".join([*parents, str(key), *endings[key]]) for key in inner)


def _things_to_add_or_remove(game: Game, given: list[str], *, adding: bool) -> Offers:
    from nap_cli.session.add_remove import kinds, names_in

    known = kinds(game.document, game.overlay)
    kind = known.get(given[0]) if len(given) == 1 else None
    if kind and (kind.inner or not adding):
        return names_in(game.document.data.get(kind.section) or {})
    return {} if given else _undescribed(known)


def _files(typed: str) -> Offers:
    folder = typed[: typed.rfind("/") + 1]
    found = sorted(Path(folder or ".").expanduser().iterdir())
    names = (f"{path.name}/" if path.is_dir() else path.name for path in found)
    return _undescribed(folder + name for name in names if name[0] != ".")


def split_line(line: str) -> tuple[list[str], str]:
    """The finished words, and the start of the one being typed, which may be in an open quote."""
    for closing in ("", "'", '"'):
        try:
            *words, last = shlex.split(f"{line}\0{closing}")
        except ValueError:
            continue
        return words, last.removesuffix("\0")
    return [], ""
