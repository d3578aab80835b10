"""A value of the game as the text of one cell, and back."""

import json
import re
from collections.abc import Mapping
from typing import Any, get_origin

from nap_cli.documents.emit import inline
from nap_cli.documents.read.parser import parse
from nap_cli.errors import FileError
from nap_cli.records.annotations import is_record, shape_of
from nap_cli.text.english import quoted

_TICKS = ("x", "✓", "✔", "wahr", "vrai", "ja", "oui")


def cell_for(value: Any) -> object:
    """From data as the file holds it. A list has semicolons, and a record is as in the file."""
    if isinstance(value, list) and value:
        if all(isinstance(one, int | float) for one in value):
            return "; ".join(map(repr, value))
        return "; ".join(map(_item_text, value))
    return inline(value) if isinstance(value, dict | list) else value


def _item_text(item: Any) -> str:
    if isinstance(item, dict) and "type" in item and item.keys() <= {"type", "count"}:
        return f"{item.get('count', '')} {item['type']}".strip()
    is_word = isinstance(item, str) and not re.search(r"""[;,{}\[\]"']|^\s|\s$|^$""", item)
    return (
        item
        if is_word
        else inline([item])[1:-1]
        if not isinstance(item, str)
        else json.dumps(item, ensure_ascii=False)
    )


def data_for(text: str, annotation: Any) -> object:
    """A cell's text in the shape of its key. Raises ValueError if it cannot be read."""
    base = shape_of(annotation).base
    if get_origin(base) is tuple:
        return _yaml(text) if re.fullmatch(r"\[[^;]*\]", text) else list(map(_item, _split(text)))
    if get_origin(base) is Mapping or is_record(base):
        return _yaml(text) if text.startswith("{") else _yaml_pairs(text)
    if base is int:
        return re.sub(r",00?$", "", text)
    return True if base is bool and text.lower() in _TICKS else text


def _split(text: str) -> list[str]:
    """At semicolons if it has any, and else at commas; but never inside brackets or quotes."""
    parts, depth = {";": [""], ",": [""]}, 0
    for token in re.findall(r""""(?:\\.|[^"\\])*"|(?<=[\s\[{])'(?:''|[^'])*'|.""", text, re.DOTALL):
        depth += (token in ("{", "[")) - (token in ("}", "]"))
        for separator, found in parts.items():
            if token in (separator, "\n") and not depth:
                found.append("")
            else:
                found[-1] += token
    return [part.strip() for part in parts[";" if parts[";"][1:] else ","] if part.strip()]


def _item(text: str) -> object:
    return _yaml(text) if text[0] in '{["' else text


def _yaml_pairs(text: str) -> object:
    """`france: 2; spain: 1`, or with equals signs."""
    pairs = [re.split(r"\s*[:=]\s*", part, maxsplit=1) for part in _split(text)]
    return (
        {pair[0]: _item(pair[1]) for pair in pairs} if all(p[1:] and p[1] for p in pairs) else text
    )


def _yaml(text: str) -> object:
    try:
        return parse(text, "the cell").data
    except FileError as error:
        raise ValueError(f"cannot read {quoted(text)}: {str(error).partition(': ')[2]}") from None
