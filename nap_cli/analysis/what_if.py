"""A combat between pieces that are not together yet, fought where the defender stands."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from nap_cli.engine.game_map import GameMap
from nap_cli.engine.order import Order
from nap_cli.engine.what_if import Attack
from nap_cli.errors import NapError, UsageError
from nap_cli.gamefile.change_words import words_of_ruleset
from nap_cli.gamefile.load import Game
from nap_cli.games import base_of, manifest
from nap_cli.rulings.order_of import order_of
from nap_cli.rulings.request import Request
from nap_cli.text.english import listed
from nap_cli.text.matching import find, key_like, named_in, words_of


class WhatIf(NamedTuple):
    state: Any
    order: Order
    sentence: str  # what is supposed


def what_if_asked(request: Request, game: Game | None) -> WhatIf | None:
    """The what-if that a procedure's names amount to. None if they need no supposing."""
    base = base_of(request.procedure.ruleset)
    state = game.states.get(base) if game and request.names[1:] else None
    if state is None or (game_map := _map_of(base, state)) is None:
        return None
    try:
        keys = [_meant(typed, base, state, game_map) for typed in request.names]
    except UsageError:
        if request.procedure.id in words_of_ruleset(base).battles and not _is_usual(request, state):
            raise
        return None
    if (attack := _attack(game_map, keys)) is None:
        return None
    are_there = all(game_map.counters[key].at == attack.place for key in attack.attackers)
    if are_there and _is_usual(request, state):
        return None
    return _staged(base, state, game_map, attack._replace(procedure=request.procedure.id))


def what_if_typed(base: str, state: Any, typed: str) -> WhatIf | None:
    """The what-if between the pieces and the place that a line names."""
    if (game_map := _map_of(base, state)) is None:
        return None
    names = {key: place.name for key, place in game_map.places.items()}
    names |= {key: one.name for key, one in game_map.counters.items()}
    nicknames = _nicknames(base, state)
    found = named_in(words_of(typed), {name: name for name in nicknames} | names)
    keys = list(dict.fromkeys(key if key in names else nicknames[key] for key in found))
    attack = _attack(game_map, keys)
    return attack and _staged(base, state, game_map, attack)


def _is_usual(request: Request, state: Any) -> bool:
    """Whether the names are those that the procedure's own command takes."""
    with suppress(NapError):
        return bool(order_of(request, state))
    return False


def _map_of(base: str, state: Any) -> GameMap | None:
    ruleset = manifest(base)
    return ruleset.map.value(state) if ruleset.what_if and ruleset.map else None


def _nicknames(base: str, state: Any) -> Mapping[str, str]:
    return play.value.nicknames(state) if (play := manifest(base).play) else {}


def _meant(typed: str, base: str, state: Any, game_map: GameMap) -> str:
    """A piece or a place, by its id, its name, its general or its first letters."""
    names = {key: one.name for key, one in game_map.counters.items()}
    places = dict.fromkeys([*game_map.places, *(one.at for one in game_map.counters.values())])
    if key := key_like(typed, [*names, *filter(None, places)]):
        return key
    with suppress(UsageError):
        return find(typed, names, "the pieces")
    if name := key_like(typed, nicknames := _nicknames(base, state)):
        return nicknames[name]
    names |= {key: one.name for key, one in game_map.places.items()}
    return find(typed, names, "the pieces and places in view")


def _attack(game_map: GameMap, keys: Sequence[str]) -> Attack | None:
    """The first piece's side attacks: the last enemy that is named, or else the last place."""
    counters = game_map.counters
    pieces = [key for key in keys if key in counters]
    places = [key for key in keys if key not in counters]
    if not pieces:
        return None
    attackers = tuple(key for key in pieces if counters[key].side == counters[pieces[0]].side)
    defender = next((key for key in reversed(pieces) if key not in attackers), None)
    place = counters[defender].at if defender else places[-1] if places else None
    return Attack(attackers, place, defender) if place else None


def _staged(base: str, state: Any, game_map: GameMap, attack: Attack) -> WhatIf | None:
    staging = manifest(base).what_if
    if not (staged := staging and staging.value(state, attack)):
        return None
    drawn = _map_of(base, staged[0]) or game_map
    moved = [one for key, one in drawn.counters.items() if one.at != game_map.counters[key].at]
    if not moved:
        return WhatIf(*staged, "This is a what-if.")
    place = str(moved[0].at)
    where = game_map.places[place].name if place in game_map.places else place
    names = listed(one.name for one in moved)
    return WhatIf(*staged, f"This is a what-if, with {names} brought to {where}.")
