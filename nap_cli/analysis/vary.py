"""What `--vary` names, and the request for each of its values."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from math import prod
from typing import Any, Literal, NamedTuple, TypeAlias, get_args, get_origin

from nap_cli.errors import FileError, UsageError
from nap_cli.records.annotations import Field, flag_for, leaves_of
from nap_cli.records.dotted_paths import flattened
from nap_cli.records.dump import Json
from nap_cli.rulebook.catalog import rule
from nap_cli.rulebook.house_rules import HouseRule, Origin, leaves, locate
from nap_cli.rulebook.rulebook import PRINTED
from nap_cli.rulings.request import GameRequest, OwnPlayer, Request, RollRequest, seating
from nap_cli.text.english import quoted
from nap_cli.text.matching import slug, suggestion

Vary: TypeAlias = str | Sequence[str] | Mapping[str, Any]

MOST_CASES = 10_000

_RANGE = re.compile(r"([+-]?\d{1,9})\.\.([+-]?\d{1,9})(?::(0*[1-9]\d{0,8}))?")
_BLANK = re.compile(r"\{([^\W\d]\w*)\}")


class Axis(NamedTuple):
    name: str
    values: Sequence[Any]
    put: Callable[[Any, Any], Any]  # gives the request with one of the values


def axes_of(subject: Any, vary: Vary, columns: Sequence[str] = ()) -> list[Axis]:
    """`columns` are a table's."""
    if isinstance(vary, Mapping):
        typed = [(str(name), values) for name, values in vary.items()]
    else:
        parts = (str(text).partition("=") for text in ([vary] if isinstance(vary, str) else vary))
        typed = [(name.strip(), values if equals else None) for name, equals, values in parts]
    axes = [
        _axis(subject, name, columns if (name, values) == ("column", None) else values)
        for name, values in typed
    ]
    names = [axis.name for axis in axes]
    if twice := [name for name in names if names.count(name) > 1]:
        raise UsageError(f"--vary names {twice[0]} twice.")
    dice = subject.expression if isinstance(subject, RollRequest) else ""
    if blanks := [name for name in _BLANK.findall(dice) if name not in names]:
        raise UsageError(f"Give {{{blanks[0]}}} its values, as in --vary {blanks[0]}=1..6.")
    _check_size(prod(len(axis.values) for axis in axes))
    return axes


def variations(subject: Any, axes: Sequence[Axis]) -> Iterator[tuple[Json, Any]]:
    """Each combination of values, and its request. The last axis changes fastest."""
    for values in product(*(axis.values for axis in axes)):
        varied = subject
        for axis, value in zip(axes, values, strict=True):
            varied = axis.put(varied, value)
        told = (str(value) if isinstance(value, OwnPlayer) else value for value in values)
        yield {axis.name: value for axis, value in zip(axes, told, strict=True)}, varied


def _check_size(cases: int) -> None:
    if cases > MOST_CASES:
        raise UsageError(f"--vary makes {cases:,} cases, and the limit is {MOST_CASES:,}.")


def _axis(subject: Any, name: str, typed: object) -> Axis:
    if isinstance(subject, RollRequest):
        if name not in _BLANK.findall(subject.expression):
            raise UsageError(
                f'The expression has no {{{name}}} to vary. Try "{{n}}d6 >= 8" --vary n=1..4.'
            )
        return Axis(name, _values(name, typed), partial(_filled, name))
    if isinstance(subject, GameRequest):
        return _game_axis(name, typed)
    if isinstance(subject, Request):
        procedure = subject.procedure
    else:
        from nap_cli.rulings.chart_roll import TABLE as procedure
    facts, flag = leaves_of(procedure.facts), flag_for(slug(name.lstrip("-")))
    for path, field in facts.items():
        if flag_for(path) == flag:
            values = _values(name, _every(field) if typed is None else typed)
            return Axis(path, values, partial(_with_fact, procedure.facts, path))
    for choice in (choice.name for choice in procedure.choices):
        if flag_for(choice) == flag:
            return Axis(choice, _values(name, typed), partial(_chosen, choice))
    if flag == "--modifier":
        return Axis("modifier", _values(name, typed), _modified)
    if isinstance(subject, Request):
        return _number_axis(subject, name, typed)
    raise UsageError(f"--vary: no fact {quoted(name)}.{suggestion(name, [*facts, 'modifier'])}")


def _number_axis(request: Request, name: str, typed: object) -> Axis:
    """A rule's number: by its full path, or within the procedure's own rule or ruleset."""
    procedure, words = request.procedure, name.split(".")
    for start in ([], procedure.id.split("."), [procedure.ruleset]):
        try:
            number = HouseRule(*locate([*start, *words]), None, Origin("--vary"))
        except ValueError:
            continue
        return Axis(number.full_path, _values(name, typed), partial(_house_ruled, number))
    numbers = [".".join(path) for path, _ in leaves(rule(procedure.id).numbers) if path]
    hint = suggestion(name, [*leaves_of(procedure.facts), "modifier", *numbers])
    raise UsageError(f"--vary: {quoted(name)} is no fact of {procedure.id} or rule's number.{hint}")


def _game_axis(name: str, typed: object) -> Axis:
    """A house rule by its full path, a side's seat, or else a path of the game file."""
    with suppress(ValueError):
        number = HouseRule(*locate(name.split(".")), None, Origin("A varied value"))
        return Axis(number.full_path, _values(name, typed), partial(_house_ruled, number))
    if name.startswith("seat."):
        return Axis(name, _values(name, typed), partial(_seated, name.removeprefix("seat.")))
    return Axis(name, _values(name, typed), partial(_edited, name))


def _seated(side: str, request: GameRequest, seat: object) -> GameRequest:
    return request._replace(seats=[*request.seats, seating(side, seat)])


def _edited(path: str, request: GameRequest, value: object) -> GameRequest:
    return request._replace(edits=[*request.edits, (path, value)])


def _filled(name: str, roll: Any, value: object) -> Any:
    return roll._replace(expression=roll.expression.replace(f"{{{name}}}", str(value)))


def _with_fact(facts: type, path: str, asked: Any, value: object) -> Any:
    if isinstance(value, str) and "=" in value:  # one record, as its flag would take it
        value = dict(pair.strip().partition("=")[::2] for pair in value.split(","))
    return asked._replace(facts=flattened(facts, asked.facts) | {path: value})


def _chosen(choice: str, request: Request, answer: object) -> Request:
    return request._replace(choices={**request.choices, choice: [str(answer)]})


def _house_ruled(number: HouseRule, request: Any, value: object) -> Any:
    from nap_cli.gamefile.check import check_house_rules

    try:
        check_house_rules(PRINTED.overlaid([*request.house_rules, number._replace(value=value)]))
    except FileError as error:
        raise UsageError(str(error)) from None
    return request._replace(house_rules=[*request.house_rules, number._replace(value=value)])


def _modified(asked: Any, value: object) -> Any:
    return asked._replace(modifiers=[*asked.modifiers, str(value)])


def _every(field: Field) -> list[Any] | None:
    base = field.shape.base
    return (
        [False, True]
        if base is bool
        else [*get_args(base)]
        if get_origin(base) is Literal
        else None
    )


def _values(name: str, typed: object) -> list[Any]:
    if isinstance(typed, list | tuple | range):
        _check_size(len(typed))
        values = list(typed)
    else:
        text = "" if typed is None else str(typed)
        words = [word.strip() for word in text.split(";" if set(text) & set(";={[") else ",")]
        values = [value for word in words if word for value in _expanded(word)]
    if not values:
        raise UsageError(f"--vary {name} needs values, as in {name}=1..6 or {name}=a,b,c.")
    return list({repr(value): value for value in values}.values())


def range_in(word: str) -> range | None:
    """The numbers of 1..12 or 0..100:10, with both ends. None if it is no such thing."""
    if not (match := _RANGE.fullmatch(word.replace("−", "-"))):
        return None
    first, last, step = int(match[1]), int(match[2]), int(match[3] or 1)
    return range(first, last + 1, step) if first <= last else range(first, last - 1, -step)


def _expanded(word: str) -> Sequence[Any]:
    digits = word.replace("−", "-")
    if values := range_in(word):
        _check_size(len(values))
        return values
    if ".." in word:
        raise UsageError(f"--vary: write a range like 1..12 or 0..100:10, not {quoted(word)}.")
    if re.fullmatch(r"[+-]?(0|[1-9]\d{0,17})", digits):
        return [int(digits)]
    return [{"true": True, "false": False}.get(word.lower(), word)]
