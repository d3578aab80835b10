"""A game file's text as typed state, and the text for a new state."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, cast

from attrs import field, frozen

from nap_cli.documents.read.parser import Document, parse
from nap_cli.engine.ruleset import GameType
from nap_cli.errors import FileError
from nap_cli.games import base_of, game_type, in_rulesets
from nap_cli.records.annotations import LISTS_WORDS, Record, fields_of
from nap_cli.records.diff import changes, rebased
from nap_cli.records.dump import Json
from nap_cli.records.house_words import HouseWords, OwnLists
from nap_cli.records.load import Ids, Invalid, Problem, is_players_own, read
from nap_cli.rulebook.catalog import is_ruleset, ruleset_names
from nap_cli.rulebook.house_rules import (
    HouseRule,
    is_chart,
    names_a_chart,
    read_house_rules,
    words_of,
)
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import between_commas, listed, quoted
from nap_cli.text.matching import key_like, slug, suggestion

FORMAT = 1


@frozen
class Header(Record):
    format: int = FORMAT
    title: str | None = None
    rules: tuple[str, ...] = ()
    house_rules: Mapping[str, Any] = field(factory=dict)
    tables: Mapping[str, Any] = field(factory=dict)


class InvalidGame(FileError):
    def __init__(self, document: Document, problems: Iterable[Problem]) -> None:
        placed = [(document.place(p.path, key=p.at_key), p) for p in problems]
        placed.sort(key=lambda pair: [int(n) for n in pair[0].rsplit(":", 2)[1:] if n.isdigit()])
        self.problems = placed
        lines = [f"{place}: {problem}" for place, problem in placed]
        self.in_full = "\n".join(lines)
        if lines[3:]:
            lines[2:] = [f"And {len(lines) - 2} more, which nap check lists."]
        super().__init__("\n".join(lines))


class Game(NamedTuple):
    document: Document
    header: Header
    states: Mapping[str, Any]  # by the ruleset that owns each
    rules: Rulebook
    overlay: tuple[HouseRule, ...] = ()  # house rules from outside, whose words it may use

    def with_text(self, text: str) -> "Game":
        return load(text, self.document.source, self.overlay)

    @property
    def rulesets(self) -> tuple[str, ...]:
        return tuple(map(slug, self.header.rules))

    def procedure_called(self, name: str) -> str | None:
        """The id of the one procedure of this game's rulesets that has this bare name."""
        return in_rulesets(name, dict.fromkeys([*self.states, *self.rulesets]))

    def is_led(self, base: str) -> bool:
        """Whether `nap play` has begun to lead this ruleset's part of the game."""
        return getattr(self.states.get(base), "play", None) is not None

    def with_state(self, base: str, state: object, ascii_only: bool = False) -> "Game":
        """The game with this state, changed by the fewest bytes and read back to make sure."""
        written, old = self.document.data, self.states[base]
        try:
            after = self.with_data(rebased(written, old, state, tidy=True), ascii_only)
            if after.document.text.count("#") < self.document.text.count("#"):
                # Tidying must not cost the players a comment.
                after = self.with_data(rebased(written, old, state, tidy=False), ascii_only)
        except InvalidGame as invalid:
            faults = "\n".join(str(problem) for _, problem in invalid.problems)
            raise FileError(
                f"The game would no longer be valid, so it is unchanged.\n{faults}"
            ) from None
        if lost := list(changes(state, after.states[base])):
            path = lost[0]["path"]
            raise FileError(f"{path} would not read back as written, so the game is unchanged.")
        return after

    def with_data(self, data: object, ascii_only: bool = False) -> "Game":
        if data is self.document.data:
            return self
        return patched(self.document, data, ascii_only, self.overlay)

    def changes_to(self, after: "Game") -> list[Json]:
        found = list(changes(self.header, after.header))
        for name in {**self.states, **after.states}:
            found += changes(self.states.get(name, {}), after.states.get(name, {}))
        return found


_recent: dict[tuple[str, str], Game] = {}


def load(text: str, source: str, overlay: Sequence[HouseRule] = ()) -> Game:
    """The game may use words that `overlay` adds. Its `rules` are still the file's alone.

    The shell and batches read the same text again and again, so recent games are kept.
    """
    game = _recent.get((text, source))
    if game and game.overlay == tuple(overlay):
        return game
    try:
        return _remember(_from_document(parse(text, source), overlay))
    except FileError as error:
        error.quotes = source
        raise


def patched(
    document: Document, data: object, ascii_only: bool, overlay: Sequence[HouseRule] = ()
) -> Game:
    from nap_cli.documents.patch.patcher import patch

    return _remember(_from_document(patch(document, data, ascii_only), overlay))


def _remember(game: Game) -> Game:
    if any(is_chart(one.value) for one in game.rules.house_rules):
        return game  # it may rest on another file, which can change
    if len(_recent) >= 8:
        _recent.pop(next(iter(_recent)), None)
    _recent[game.document.text, game.document.source] = game
    return game


def game_types_of(document: Document) -> dict[str, GameType]:
    """The kinds of game that the file's `rules` name. Without them no other key can be judged."""
    data = document.data
    if not isinstance(data, dict):
        fault = "this is no game: it should start with format: 1 and rules: [...]. Try nap new."
        raise InvalidGame(document, [Problem((), fault)])
    version, key = key_like("format", data) or "format", key_like("rules", data) or "rules"
    try:
        header: Header = read(Header, {version: data.get(version), key: data.get(key)})
    except Invalid as invalid:
        raise InvalidGame(document, invalid.problems) from None
    if header.format != FORMAT:
        advice = " Upgrade nap to open this game." if header.format > FORMAT else ""
        fault = f"this nap reads format {FORMAT}, not {header.format}.{advice}"
        raise InvalidGame(document, [Problem((version,), fault)])
    problems = [
        Problem((key, index), f"{quoted(name)} is no ruleset.{suggestion(name, ruleset_names())}")
        for index, name in enumerate(header.rules)
        if not is_ruleset(slug(name))
    ]
    if not header.rules:
        fault = f"rules is missing: list those in play, from {listed(ruleset_names())}."
        problems.append(Problem((), fault))
    if problems:
        raise InvalidGame(document, problems)
    return {name: game_type(name) for name in (base_of(slug(rules)) for rules in header.rules)}


@lru_cache(maxsize=32)
def _owners_of_keys(*classes: type) -> dict[str, tuple[type, ...]]:
    """Which classes read each top-level key, by its slug."""
    keys = [slug(field.key) for cls in classes for field in fields_of(cls)]
    return {
        key: tuple(cls for cls in classes if any(slug(f.key) == key for f in fields_of(cls)))
        for key in keys
    }


def _from_document(document: Document, overlay: Sequence[HouseRule]) -> Game:
    bases = game_types_of(document)
    data = cast(dict[str, Any], document.data)
    classes = (Header, *(kind.state for kind in bases.values()))
    parts: dict[type, dict[str, Any]] = {cls: {} for cls in classes}
    problems = list(_split_by_owner(data, parts))
    header, states = Header(), dict[str, Any]()
    try:
        header = read(Header, parts[Header])
    except Invalid as invalid:
        problems += invalid.problems
    house_rules = _house_rules(document, header, problems)
    lists = _own_lists(data, bases)
    words = words_of([*house_rules, *overlay], lists)
    for name, kind in bases.items():
        try:
            states[name] = read(kind.state, parts[kind.state], words, Ids(data, kind.well_known))
            if kind.with_rules:
                rulesets = frozenset(map(slug, header.rules))
                states[name] = kind.with_rules(states[name], rulesets, words)
            problems += kind.check(states[name]) if kind.check else ()
        except Invalid as invalid:
            problems += invalid.problems
    if problems:
        raise InvalidGame(document, problems)
    rules = Rulebook(house_rules, header.tables, document.source, lists)
    return Game(document, header, states, rules, tuple(overlay))


def _split_by_owner(data: dict[str, Any], parts: dict[type, dict[str, Any]]) -> Iterator[Problem]:
    readers = _owners_of_keys(*parts)
    for key, value in data.items():
        classes = (Header,) if is_players_own(key) else readers.get(slug(key), ())
        if len(classes) == 1:
            parts[classes[0]][key] = value
        elif classes:
            fault = "two of this game's rulesets use this key differently; give each its own file."
            yield Problem((key,), fault, at_key=True)
        else:
            known = [field.key for cls in parts for field in fields_of(cls)]
            yield Problem((key,), f"unknown key.{suggestion(key, known)}", at_key=True)


def words_in(document: Document, overlay: Sequence[HouseRule]) -> HouseWords:
    """The words of the file's lists and house rules and the overlay, though it may not load."""
    data = document.data if isinstance(document.data, dict) else {}
    own, _ = read_house_rules(data.get(key_like("house_rules", data)), lambda path: "")
    try:
        lists = _own_lists(data, game_types_of(document))
    except InvalidGame:
        lists = {}
    return words_of([*own, *overlay], lists)


def _own_lists(data: dict[str, Any], bases: Mapping[str, GameType]) -> OwnLists:
    """The words that the file lists in place of the printed ones, such as its `sides`."""
    lists = {}
    for one in (one for kind in bases.values() for one in fields_of(kind.state)):
        if LISTS_WORDS in one.shape.notes and (own := data.get(key_like(one.key, data) or "")):
            typed = own if isinstance(own, list | dict) else between_commas(str(own))
            lists[one.key] = tuple(
                slug(word) for word in map(str, typed) if not is_players_own(word)
            )
    return lists


def _house_rules(document: Document, header: Header, problems: list[Problem]) -> list[HouseRule]:
    key = key_like("house_rules", document.data) or "house_rules"
    found, faults = read_house_rules(header.house_rules, lambda path: document.place((key, *path)))
    problems += [fault._replace(path=(key, *fault.path)) for fault in faults]
    if any(names_a_chart(own) for own in found):
        from nap_cli.charts.lookup import with_charts_read

        return with_charts_read(Rulebook(found, header.tables, document.source), names_a_chart)
    return found
