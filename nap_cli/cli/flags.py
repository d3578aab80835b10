"""A procedure's names, facts and choices as the flags of a typer command."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from inspect import Parameter, Signature, signature
from typing import Any, Literal, get_args, get_origin

import typer

from nap_cli.cli.command_line import command_line
from nap_cli.engine.names import by_flag
from nap_cli.engine.procedure import Procedure
from nap_cli.errors import FactError
from nap_cli.records.annotations import (
    Between,
    Field,
    flag_for,
    is_record,
    is_scalar,
    leaves_of,
    shape_of,
)
from nap_cli.records.dump import plain
from nap_cli.render.words import shown
from nap_cli.rulings.request import Request
from nap_cli.text.english import between_commas, quoted


def with_flags(procedure: Procedure[Any, Any], function: Callable[..., Any]) -> Callable[..., Any]:
    """`function` takes a Request and its own options; the result takes the procedure's too."""
    facts = {f"fact_{n}": item for n, item in enumerate(leaves_of(procedure.facts).items())}
    asked = [(field.key, field.help, "NAME") for field in by_flag(procedure)]
    asked += [
        (choice.name, choice.help, _choice_metavar(choice.among)) for choice in procedure.choices
    ]
    choices = {f"choice_{n}": item for n, item in enumerate(asked)}

    def command(names: list[str] | None, **options: Any) -> Any:
        typed = {
            path: from_flag(path, field, options.pop(key)) for key, (path, field) in facts.items()
        }
        answers = {name: options.pop(key) for key, (name, _, _) in choices.items()}
        for name in (choice.name for choice in procedure.choices if choice.repeats):
            answers[name] = between_commas(*answers[name] or ())
        request = Request(
            procedure,
            names=names or (),
            facts={path: value for path, value in typed.items() if value is not None},
            choices={name: words for name, words in answers.items() if words},
            command=command_line.get(),
        )
        return function(request, **options)

    names = typer.Argument(None, hidden=True)
    parameters = [_parameter("names", list[str] | None, names)]
    parameters += [_fact_parameter(key, path, field) for key, (path, field) in facts.items()]
    parameters += [
        _parameter(
            key, list[str] | None, typer.Option(None, flag_for(name), help=about, metavar=word)
        )
        for key, (name, about, word) in choices.items()
    ]
    own = list(signature(function).parameters.values())[1:]
    parameters += [parameter.replace(kind=Parameter.KEYWORD_ONLY) for parameter in own]
    command.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


def _choice_metavar(among: object) -> str:
    return metavar_of(among) if get_origin(shape_of(among).base) is Literal else "CHOICE"


def _parameter(name: str, annotation: object, default: object) -> Parameter:
    return Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def _fact_parameter(key: str, path: str, field: Field) -> Parameter:
    flag, base, about = flag_for(path), field.shape.base, field.help
    if not field.required and field.default:
        about += f" (default: {shown(plain(field.default))})"
    if base is bool:
        return _parameter(
            key, bool | None, typer.Option(None, f"{flag}/--no-{flag[2:]}", help=about)
        )
    repeats = get_origin(base) in (tuple, Mapping)
    option = typer.Option(None, flag, help=about, metavar=metavar_of(field.annotation))
    return _parameter(key, list[str] | None if repeats else str | None, option)


def metavar_of(annotation: object) -> str:
    shape = shape_of(annotation)
    base, limits = shape.base, shape.note(Between)
    if get_origin(base) is Literal:
        words = "|".join(map(str, get_args(base)))
        return words if len(words) < 40 else "WORD"
    if get_origin(base) is Mapping or is_record(base):
        return "KEY=VALUE,..."
    if get_origin(base) is tuple:
        return metavar_of(get_args(base)[0]).removesuffix(",...") + ",..."
    if base in (int, Fraction):
        return f"{limits.low}..{limits.high}" if limits and limits.high < 100 else "N"
    return str(base.__name__).upper() if is_scalar(base) else "TEXT"


def from_flag(path: str, field: Field, typed: Any) -> object:
    """A flag's text in the shape of its fact. Its meaning is checked later, as a batch's is."""
    base = field.shape.base
    if not isinstance(typed, list | tuple):
        return typed
    if not typed:
        return None
    if get_origin(base) is Mapping:
        return {key: value for text in typed for key, value in _pairs(path, text).items()}
    item = shape_of(get_args(base)[0]).base
    if is_record(item):
        described = hasattr(item, "expand")
        return [t if described and "=" not in t else _pairs(path, t) for t in typed if t.strip()]
    if is_scalar(item) or item is Fraction:  # these may hold a decimal comma
        return list(typed)
    return between_commas(*typed)


def _pairs(path: str, text: str) -> dict[str, str]:
    """`infantry=5,cavalry=1`. A key alone is true."""
    pairs: dict[str, str] = {}
    for part in filter(str.strip, text.split(",")):
        key, equals, value = (piece.strip() for piece in part.partition("="))
        if key.isdigit() and not equals and pairs:  # a decimal comma
            pairs[next(reversed(pairs))] += f",{key}"
        elif key in pairs:
            raise FactError(f"{flag_for(path)}: {quoted(text)} gives {key} twice.")
        else:
            pairs[key] = value if equals else "true"
    return pairs
