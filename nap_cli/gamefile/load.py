"""A game file's text as typed state, and the text for a new state."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, cast

from attrs import evolve, field, frozen

from nap_cli.documents.read.parser import Document, parse
from nap_cli.engine.ruleset import GameType
from nap_cli.errors import Faults, FileError, UsageError
from nap_cli.gamefile.games_house_rules import GamesHouseRules, games_house_rules
from nap_cli.gamefile.in_force import club_in
from nap_cli.games import base_of, game_type, in_rulesets
from nap_cli.records.annotations import LISTS_WORDS, Record, fields_of
from nap_cli.records.diff import changes, rebased
from nap_cli.records.dump import Json
from nap_cli.records.house_words import HouseWords, OwnLists
from nap_cli.records.load import Ids, Invalid, Problem, is_players_own, read
from nap_cli.rulebook.catalog import CLUB, is_ruleset, ruleset_names
from nap_cli.rulebook.house_rules import CLUB_PARTS, PROCEDURES, HouseRule, words_of
from nap_cli.rulebook.rulebook import ClubsGame, Rulebook
from nap_cli.text.english import between_commas, listed, quoted
from nap_cli.text.matching import key_like, slug, suggestion

FORMAT = 1


@frozen
class Header(Record):
    format: int = FORMAT
    title: str | None = None
    rules: tuple[str, ...] = ()
    house_rules: Any = field(factory=dict)  # a mapping, or the path of their file
    tables: Mapping[str, Any] = field(factory=dict)


class InvalidGame(Faults):
    def __init__(self, document: Document, problems: Iterable[Problem]) -> None:
        placed = [(document.place(p.path, key=p.at_key), p) for p in problems]
        placed.sort(key=lambda pair: [int(n) for n in pair[0].rsplit(":", 2)[1:] if n.isdigit()])
        self.problems = placed
        super().__init__(f"{place}: {problem}" for place, problem in placed)


class Game(NamedTuple):
    document: Document
    header: Header
    states: Mapping[str, Any]  # by the ruleset that owns each
    rules: Rulebook
    overlay: tuple[HouseRule, ...] = ()  # house rules from outside, whose words it may use
    from_files: tuple[HouseRule, ...] = ()  # those of its own that were read from other files

    def with_text(self, text: str) -> "Game":
        return load(text, self.document.source, self.overlay, self.from_files or None)

    @property
    def rulesets(self) -> tuple[str, ...]:
        return tuple(map(slug, self.header.rules))

    def procedure_called(self, name: str) -> str | None:
        """The id of the one procedure of this game's rulesets that has this bare name."""
        found = in_rulesets(name, dict.fromkeys([*self.states, *self.rulesets]))
        club = club_in(self.rules.overlaid(self.overlay)) if CLUB in self.states else None
        if not club or slug(name) not in club.names:
            return found
        if found:
            both = f"{found.replace('.', ' ')} or {CLUB} {slug(name)}"
            raise UsageError(f"This game has more than one {quoted(name)}. Say {both}.")
        return f"{CLUB}.{slug(name)}"

    def is_led(self, base: str) -> bool:
        """Whether `nap play` has begun to lead this ruleset's part of the game."""
        return getattr(self.states.get(base), "play", None) is not None

    def with_state(self, base: str, state: object, ascii_only: bool = False) -> "Game":
        """The game with this state, changed by the fewest bytes and read back to make sure."""
        parts = list(parts_of(base, self.states[base], state))

        def written(*, tidy: bool) -> object:
            data = self.document.data
            for _, old, new in parts:
                data = rebased(data, old, new, tidy)
            return data

        try:
            after = self.with_data(written(tidy=True), ascii_only)
            if after.document.text.count("#") < self.document.text.count("#"):
                # Tidying must not cost the players a comment.
                after = self.with_data(written(tidy=False), ascii_only)
        except InvalidGame as invalid:
            faults = "\n".join(str(problem) for _, problem in invalid.problems)
            raise FileError(
                f"The game would no longer be valid, so it is unchanged.\n{faults}"
            ) from None
        lost = [change for name, _, new in parts for change in changes(new, after.states[name])]
        # A piece that a ruleset has just made gains the club's fields as it is read.
        if lost := [one for one in lost if one["from"] is not None or CLUB not in self.states]:
            path = lost[0]["path"]
            raise FileError(f"{path} would not read back as written, so the game is unchanged.")
        return after

    def with_data(self, data: object, ascii_only: bool = False) -> "Game":
        if data is self.document.data:
            return self
        return patched(self.document, data, ascii_only, self.overlay, self.from_files or None)

    def changes_to(self, after: "Game") -> list[Json]:
        found = list(changes(self.header, after.header))
        for name in {**self.states, **after.states}:
            found += changes(self.states.get(name, {}), after.states.get(name, {}))
        return found


def parts_of(base: str, old: Any, new: Any) -> Iterator[tuple[str, Any, Any]]:
    """Each ruleset's state before and after a ruling. A club's may change another's pieces."""
    if base == CLUB and new is not old:
        yield from ((host, state, new.hosts[host]) for host, state in old.hosts.items())
    yield base, old, new


_recent: dict[tuple[str, str], Game] = {}


def load(
    text: str,
    source: str,
    overlay: Sequence[HouseRule] = (),
    from_files: Sequence[HouseRule] | None = None,
) -> Game:
    """The game may use words that `overlay` adds. Its `rules` are still the file's alone.

    `from_files` stands for the files of rules that the game names, which may since have changed.
    The shell and batches read the same text again and again, so recent games are kept.
    """
    game = _recent.get((text, source))
    if game and game.overlay == tuple(overlay) and _has_rules(game, from_files):
        return game
    try:
        return _remember(_from_document(parse(text, source), overlay, from_files))
    except FileError as error:
        error.quotes = source
        raise


def _has_rules(game: Game, from_files: Sequence[HouseRule] | None) -> bool:
    """Whether a game that was kept has these rules from other files, or else what they now say."""
    if from_files is None and (game.from_files or isinstance(game.header.house_rules, str)):
        from_files = games_house_rules(game.document).from_files
    return game.from_files == tuple(from_files or ())


def patched(
    document: Document,
    data: object,
    ascii_only: bool,
    overlay: Sequence[HouseRule] = (),
    from_files: Sequence[HouseRule] | None = None,
) -> Game:
    from nap_cli.documents.patch.patcher import patch

    return _remember(_from_document(patch(document, data, ascii_only), overlay, from_files))


def _remember(game: Game) -> Game:
    if len(_recent) >= 8:
        _recent.pop(next(iter(_recent)), None)
    _recent[game.document.text, game.document.source] = game
    return game


def game_types_of(document: Document, overlay: Sequence[HouseRule] = ()) -> dict[str, GameType]:
    """The kinds of game in the file, with any pieces and fields that a club's rules add."""
    return _with_club(_rulesets_types(document), rules_of(document), overlay)


def rules_of(document: Document) -> Rulebook:
    """A game's own rules, though the rest of it may not load."""
    return _rulebook(document, _rulesets_types(document), games_house_rules(document))


def _rulebook(document: Document, bases: Mapping[str, GameType], own: GamesHouseRules) -> Rulebook:
    """A game uses a club's rules if it lists club, or if they are among its own house rules."""
    uses_club = CLUB in bases or any(one.rule in CLUB_PARTS for one in own.rules)
    setting = ClubsGame(tuple(name for name in bases if name != CLUB), {}) if uses_club else None
    return Rulebook(
        own.rules, own.tables, document.source, _own_lists(document.data, bases), setting
    )


def _with_club(
    bases: dict[str, GameType], rules: Rulebook, overlay: Sequence[HouseRule]
) -> dict[str, GameType]:
    if not rules.clubs_game or not (club := club_in(rules.overlaid(overlay))):
        return bases
    kinds = bases | {CLUB: game_type(CLUB)}
    return kinds | {
        name: kinds[name]._replace(state=cls) for name, cls in club.state_classes.items()
    }


def _rulesets_types(document: Document) -> dict[str, GameType]:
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
        Problem(
            (key, index),
            f"{quoted(name)} is no ruleset.{suggestion(name, [*ruleset_names(), CLUB])}",
        )
        for index, name in enumerate(header.rules)
        if not is_ruleset(slug(name))
    ]
    if not header.rules:
        fault = f"rules is missing: list those in play, from {listed(ruleset_names())}."
        if any(slug(key) in CLUB_PARTS for key in data):
            fault = "this is a file of house rules, and no game. Give it with --house-rules."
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


def _from_document(
    document: Document, overlay: Sequence[HouseRule], from_files: Sequence[HouseRule] | None
) -> Game:
    bases, own = _rulesets_types(document), games_house_rules(document, from_files)
    rules = _rulebook(document, bases, own)
    if own.problems and (rules.clubs_game or own.is_unread):  # its other keys cannot be judged
        raise InvalidGame(document, own.problems)
    bases = _with_club(bases, rules, overlay)
    data = cast(dict[str, Any], document.data)
    classes = (Header, *(kind.state for kind in bases.values()))
    parts: dict[type, dict[str, Any]] = {cls: {} for cls in classes}
    problems = [*_split_by_owner(data, parts), *own.problems]
    if (
        problems
        and CLUB in bases
        and not (rules.overlaid(overlay).has_club or key_like(PROCEDURES, data))
    ):
        fault = "it lists club, but no house rules give its pieces. Name them: house_rules: FILE."
        problems = [Problem((key_like("rules", data) or "rules",), fault)]
    header, states = Header(), dict[str, Any]()
    try:
        header = read(Header, parts[Header])
    except Invalid as invalid:
        problems += invalid.problems
    words = words_of([*own.rules, *overlay], rules.lists)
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
    if rules.clubs_game:
        club = states[CLUB] = evolve(
            states[CLUB], hosts={n: states[n] for n in rules.clubs_game.hosts}
        )
        rules.clubs_game.counters.update(club.counter_values())
    return Game(document, header, states, rules, tuple(overlay), tuple(own.from_files))


def _split_by_owner(data: dict[str, Any], parts: dict[type, dict[str, Any]]) -> Iterator[Problem]:
    readers = _owners_of_keys(*parts)
    for key, value in data.items():
        classes = (Header,) if is_players_own(key) else readers.get(slug(key), ())
        if len(classes) == 1:
            parts[classes[0]][key] = value
        elif classes:
            fault = "two of this game's rulesets use this key differently; give each its own file."
            yield Problem((key,), fault, at_key=True)
        elif slug(key) in CLUB_PARTS:
            yield Problem(
                (key,),
                "declare these under house_rules, or in the file that it names.",
                at_key=True,
            )
        else:
            known = [field.key for cls in parts for field in fields_of(cls)]
            yield Problem((key,), f"unknown key.{suggestion(key, known)}", at_key=True)


def words_in(document: Document, overlay: Sequence[HouseRule]) -> HouseWords:
    """The words of the file's lists and house rules and the overlay, though it may not load."""
    data = document.data if isinstance(document.data, dict) else {}
    try:
        lists = _own_lists(data, _rulesets_types(document))
    except InvalidGame:
        lists = {}
    return words_of([*games_house_rules(document).rules, *overlay], lists)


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
