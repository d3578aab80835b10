"""House rules: an overlay on the rulesets' numbers, checked against them."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from nap_cli.documents.read.nodes import Document
from nap_cli.documents.read.parser import parse
from nap_cli.records.annotations import EMPTY
from nap_cli.records.house_words import HouseWord, HouseWords, OwnLists
from nap_cli.records.load import KeyPath, Problem, dotted, is_players_own
from nap_cli.rulebook.catalog import CLUB, is_ruleset, rule, rules_file, ruleset_names
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import key_like, nearest, slug, suggestion

FORMAT = 1
# These stand for the rule in a club's own charts and named modifiers.
TABLES, MODIFIERS = "tables", "modifiers"
PIECES, COUNTERS, DECKS, PROCEDURES = CLUB_PARTS = "pieces", "counters", "decks", "procedures"
_WHOLE_CHART = {"dice", "columns"}


class Origin(NamedTuple):
    """Where house rules were written. It is plain data, so it can go to another process."""

    source: str
    text: str | None = None  # None for those that came as data, with no lines
    under: KeyPath = ()

    def at(self, *path: str | int) -> "Origin":
        return self._replace(under=(*self.under, *path))

    def place(self, *, is_key: bool = False) -> str:
        if self.text is None:
            return f"{self.source}: {dotted(self.under)}" if self.under else self.source
        return parsed_once(self.text, self.source).place(self.under, is_key)

    def is_key_with_colon(self) -> bool:
        if self.text is None:
            return True
        node = key = parsed_once(self.text, self.source).root
        for step in self.under:
            key, node = (node and node.find(step)) or (None, None)
        return key is None or self.text[key.end : key.end + 80].lstrip().startswith(":")


@lru_cache(maxsize=4)
def parsed_once(text: str, source: str) -> Document:
    """A file of house rules is read for every ruling, and seldom changes."""
    return parse(text, source)


class HouseRule(NamedTuple):
    rule: str
    path: tuple[str, ...]  # within the rule's numbers
    value: Any
    origin: Origin
    is_faulty: bool = False  # its value could not be read, and that has been told

    @property
    def place(self) -> str:
        return self.origin.source if self.origin.text is None else self.origin.place()

    @property
    def full_path(self) -> str:
        return ".".join((self.rule, *self.path))


def words_of(house_rules: Iterable[HouseRule], lists: OwnLists = EMPTY) -> HouseWords:
    """Each key that they set inside a rule's numbers, as `marsh` is set inside `terrain`.

    The words of the game's own lists come too, each with its place in the list.
    """
    latest = {(own.rule, own.path): own.value for own in house_rules}
    found = [
        (slug(path[1]), f"{rule_id}.{path[0]}", value)
        for (rule_id, path), value in latest.items()
        if path[1:] and value is not None and rule_id not in (MODIFIERS, PIECES)
    ]
    found += [(word, key, at) for key in lists for at, word in enumerate(lists[key])]
    words: dict[str, HouseWord] = {}
    for word, where, value in found:
        if word not in words:
            words[word] = HouseWord(word)
            words[word].numbers = {}
        words[word].numbers[where] = value
    return words


def read_house_rules(data: object, origin: Origin) -> tuple[list[HouseRule], list[Problem]]:
    """Each value of an overlay, whose keys may be nested or dotted, and what is wrong with it."""
    if not isinstance(data, Mapping):
        return [], [] if data is None else [Problem((), f"must be a mapping, not {quoted(data)}.")]
    found, problems = [], []
    for where, value in _entries(data):
        words = [word for key in where for word in key.split(".")]
        if where == ("format",) and str(value) != str(FORMAT):
            problems.append(Problem(where, f"this nap reads format {FORMAT}. Upgrade nap."))
        elif where != ("format",) and where and not any(map(is_players_own, where)):
            try:
                if slug(words[0]) in CLUB_PARTS:
                    found += _clubs_part(words, value, origin.at(*where))
                elif slug(words[0]) in (TABLES, MODIFIERS) and value is not None:
                    found.append(
                        HouseRule(*_locate_table_or_modifier(words), value, origin.at(*where))
                    )
                elif value is not None or len(words) > 3:
                    found.append(HouseRule(*locate(words), value, origin.at(*where)))
            except ValueError as fault:
                problems.append(Problem(where, str(fault), at_key=True))
    return found, problems


def _entries(data: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """As `leaves`, but a chart or a named modifier stays whole."""
    if isinstance(data, Mapping) and not _stays_whole(
        [w for key in path for w in key.split(".")], data
    ):
        for key, item in data.items():
            yield from _entries(item, (*path, str(key)))
    else:
        yield path, data


def _stays_whole(words: list[str], data: Mapping[str, Any]) -> bool:
    first = slug(words[0]) if words else ""
    if first in CLUB_PARTS:
        return len(words) > 2 or (len(words) == 2 and (first != PIECES or not data))
    if first in (TABLES, MODIFIERS):
        return len(words) > 1 if first == TABLES else "value" in data or len(words) > 3
    if "rows" not in data or not data.keys() & _WHOLE_CHART:
        return False
    # A chart of another shape replaces the shipped one. Some of the same rows only change those.
    try:
        shipped = _shipped_value(*locate(words))
    except ValueError:
        return False
    if not is_chart(shipped):
        return False
    rows = data["rows"], shipped["rows"]
    same_rows = all(isinstance(one, Mapping) for one in rows) and rows[0].keys() <= rows[1].keys()
    same_frame = all(data[key] == shipped.get(key) for key in data.keys() & _WHOLE_CHART)
    return not (same_rows and same_frame)


def is_chart(value: object) -> bool:
    return isinstance(value, Mapping) and "dice" in value and "rows" in value


def _shipped_value(rule_id: str, path: tuple[str, ...]) -> Any:
    """What the ruleset has at a path of a rule's numbers; None if it has nothing."""
    value: Any = rule(rule_id).numbers
    for key in path:
        value = value.get(key) if isinstance(value, Mapping) else None
    return value


def _clubs_part(words: list[str], value: object, origin: Origin) -> list[HouseRule]:
    """A procedure, a deck, a counter, or one field of a kind of piece."""
    part, depth = slug(words[0]), 2 if slug(words[0]) == PIECES else 1
    if not words[1:] and value is not None:
        raise ValueError(f"give each of the {part} a name and a colon, with no dash before it.")
    path = (*words[1:depth], *filter(None, [".".join(words[depth:])]))
    return [HouseRule(part, path, value, origin)] if path else []


def _locate_table_or_modifier(words: list[str]) -> tuple[str, tuple[str, ...]]:
    if slug(words[0]) == TABLES:
        if len(words) < 2:
            raise ValueError("must give each table a name.")
        return TABLES, (".".join(words[1:]),)
    if len(words) < 4:
        raise ValueError("must name a procedure and a modifier: campaign.avoid-battle: {fog: 2}.")
    if (name := _ruleset(words[1])) == CLUB:
        return MODIFIERS, (f"{CLUB}.{slug(words[2])}", ".".join(words[3:]))
    procedures = [key for key, one in rules_file(name).rules.items() if one.example]
    if (key := key_like(words[2], procedures)) is None:
        hint = suggestion(words[2], procedures)
        raise ValueError(f"{name} has no procedure {quoted(words[2])}.{hint}")
    return MODIFIERS, (f"{name}.{key}", ".".join(words[3:]))


def _ruleset(word: str) -> str:
    if not is_ruleset(slug(word)):
        known = [*ruleset_names(), *CLUB_PARTS, TABLES, MODIFIERS]
        hint = suggestion(word, known if nearest(word, known) else ruleset_names())
        raise ValueError(f"{quoted(word)} is no ruleset.{hint}")
    return slug(word)


def leaves(data: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(data, Mapping):
        for key, item in data.items():
            yield from leaves(item, (*path, str(key)))
    else:
        yield path, data


def locate(words: list[str]) -> tuple[str, tuple[str, ...]]:
    """The rule and the path in its numbers. The rule may be left out where only one fits."""
    if (name := _ruleset(words[0])) == CLUB:
        raise ValueError(f"write {listed(CLUB_PARTS)} at the top of the file, not under club.")
    rules = {key: one for key, one in rules_file(name).rules.items() if one.numbers}
    if len(words) == 1:
        raise ValueError(f"must name a rule and a number. See nap rules {name}.")
    key = key_like(words[1], rules)
    owners = [other for other, rule in rules.items() if key_like(words[1], rule.numbers)]
    if key and len(words) > 2 and (key_like(words[2], rules[key].numbers) or not owners):
        rest = words[2:]
    elif len(owners) == 1:
        key, rest = owners[0], words[1:]
    elif owners:
        raise ValueError(f"{words[1]} is a number of {listed(owners)}: name the rule.")
    elif key:
        raise ValueError(f"must name one of {listed(rules[key].numbers, 'or')}.")
    else:
        known = [*rules, *(number for rule in rules.values() for number in rule.numbers)]
        raise ValueError(f"{name} has no {quoted(words[1])}.{suggestion(words[1], known)}")
    rule_id, numbers = rules[key].id, rules[key].numbers
    if not key_like(rest[0], numbers):
        raise ValueError(f"{rule_id} has no {quoted(rest[0])}.{suggestion(rest[0], numbers)}")
    return rule_id, _in_shipped_spelling(rest, numbers)


def _in_shipped_spelling(words: list[str], numbers: Any) -> tuple[str, ...]:
    """The path in the ruleset's own spelling, as far as the ruleset has it."""
    key = key_like(words[0], numbers) if words and isinstance(numbers, Mapping) else None
    return tuple(words) if key is None else (key, *_in_shipped_spelling(words[1:], numbers[key]))


def names_a_chart(own: HouseRule) -> bool:
    """Whether it replaces one of a ruleset's tables by a file, or by a club's table."""
    is_rules = own.rule not in (TABLES, MODIFIERS, *CLUB_PARTS)
    return is_rules and isinstance(own.value, str) and is_chart(_shipped_value(own.rule, own.path))
