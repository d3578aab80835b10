"""From a place as a player typed it to its id."""

from collections.abc import Mapping

from nap_cli.errors import UsageError
from nap_cli.text.matching import find, slug


def place_named(typed: str, known: Mapping[str, str], is_mapped: bool) -> str:
    """`known` is {id: name}. A game with no map takes any name, in the spelling already used."""
    if is_mapped:
        return find(typed, known, "the places on the map")
    if not slug(typed):
        raise UsageError("The name of a place cannot be empty.")
    return next((key for key in known if slug(key) == slug(typed)), slug(typed))
