"""House rules: an overlay on the rulesets' numbers, checked against them."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from nap_cli.records.load import Path, Problem, is_players_own
from nap_cli.rulebook.catalog import rules_file, ruleset_names
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import key_like, suggestion

FORMAT = 1


class HouseRule(NamedTuple):
    rule: str
    path: tuple[str, ...]  # within the rule's numbers
    value: Any
    place: str

    @property
    def full_path(self) -> str:
        return ".".join((self.rule, *self.path))


def read_house_rules(
    data: object, place: Callable[[Path], str]
) -> tuple[list[HouseRule], list[Problem]]:
    """Each value of an overlay, whose keys may be nested or dotted, and what is wrong with it."""
    if not isinstance(data, Mapping):
        return [], [] if data is None else [Problem((), f"must be a mapping, not {quoted(data)}.")]
    found, problems = [], []
    for where, value in leaves(data):
        words = [word for key in where for word in key.split(".")]
        if where == ("format",) and str(value) != str(FORMAT):
            problems.append(Problem(where, f"this nap reads format {FORMAT}. Upgrade nap."))
        elif where != ("format",) and where and not any(map(is_players_own, where)):
            try:
                if value is not None or len(words) > 3:
                    found.append(HouseRule(*locate(words), value, place(where)))
            except ValueError as fault:
                problems.append(Problem(where, str(fault), at_key=True))
    return found, problems


def leaves(data: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(data, Mapping):
        for key, item in data.items():
            yield from leaves(item, (*path, str(key)))
    else:
        yield path, data


def locate(words: list[str]) -> tuple[str, tuple[str, ...]]:
    """The rule and the path in its numbers. The rule may be left out where only one fits."""
    name = key_like(words[0], ruleset_names())
    if name is None:
        raise ValueError(
            f"{quoted(words[0])} is no ruleset.{suggestion(words[0], ruleset_names())}"
        )
    rules = {key: rule for key, rule in rules_file(name).rules.items() if rule.numbers}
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
    rule = rules[key]
    if not key_like(rest[0], rule.numbers):
        raise ValueError(f"{rule.id} has no {quoted(rest[0])}.{suggestion(rest[0], rule.numbers)}")
    return rule.id, _as_shipped(rest, rule.numbers)


def _as_shipped(words: list[str], numbers: Any) -> tuple[str, ...]:
    """The path in the ruleset's own spelling, as far as the ruleset has it."""
    key = key_like(words[0], numbers) if words and isinstance(numbers, Mapping) else None
    return tuple(words) if key is None else (key, *_as_shipped(words[1:], numbers[key]))
