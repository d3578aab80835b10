"""Changes to what a nation holds."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.impulse.order import name
from nap_cli.games.impulse.state import Nation, Track
from nap_cli.text.english import counted, titled


def with_power(game: Track, nation: Nation, **fields: Any) -> Track:
    return evolve(game, powers={**game.powers, nation: evolve(game.powers[nation], **fields)})


def discarded(game: Track, nation: Nation, card: str | None) -> Track:
    """One card gone from the hand to the top of the discards."""
    left = max(0, game.powers[nation].cards - 1)
    return evolve(with_power(game, nation, cards=left), top_discard=card)


def dealt(game: Track, cards: Mapping[Nation, int], referee: Referee, lost: bool = False) -> Track:
    for nation, count in cards.items():
        if nation not in game.powers:
            raise FactError(f"{titled(nation)} is not among this game's powers.")
        own, held = name(game, nation), game.powers[nation].cards
        if lost and count > held:
            referee.refuse(f"{own} cannot lose {counted(count, 'card')}: it has {held}.")
        held = max(0, held - count) if lost else held + count
        verb = "loses" if lost else "gains"
        referee.say("{} {} {} and holds {}.", own, verb, counted(count, "card"), held)
        game = with_power(game, nation, cards=held)
    return game
