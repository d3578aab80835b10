"""A club's procedure as a `Procedure` like any other, with classes made from its declarations."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Literal, NamedTuple

from attrs import NOTHING, evolve

from nap_cli.club.odds import branch_at_end
from nap_cli.club.pieces import Section
from nap_cli.club.program import Program, Role
from nap_cli.club.scope import counter_key
from nap_cli.club.steps import REMOVED, STOPPED, Run
from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.referee.exact_odds import OddsReferee
from nap_cli.errors import Refusal, UsageError
from nap_cli.formulas.sentences import capital
from nap_cli.formulas.values import Card, Piece, Values, column_key, name_key, shown, told
from nap_cli.records.annotations import COMMAS, CONTEXT, EMPTY, IF_SET, Between, Refers, flag_for
from nap_cli.rulebook.fields import NAME, attribute_for, member, record_class
from nap_cli.rulebook.rule import NO_TEXT, Rule
from nap_cli.text.english import quoted, titled
from nap_cli.text.matching import key_like

MOST_PIECES = 100


class _Table(NamedTuple):
    """What a game adds to the facts."""

    ids: tuple[str, ...] = ()  # of the pieces, in the order named
    cards_left: Mapping[str, Mapping[str, int]] = EMPTY


class ClubProcedure(Procedure[Any, Any]):
    def __init__(self, program: Program) -> None:
        self.program, self.things = program, program.scope.things
        family = program.family
        used = {key for one in family for key in one.scope.used}
        self.roles = [(role, role.section) for role in program.roles.values() if role.section]
        # Of a ruleset's own fields, only those that the steps use are facts.
        self.fields = {
            section.name: [
                field
                for key, field in section.fields.items()
                if key in section.own or column_key(key) in used
            ]
            for _, section in self.roles
        }
        self.ignores_fog = any(section.host for _, section in self.roles)
        self.columns = {column_key(f.key) for fields in self.fields.values() for f in fields}
        self.start: Values = {STOPPED: False, REMOVED: ()}
        self.start |= {key: value for one in family for key, value in one.scope.unset.items()}
        self.start |= {key: () for key in used if key.startswith(".")}
        self.start |= {deck.key: deck.whole for deck in self.things.decks.values()}
        declared = {program.scope.key(key): one for key, one in program.facts.items()}
        declared |= {counter_key(one): one for one in self.things.counters.values()}
        self.plain_facts = [(key, attribute_for(one.name)) for key, one in declared.items()]
        self.outcome_keys = [attribute_for(name) for name in program.outcome]
        outcome = [(key, Any, NOTHING) for key in self.outcome_keys]
        super().__init__(
            program.id,
            resolve=self._resolve,
            facts=record_class("Facts", self._facts(used)),
            outcome=record_class("Outcome", [*outcome, ("after", Annotated[Any, CONTEXT], None)]),
            choices=[
                Choice(name, f"The {name.replace('_', ' ')}, every time", among=Literal[words])
                for name, (words, _) in program.choices.items()
            ],
            headline=next(iter(program.outcome), None),
            names=record_class("Names", self._names()) if self.roles else None,
            gather=self._gather,
            apply=self._apply,
        )

    @property
    def rule(self) -> Rule:
        program = self.program
        flags = [f"{flag_for(role.name)} {self._example(s)}" for role, s in self.roles if role.many]
        return Rule(
            self.id,
            program.heading,
            program.text or NO_TEXT,
            example=" ".join(["nap club", program.name, *flags]),
            stand_ins={"steps": program.stand_in.label} if program.is_stand_in else EMPTY,
        )

    def _example(self, section: Section) -> str:
        return next((f"{f.name}={shown(f.default)}" for f in section.own.values()), "name=One")

    def _facts(self, used: set[str]) -> Iterator[tuple[str, Any, Any]]:
        """Those that no step uses are reported only when they are given."""
        for role, section in self.roles:
            members = [member(NAME, IF_SET, "What the report calls it")]
            for field in self.fields[section.name]:
                unused = [IF_SET] * (column_key(field.key) not in used)
                members.append(member(field, *unused, f"Its {field.label}"))
            piece: Any = record_class("Piece", members)
            if role.many:
                keys = ", ".join(field.name for field in self.fields[section.name])
                about = f"Once for each, with any of {keys}"
                several = Annotated[tuple[piece, ...], Between(1, MOST_PIECES), about]
                yield attribute_for(role.name), several, NOTHING
            else:
                yield attribute_for(role.name), piece, piece()
        for field in self.program.facts.values():
            yield member(field, capital(field.label))
        for field in self.things.counters.values():
            yield member(field, *[IF_SET] * (counter_key(field) not in used), "The game's counter")
        yield "table", Annotated[_Table, CONTEXT], _Table()

    def _names(self) -> Iterator[tuple[str, Any, Any]]:
        for role, section in self.roles:
            one: Any = Annotated[str, Refers(section.name, among=_names_in(section))]
            if role.many:
                about = f"one or more of the {section.name}, with commas between"
                yield attribute_for(role.name), Annotated[tuple[one, ...], COMMAS, about], NOTHING
            else:
                yield (
                    attribute_for(role.name),
                    Annotated[one, f"one of the {section.name}"],
                    NOTHING,
                )

    def _values(self, facts: Any) -> tuple[Values, list[Piece]]:
        """Every value as the first step finds it, and the pieces."""
        values, pieces, table = self.start.copy(), list[Piece](), facts.table
        for key, attribute in self.plain_facts:
            values[key] = getattr(facts, attribute)
        rows = []
        for role, section in self.roles:
            given, first = getattr(facts, attribute_for(role.name)), len(pieces)
            for count, record in enumerate(given if role.many else [given], 1):
                key = table.ids[len(pieces)] if table.ids[len(pieces) :] else ""
                pieces.append(_piece(role, section, len(pieces), key, record.name, count))
                rows.append({column_key(f.key): f.of(record) for f in self.fields[section.name]})
            named = tuple(pieces[first:]) if role.many else pieces[first]
            values[self.program.scope.key(name_key(role.name))] = named
        for column in self.columns:
            values[column] = tuple([row.get(column, 0) for row in rows])
        if table.cards_left:
            values |= {one.key: one.left_in(table.cards_left) for one in self.things.decks.values()}
        return values, pieces

    def _resolve(self, facts: Any, _: None, referee: Referee) -> Any:
        program = self.program
        if referee.umpires and not program.totals:
            raise UsageError(f"{self.id} has no total step, so there is nothing to modify.")
        values, pieces = self._values(facts)
        run = Run(referee, values, program.name)
        if isinstance(referee, OddsReferee):
            wanted = frozenset[str]().union(*(one.reads for one in program.outcome.values()))
            branch_at_end(program.body, run, referee, wanted)
        else:
            program.body.run(run)
        found = program.outcome_in(values)
        if referee.explaining and found:
            referee.say("The outcome is {}.", _in_words(program.outcome, found))
        fields = dict(zip(self.outcome_keys, map(_plain, found), strict=True))
        return self.outcome(**fields, after=(values, pieces))

    def _gather(self, scene: Scene[Any, Any]) -> Known:
        game, known, ids = scene.game, Known(), list[tuple[str, str]]()
        for role, section in self.roles:
            if role.many and role.name in scene.given:
                raise UsageError(f"Give either names or {flag_for(role.name)}, but not both.")
            entries, named = section.entries(game), getattr(scene.names, attribute_for(role.name))
            records = []
            for key in named if role.many else [named]:
                if key not in entries:
                    raise UsageError(f"An id with a comma in it cannot be one of {role.name}.")
                if (section.name, key) in ids:
                    raise UsageError(f"{quoted(key)} is named twice.")
                ids.append((section.name, key))
                record = entries[key][1]
                fields = {f.name: f.held_in(record) for f in self.fields[section.name]}
                records.append(fields | {"name": _name_of(key, record)})
            known[role.name] = records if role.many else records[0]
        known |= {one.name: one.of(game.counters) for one in self.things.counters.values()}
        left = game.cards_left if self.things.decks else EMPTY
        return known | {"table": _Table(tuple(key for _, key in ids), left)}

    def _apply(self, scene: Scene[Any, Any], facts: Any, outcome: Any) -> Any:
        """Writes back only what the steps changed, so a what-if's flags stay out of the game."""
        game, (after, pieces), before = scene.game, outcome.after, self._values(facts)[0]
        for piece in pieces:
            section, at = self.things.sections[piece.section], piece.index
            path, record = section.entries(game)[piece.id]
            changed = {
                field.attribute or attribute_for(field.name): after[key][at]
                for field in self.fields[section.name]
                if after[key := column_key(field.key)][at] != before[key][at]
            }
            if piece in after[REMOVED]:
                game = section.replaced(game, path, None)
            elif changed:
                game = section.replaced(game, path, _evolved(record, changed, section, piece))
        counters = {
            attribute_for(one.name): after[key]
            for one in self.things.counters.values()
            if after[key := counter_key(one)] != before[key]
        }
        if counters:
            game = evolve(game, counters=evolve(game.counters, **counters))
        for deck in self.things.decks.values():
            if (left := after[deck.key]) != before[deck.key]:
                kept = dict(game.cards_left)
                kept[name := key_like(deck.name, kept) or deck.name] = deck.kept(left)
                if left == deck.whole:
                    del kept[name]
                game = evolve(game, cards_left=kept)
        return game


def _evolved(record: Any, changed: Mapping[str, Any], section: Section, piece: Piece) -> Any:
    try:
        return evolve(record, **changed)
    except ValueError as fault:  # a ruleset's record may refuse its own fields together
        raise Refusal(
            f"{piece.name} cannot be left so in a game of {section.host}: {fault}"
        ) from None


def _name_of(key: str, record: object) -> str:
    return getattr(record, "name", None) or titled(key)


def _names_in(section: Section) -> Any:
    return lambda game: {key: _name_of(key, one) for key, (_, one) in section.entries(game).items()}


def _piece(role: Role, section: Section, at: int, key: str, name: str | None, count: int) -> Piece:
    """With no game, a piece is called after its part: the firer, or attacker 2."""
    part = role.name.replace("_", " ")
    part = f"{part.removesuffix('s')} {count}" if role.many else part
    called = name or (part if role.many else f"the {part}")
    return Piece(at, name_key(section.name), key or part, name or part, called)


def _in_words(names: Iterable[str], values: list[Any]) -> str:
    return ", ".join(_part_in_words(*pair) for pair in zip(names, values, strict=True))


def _part_in_words(name: str, value: Any) -> str:
    if name == "result":
        return told(value)
    label = name.replace("_", " ")
    if isinstance(value, bool):
        return label if value else f"not {label}"
    return f"{label} {told(value)}"


def _plain(value: Any) -> Any:
    if type(value) is tuple:
        return tuple(map(_plain, value))
    return value.name if type(value) in (Piece, Card) else value
