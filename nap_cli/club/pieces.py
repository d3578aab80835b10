"""A club's pieces: sections of a game that are its own, or a ruleset's with more fields."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, get_args, get_origin

from attrs import evolve

from nap_cli.formulas.kinds import TEXT, Kind
from nap_cli.formulas.values import name_key
from nap_cli.records import annotations
from nap_cli.records.annotations import EMPTY, fields_of, is_record, shape_of
from nap_cli.rulebook.fields import Field, attribute_for, read_fields, rulesets_field
from nap_cli.rulebook.spot import Spot
from nap_cli.text.english import quoted

Hosts = Mapping[str, type]  # the state of each other ruleset in the game
Home = tuple[str, ...]  # the attributes that lead, through mappings, to a section's entries

_KEYS_OF_A_GAME = ("format", "title", "rules", "house_rules", "tables", "counters", "cards_left")


class Section(NamedTuple):
    name: str
    own: Mapping[str, Field]  # those that the club declares
    host: str = ""  # the ruleset that has this section, if one does
    homes: Sequence[Home] = ()
    hosts_fields: Mapping[str, Field] = EMPTY

    @property
    def fields(self) -> dict[str, Field]:
        return {**self.own, **self.hosts_fields}

    @property
    def kind(self) -> Kind:
        kinds = {key: field.kind for key, field in self.fields.items()}
        return Kind(sections=(name_key(self.name),), fields={**kinds, "name": TEXT, "id": TEXT})

    def entries(self, state: Any) -> dict[str, tuple[Home, Any]]:
        """Each piece by its id, with the attributes and ids that lead to it from its ruleset."""
        owner = state.hosts[self.host] if self.host else state
        return {path[-1]: (path, one) for home in self.homes for path, one in _under(owner, home)}

    def replaced(self, state: Any, path: Home, record: object) -> Any:
        """The club's state with this piece changed, or with None, taken out."""
        if not self.host:
            return _replaced(state, path, record)
        changed = _replaced(state.hosts[self.host], path, record)
        return evolve(state, hosts={**state.hosts, self.host: changed})


def _under(record: object, home: Home) -> Iterator[tuple[Home, Any]]:
    for key, entry in (getattr(record, home[0]) or {}).items():
        for path, one in _under(entry, home[1:]) if home[1:] else [((), entry)]:
            yield (home[0], key, *path), one


def _replaced(owner: Any, path: Home, record: object) -> Any:
    attribute, key, *rest = path
    entries = dict(getattr(owner, attribute))
    entries[key] = _replaced(entries[key], tuple(rest), record) if rest else record
    return evolve(owner, **{attribute: {k: one for k, one in entries.items() if one is not None}})


def record_in(field: annotations.Field) -> type | None:
    """The class of the entries, if this field is a mapping of records."""
    if get_origin(field.shape.base) is not Mapping:
        return None
    entry = shape_of(get_args(field.shape.base)[1]).base
    return entry if is_record(entry) else None


def _sections_in(record: type, above: Home = ()) -> Iterator[tuple[str, Home, type]]:
    for field in fields_of(record):
        if entry := record_in(field):
            yield name_key(field.key), (*above, field.attribute), entry
            yield from _sections_in(entry, (*above, field.attribute))


def hosted(name: str, host: str, state: type) -> tuple[Section, type] | None:
    """The ruleset's section of this name and the class of its entries, if it has one."""
    found = [(home, entry) for key, home, entry in _sections_in(state) if key == name_key(name)]
    if not found:
        return None
    record = min(found, key=lambda pair: len(pair[0]))[1]
    usable = filter(None, map(rulesets_field, fields_of(record)))
    fields = {field.key: field for field in usable if field.key != "name"}
    return Section(name, {}, host, [home for home, one in found if one is record], fields), record


def read_section(spots: Sequence[Spot], hosts: Hosts) -> Section:
    """From a spot for each field. A section with no fields has one spot of its own."""
    declared = [one for one in spots if one.rule.path[1:]]
    for whole in (one for one in spots if not one.rule.path[1:] and one.value):
        whole.fault("Give each field under the pieces' name, as in figures: {from: 0, to: 48}.")
    first = spots[0].rule
    origin = first.origin._replace(under=first.origin.under[: -1 if first.path[1:] else None])
    spot = Spot(None, first._replace(path=first.path[:1], origin=origin), spots[0].findings)
    name, own = spot.key.name(), read_fields(declared)
    section, taken = Section(name, {}, homes=[(attribute_for(name),)]), {"id": "", "name": ""}
    for host, state in hosts.items():
        if found := hosted(name, host, state):
            section = found[0]
            taken = {name_key(field.key): host for field in fields_of(found[1])} | taken
            break
        if name_key(name) in (name_key(field.key) for field in fields_of(state)):
            spot.key.fault(f"A game of {host} uses {name} for something else. Rename these pieces.")
    if name_key(name) in _KEYS_OF_A_GAME:
        spot.key.fault(f"Every game uses {name} for something else. Rename these pieces.")
    for one in declared:
        if (key := name_key(one.key.value)) in taken and key in own:
            del own[key]
            whose = f"The {name} of {taken[key]} have" if taken[key] else "Every piece has"
            one.key.fault(f"{whose} {quoted(key)} already. Leave this out, or rename it.")
    return section._replace(own=own)
