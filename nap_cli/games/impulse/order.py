"""The order of nations, and whose impulse it is."""

from typing import ClassVar

from attrs import evolve, frozen

from nap_cli.games.common.state_updates import name_in
from nap_cli.games.impulse.state import NATIONS, Impulse, Nation, Track
from nap_cli.rulebook.rulebook import Rulebook


@frozen
class Rules:
    RULE: ClassVar[str] = "impulse.order"
    nations: tuple[Nation, ...]

    def __attrs_post_init__(self) -> None:
        if sorted(self.nations) != sorted(NATIONS):
            raise ValueError("the order must list each of the nine nations once.")


def in_order(game: Track, rules: Rulebook) -> list[Nation]:
    return [nation for nation in rules[Rules].nations if nation in game.powers]


def scheduled(game: Track, rules: Rulebook) -> Nation:
    return game.scheduled or in_order(game, rules)[0]


def active(game: Track, rules: Rulebook) -> Nation:
    return game.impulse.nation if game.impulse else scheduled(game, rules)


def advanced(game: Track, rules: Rulebook) -> Track:
    """The marker moved one nation on, which after the last begins a new round."""
    order = in_order(game, rules)
    laps, at = divmod(order.index(scheduled(game, rules)) + 1, len(order))
    return evolve(game, scheduled=order[at], round=game.round + laps, preempted_by=None)


def out_of_turn(game: Track, nation: Nation, rules: Rulebook) -> list[str]:
    if game.phase != "impulses":
        return ["The turn's impulses are over. After attrition, run nap impulse new-turn."]
    if nation != (due := active(game, rules)):
        return [f"The impulse belongs to {name(game, due)}, not {name(game, nation)}."]
    return []


def begun(game: Track, nation: Nation, rules: Rulebook) -> tuple[Track, Impulse]:
    """The nation's impulse, begun now if need be. The marker follows an umpire who forces one."""
    if game.impulse and game.impulse.nation == nation:
        return game, game.impulse
    if nation != scheduled(game, rules):
        game = evolve(game, scheduled=nation, preempted_by=None)
    impulse = Impulse(nation, final=game.holding_cards == [nation])
    return evolve(game, phase="impulses", impulse=impulse), impulse


def name(game: Track, nation: str) -> str:
    return name_in({str(key): power for key, power in game.powers.items()}, nation)
