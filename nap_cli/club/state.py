"""The classes of a game that uses a club's rules, made from what the club declares."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, get_args

from attrs import field, frozen

from nap_cli.club.pieces import Home, Hosts, Section, record_in
from nap_cli.club.scope import Things
from nap_cli.engine.ruleset import GameType
from nap_cli.formulas.values import name_key
from nap_cli.records.annotations import UNSAVED, Between, Record, fields_of
from nap_cli.records.diff import members
from nap_cli.rulebook.fields import NAME, attribute_for, member, record_class

_CardsLeft = Mapping[str, Mapping[str, Annotated[int, Between(0, 1000)]]]


@frozen
class ClubGame:
    """A club's own sections and counters are added to this."""

    # The states of the game's other rulesets, whose pieces a club's procedure may change.
    hosts: Annotated[Mapping[str, Any], UNSAVED] = field(factory=dict, eq=False)

    def counter_values(self) -> dict[str, Any]:
        counters = members(getattr(self, "counters", None)) or {}
        return {name_key(key): value for key, value in counters.items()}


GAME_TYPE = GameType(ClubGame)


def state_classes(things: Things, hosts: Hosts) -> dict[str, type]:
    """The club's own, and that of each ruleset whose pieces gain fields."""
    classes, parts = dict[str, type](), list[tuple[str, Any, Any]]()
    for section in things.sections.values():
        if section.host:
            state = classes.get(section.host, hosts[section.host])
            classes[section.host] = _with_fields(state, section.homes, section, {})
        else:
            fields = map(member, [NAME, *section.own.values()])
            piece: Any = record_class("Piece", fields, Record)
            parts.append((attribute_for(section.name), Mapping[str, piece], _NONE))
    if things.counters:
        counters = record_class("Counters", map(member, things.counters.values()), Record)
        parts.append(("counters", counters, counters()))
    if things.decks:
        about = "How many of each card a deck has left. One that is not here is whole"
        parts.append(("cards_left", Annotated[_CardsLeft, about], _NONE))
    return classes | {"club": record_class("ClubGame", parts, ClubGame)}


_NONE: Mapping[str, Any] = {}


def _with_fields(
    record: type, homes: Sequence[Home], section: Section, made: dict[type, type]
) -> type:
    """A subclass of the record, in which the entries at the end of each home have more fields."""
    if not any(homes):
        if record not in made:
            made[record] = record_class(record.__name__, map(member, section.own.values()), record)
        return made[record]
    return record_class(record.__name__, _members(record, homes, section, made), record)


def _members(
    record: type, homes: Sequence[Home], section: Section, made: dict[type, type]
) -> Iterable[tuple[str, Any, Any]]:
    for one in fields_of(record):
        inner = [home[1:] for home in homes if home[0] == one.attribute]
        if inner and (entry := record_in(one)):
            key, entry = get_args(one.shape.base)[0], _with_fields(entry, inner, section, made)
            mapping: Any = Mapping[key, entry]  # type: ignore[valid-type]
            mapping = mapping | None if one.shape.optional else mapping
            notes = one.shape.notes
            yield one.attribute, Annotated[mapping, *notes] if notes else mapping, one.default
