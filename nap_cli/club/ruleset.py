"""All that a club's house rules declare, read and checked as one ruleset."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache, partial

from attrs import field, frozen

from nap_cli.charts.chart import Chart
from nap_cli.charts.lookup import game_chart, table_names
from nap_cli.club.decks import read_deck
from nap_cli.club.pieces import Hosts, hosted, read_section
from nap_cli.club.procedure import ClubProcedure
from nap_cli.club.program import Program, read_program
from nap_cli.club.scope import Things, one_among
from nap_cli.club.state import state_classes
from nap_cli.errors import Faults, FileError, UsageError
from nap_cli.formulas.values import name_key
from nap_cli.games import base_of, game_type
from nap_cli.records.annotations import flag_for
from nap_cli.rulebook.catalog import own_rulesets
from nap_cli.rulebook.fields import read_fields
from nap_cli.rulebook.house_rules import (
    CLUB_PARTS,
    COUNTERS,
    DECKS,
    PIECES,
    PROCEDURES,
    TABLES,
    HouseRule,
)
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.rulebook.spot import Findings, Spot
from nap_cli.text.english import quoted
from nap_cli.text.matching import suggestion

# The flags of a ruling, its odds and its simulation.
COMMON_FLAGS = frozenset(
    [
        "apply",
        "as",
        "auto",
        "by",
        "cards",
        "compare",
        "csv",
        "dice",
        "dry_run",
        "force",
        "game",
        "help",
        "house_rules",
        "jobs",
        "json",
        "markdown",
        "modifier",
        "no_game",
        "note",
        "precision",
        "reroll",
        "runs",
        "scheduler",
        "seed",
        "stand_ins",
        "vary",
        "why",
        "write",
    ]
)
_MOST_NESTED_CALLS = 20


class Club:
    def __init__(self, rules: Rulebook, hosts: Hosts) -> None:
        self.findings, self.hosts = Findings(), hosts
        self._rules = rules
        spots = self._spots(rules.house_rules)
        sections = {}
        for spot in spots[PIECES]:
            if (key := name_key(spot.rule.path[0])) not in sections:
                own = [one for one in spots[PIECES] if name_key(one.rule.path[0]) == key]
                sections[key] = read_section(own, hosts)
        decks = {name_key(one.key.value): read_deck(one.key.name(), one) for one in spots[DECKS]}
        tables = {name_key(name): cache(partial(self._chart, name)) for name in table_names(rules)}
        self.things = Things(sections, read_fields(spots[COUNTERS]), decks, tables)
        self._written = {name_key(one.key.value): one for one in spots[PROCEDURES]}
        self._programs: dict[str, Program] = {}
        self._reading: list[str] = []
        shared = [*spots[COUNTERS], *spots[DECKS]]
        for key, spot in self._written.items():
            spot.key.name()
            _check_flags(self._program(key), shared)
        _check_names([(one.key, name_key(one.key.value)) for one in shared])
        self._procedures: dict[str, ClubProcedure] = {}

    def _spots(self, house_rules: Sequence[HouseRule]) -> dict[str, list[Spot]]:
        """Each part's entries. Of two with one name the later stands, and null takes it out."""
        latest = {(own.rule, *map(name_key, own.path)): own for own in house_rules}
        spots: dict[str, list[Spot]] = {part: [] for part in CLUB_PARTS}
        filled = {
            (own.rule, *map(name_key, own.path)) for own in house_rules if own.value is not None
        }
        for key, own in latest.items():
            if own.rule in spots and (own.value is not None or key not in filled):
                spots[own.rule].append(Spot(own.value, own, self.findings))
        return spots

    def _chart(self, name: str) -> Chart | None:
        if any(own.is_faulty and own.path == (name,) for own in self._rules.changes_to(TABLES)):
            return None
        try:
            return game_chart(self._rules, name)
        except FileError as error:
            self.findings.of_tables += str(error).split("\n")
            return None

    def _program(self, key: str) -> Program:
        if key not in self._programs:
            self._reading.append(key)
            self._programs[key] = read_program(self._written[key], self.things, self._callee)
            self._reading.pop()
        return self._programs[key]

    def _callee(self, spot: Spot) -> Program | None:
        if not spot.given:
            spot.fault("Name the procedure, as in {call: morale, names: {unit: target}}.")
        if one_among(spot, self._written, "procedure", PROCEDURES) is None:
            return None
        if (key := name_key(spot.text())) in self._reading:
            ring = " → ".join([*self._reading[self._reading.index(key) :], key])
            spot.fault(f"These procedures call each other in a ring: {ring}. Use repeat instead.")
        elif len(self._reading) >= _MOST_NESTED_CALLS:
            spot.fault(f"Procedures may call one another at most {_MOST_NESTED_CALLS} deep.")
        else:
            return self._program(key)
        return None

    @property
    def faults(self) -> list[str]:
        return _placed(self.findings.faults)

    @property
    def warnings(self) -> list[str]:
        borrowed = [
            f"Some fields of the {one.name} are those of {one.host}, so a game must play that too."
            for one in self.things.sections.values()
            if one.host and not self._rules.clubs_game
        ]
        return [*_placed(self.findings.warnings), *borrowed]

    @property
    def lacking(self) -> set[tuple[str, str]]:
        """Each section and field that a formula asked for in vain."""
        return {pair for program in self._programs.values() for pair in program.scope.lacking}

    @property
    def names(self) -> list[str]:
        return [self._programs[key].name for key in self._written]

    @cached_property
    def state_classes(self) -> dict[str, type]:
        return state_classes(self.things, self.hosts)

    def procedure(self, name: str) -> ClubProcedure:
        if name not in self._procedures:
            if (program := self._programs.get(name_key(name))) is None:
                hint = suggestion(name, self.names) or " Its house rules have none."
                raise UsageError(f"The club has no procedure {quoted(name)}.{hint}")
            if program.name not in self._procedures:
                self._procedures[program.name] = ClubProcedure(program)
            self._procedures[name] = self._procedures[program.name]
        return self._procedures[name]


def _placed(findings: Iterable[tuple[Spot, str]]) -> list[str]:
    return list(dict.fromkeys(f"{spot.place}: {message}" for spot, message in findings))


def _check_flags(program: Program, shared: list[Spot]) -> None:
    _check_names([*((one.key, name_key(one.key.value)) for one in shared), *_flags(program)])


def _flags(program: Program) -> Iterator[tuple[Spot, str]]:
    for key, role in program.roles.items():
        yield role.spot.key, key
        if role.section and not role.many:
            yield from ((role.spot.key, f"{key}_{one}") for one in ("name", *role.section.fields))
    for key, fact in program.facts.items():
        spot = program.spot.at("facts").at(key).key
        yield from [(spot, key), (spot, f"no_{key}")][: 1 + fact.kind.flag]
    yield from ((spot, key) for key, (_, spot) in program.choices.items())


def _check_names(flags: Iterable[tuple[Spot, str]]) -> None:
    """Names, facts, counters, choices and decks share one set of names, as their flags do."""
    seen: dict[str, Spot] = {}
    for spot, key in flags:
        if key in COMMON_FLAGS:
            spot.fault(f"Every procedure has a flag {flag_for(key)}. Use another name.")
        elif (first := seen.setdefault(key, spot)) is not spot:
            spot.fault(f"The name {quoted(key)} is taken, at {first.place}. Use another.")


@frozen
class _Source:
    """A rulebook, equal to any other whose club is the same."""

    written: str
    hosts: tuple[tuple[str, type], ...]
    rules: Rulebook = field(eq=False)


@lru_cache(maxsize=8)
def _read(source: _Source) -> Club:
    return Club(source.rules, dict(source.hosts))


def _remembered(rules: Rulebook, hosts: Hosts) -> Club:
    """A game is read again after every ruling, so a club that has not changed is kept."""
    parts = [(own[:3], hash(own.origin)) for own in rules.house_rules if own.rule in CLUB_PARTS]
    return _read(
        _Source(repr((parts, rules.tables, not rules.clubs_game)), tuple(hosts.items()), rules)
    )


def club_with_faults(rules: Rulebook) -> Club:
    """With no game, fields that the club does not declare may be those of one of nap's rulesets."""
    if rules.clubs_game:
        return _remembered(rules, {name: game_type(name).state for name in rules.clubs_game.hosts})
    club = _remembered(rules, {})
    if not (lacking := club.lacking):
        return club

    def supplied(host: str) -> int:
        found = ((hosted(name, host, game_type(host).state), field) for name, field in lacking)
        return sum(field in section[0].fields for section, field in found if section)

    host = max(dict.fromkeys(map(base_of, own_rulesets())), key=supplied)
    other = _remembered(rules, {host: game_type(host).state}) if supplied(host) else club
    return other if len(other.findings.faults) < len(club.findings.faults) else club


def club_of(rules: Rulebook) -> Club:
    """The club of these house rules. Raises with all its faults."""
    if rules.club is None:
        club = club_with_faults(rules)
        if faults := [*club.findings.of_tables, *club.faults]:
            raise Faults(faults)
        rules.club = club
    found: Club = rules.club
    return found
