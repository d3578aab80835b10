"""A value for a path of the game, from the text that a player typed."""

import re
from collections.abc import Sequence
from typing import Any, get_origin

from nap_cli.documents.read.parser import Document, parse
from nap_cli.documents.read.scalars import spelt
from nap_cli.errors import FactError, FileError
from nap_cli.gamefile import paths
from nap_cli.records.annotations import shape_of
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.text.english import between_commas, quoted


def with_path_set(
    document: Document, path: str, value: object, overlay: Sequence[HouseRule]
) -> tuple[object, str]:
    """The file's data with a path set, and a line that says so. None removes the path.

    The value is plain data, or text as it would be typed in the file.
    """
    place = paths.locate(document, path, overlay)
    data = _as_data(value, place) if isinstance(value, str) else value
    if place.is_new_id and not isinstance(data, dict):
        raise paths.missing(place)
    verb = "Removed" if data is None else "Set"
    return paths.with_value(place.data, place.keys, data), f"{verb} {place}"


def _as_data(text: str, place: paths.Place) -> object:
    base = shape_of(place.annotation).base
    if text.strip() in ("null", "~"):
        return None
    if base is str or (base is Any and place.keys[0] != "house_rules" and text[:1] not in "[{"):
        return own_value(text) if base is Any else text
    if get_origin(base) is tuple and text[:1] not in "[{":
        return between_commas(text)
    try:
        return _as_typed(parse(text, "the value").data) if text.strip() else text
    except FileError as error:
        if base is Any:
            return text
        raise FactError(f"Cannot read {quoted(text)}: {str(error).partition(': ')[2]}") from None


def _as_typed(data: object) -> object:
    """Holds each number to its spelling, so that the id 1.1 can replace the id 1.10."""
    if isinstance(data, dict):
        return {key: _as_typed(item) for key, item in data.items()}
    if isinstance(data, list):
        return list(map(_as_typed, data))
    if isinstance(data, int | float) and not isinstance(data, bool):
        return spelt(data, str(data))
    return data


def own_value(text: str) -> object:
    """For a key of the players' own: a number if that loses nothing, as it would of 007."""
    return int(text) if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text) else text
