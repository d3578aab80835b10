"""Changes to a nation's hand of cards."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.impulse.state import ImpulseGame, Nation
from nap_cli.games.impulse.turn_order import name
from nap_cli.records.annotations import EMPTY
from nap_cli.text.english import counted, titled


def with_power(game: ImpulseGame, nation: Nation, **fields: Any) -> ImpulseGame:
    """Change these fields of one nation."""
    return evolve(game, powers={**game.powers, nation: evolve(game.powers[nation], **fields)})


def discard(game: ImpulseGame, nation: Nation, card: str | None) -> ImpulseGame:
    """Move one card from the nation's hand to the top of the discards."""
    left = max(0, game.powers[nation].cards - 1)
    return evolve(with_power(game, nation, cards=left), top_discard=card)


def change_hands(
    game: ImpulseGame,
    referee: Referee,
    gains: Mapping[Nation, int],
    loses: Mapping[Nation, int] = EMPTY,
) -> ImpulseGame:
    """Add the cards that nations gain, and then take away those that they lose."""
    for nation, count in gains.items():
        held = _cards_of(game, nation) + count
        referee.say("{} gains {} and holds {}.", name(game, nation), counted(count, "card"), held)
        game = with_power(game, nation, cards=held)
    for nation, count in loses.items():
        who, held, cards = name(game, nation), _cards_of(game, nation), counted(count, "card")
        if count > held:
            referee.refuse(f"{who} cannot lose {cards}: it has {held}.")
        left = max(0, held - count)
        referee.say("{} loses {} and holds {}.", who, cards, left)
        game = with_power(game, nation, cards=left)
    return game


def _cards_of(game: ImpulseGame, nation: Nation) -> int:
    if nation not in game.powers:
        raise FactError(f"{titled(nation)} is not among this game's powers.")
    return game.powers[nation].cards
