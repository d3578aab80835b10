"""From a request as it was typed to an order of ids, and the part of the game that it is about."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.facts import ResolvedFacts, Spelling, contradicted, gather, scene_for
from nap_cli.engine.hidden import Hidden
from nap_cli.engine.names import (
    by_flag,
    by_position,
    candidates,
    name_fields,
    reference_of,
    slots_of,
    takes_many,
    usage,
)
from nap_cli.engine.order import Order
from nap_cli.engine.play.runner import Given, prepare
from nap_cli.errors import UsageError
from nap_cli.gamefile.load import Game
from nap_cli.games import base_of, manifest
from nap_cli.records.annotations import COMMAS, FLAG, Field, flag_for
from nap_cli.records.dotted_paths import flattened
from nap_cli.records.dump import plain
from nap_cli.records.load import Invalid, read
from nap_cli.rulebook.rulebook import PRINTED, Rulebook
from nap_cli.rulings.request import Request
from nap_cli.text.english import between_commas, counted, listed, quoted
from nap_cli.text.matching import find, slug, suggestion


def rulebook_for(request: Request, game: Game | None) -> Rulebook:
    return (game.rules if game else PRINTED).overlaid(request.house_rules)


def state_for(request: Request, game: Game | None) -> Any:
    """The part of the game that supplies the facts; None if the flags do."""
    procedure = request.procedure
    state = game.states.get(base_of(procedure.ruleset)) if game else None
    named = request.names or (request.choices and slots_of(procedure)[1] & request.choices.keys())
    if not named and not procedure.needs_game:
        if state is None or not (procedure.gather or procedure.change):
            return None
        return None if any(field.required for field in name_fields(procedure)) else state
    if not procedure.names and request.names:
        raise UsageError(f"{procedure.id} takes no names, but got {quoted(request.names[0])}.")
    if game is None:
        name = procedure.id.replace(".", " ")
        from_flags = f"\nOr give no names, and the facts as flags: see nap {name} --help."
        advice = "" if procedure.needs_game else from_flags
        raise UsageError(
            f"There is no game here. Start one with nap new, or name one with -g.{advice}"
        )
    if state is None:
        source = game.document.source
        raise UsageError(f"{source} plays {listed(game.rulesets)}, not {procedure.ruleset}.")
    return state


def order_of(request: Request, view: Any) -> Order:
    """The order that a request means. Its names are looked up in the view, if there is one."""
    procedure = request.procedure
    flags = flattened(procedure.facts, request.facts)
    if request.choices:
        _check_choices(request)
        flags = {name: tuple(answers) for name, answers in request.choices.items()} | flags
    if view is None:
        return Order(procedure.id, (), flags)
    names, words = _names(request, view), list[str]()
    for field in name_fields(procedure):
        value = plain(getattr(names, field.attribute))
        if COMMAS in field.shape.notes:
            words.append(",".join(value))
        elif FLAG not in field.shape.notes:
            words += [] if value is None else map(str, value if type(value) is list else [value])
        elif field.key in flags:
            flags[field.key] = tuple(value) if isinstance(value, list) else value
    return Order(procedure.id, tuple(words), flags)


def spelling(request: Request) -> Spelling:
    """How an error names a fact: by its flag on a command line, and else by its path."""
    return flag_for if request.command else str


def collect_facts(request: Request, game: Game | None, rules: Rulebook) -> ResolvedFacts:
    """The facts of a request that will be ruled many times, for its odds."""
    state = state_for(request, game)
    given = Given(order_of(request, state), None, request.modifiers, request.force)
    players = PlayerInputs(auto=request.auto, spell=spelling(request))
    resolved = prepare(request.procedure, state, given, rules, players)
    resolved.warnings.extend(hints(request, game))
    return resolved


def hints(request: Request, game: Game | None) -> list[str]:
    """A reminder to a player who has a game, and gave neither names nor facts."""
    procedure = request.procedure
    if not game or request.facts or not procedure.names or state_for(request, game) is not None:
        return []
    is_played = base_of(procedure.ruleset) in game.states
    return [f"To use the game, give names: {usage(procedure)}"] if is_played else []


def is_what_if(request: Request, game: Game | None) -> bool:
    """Whether a flag contradicts the game."""
    if not (game and request.facts) or (state := state_for(request, game)) is None:
        return False
    rules, order = rulebook_for(request, game), order_of(request, state)
    scene = scene_for(request.procedure, state, order, rules, spelling(request))
    scene.forced = request.force
    with suppress(Hidden):
        return bool(contradicted(gather(request.procedure, scene), scene.given))
    return False


def _check_choices(request: Request) -> None:
    _, name_flags, choices = slots_of(request.procedure)
    for name in request.choices:
        if name not in choices and name not in name_flags:
            hint = suggestion(name, sorted(choices | name_flags))
            raise UsageError(f"{request.procedure.id} has no choice {quoted(name)}.{hint}")


def _among(field: Field) -> str:
    refers = reference_of(field)
    sections = listed(refers.sections, "or").replace("_", " ") if refers else ""
    return f"this game's {sections}" if sections else f"the names that {field.key.upper()} can take"


def _found(word: str, known: Mapping[str, str], field: Field, ruleset: str, state: object) -> str:
    """The id that a word means. Failing all else it may be a nickname, such as a general's."""
    try:
        return find(word, known, _among(field))
    except UsageError:
        play = manifest(base_of(ruleset)).play
        nicknames = play.value.nicknames(state) if play else {}
        if (key := nicknames.get(slug(word))) and key in known:
            return key
        raise


def _names(request: Request, state: object) -> Any:
    procedure = request.procedure
    positions, words = by_position(procedure), list(request.names)
    typed = {field: list(request.choices.get(field.key, ())) for field in by_flag(procedure)}
    for field in positions:
        taken = len(words) if takes_many(field) else 1
        typed[field], words = words[:taken], words[taken:]
        if COMMAS in field.shape.notes:
            typed[field] = between_commas(*typed[field])
    if words:
        most = counted(len(positions), "name") if positions else "no names"
        raise UsageError(
            f"{procedure.id} takes {most}, not {len(request.names)}: {usage(procedure)}"
        )
    if missing := [field for field, words in typed.items() if field.required and not words]:
        what = listed(
            flag_for(field.key) if FLAG in field.shape.notes else field.key.upper()
            for field in missing
        )
        raise UsageError(f"Missing {what}: {usage(procedure)}")
    values = {}
    for field, words in typed.items():
        if words and (known := candidates(field, state)) is not None:
            words = [_found(word, known, field, procedure.ruleset, state) for word in words]
        if words:
            values[field.key] = (
                words if takes_many(field) or COMMAS in field.shape.notes else words[-1]
            )
    try:
        return read(procedure.names, values) if procedure.names else None
    except Invalid as invalid:
        raise UsageError(str(invalid)) from None
