"""The order of nations, and whose impulse it is."""

from typing import ClassVar

from attrs import evolve, frozen

from nap_cli.games.common.state_updates import name_in
from nap_cli.games.impulse.state import NATIONS, Impulse, ImpulseGame, Nation
from nap_cli.rulebook.rulebook import Rulebook


@frozen
class Rules:
    RULE: ClassVar[str] = "impulse.order"
    nations: tuple[Nation, ...]

    def __attrs_post_init__(self) -> None:
        if sorted(self.nations) != sorted(NATIONS):
            raise ValueError("the order must list each of the nine nations once.")


def in_order(game: ImpulseGame, rules: Rulebook) -> list[Nation]:
    """The nations of this game, in the order of the track."""
    return [nation for nation in rules[Rules].nations if nation in game.powers]


def scheduled(game: ImpulseGame, rules: Rulebook) -> Nation:
    """The nation under the marker."""
    return game.scheduled or in_order(game, rules)[0]


def active(game: ImpulseGame, rules: Rulebook) -> Nation:
    """The nation whose impulse is under way, or else the scheduled one."""
    return game.impulse.nation if game.impulse else scheduled(game, rules)


def advance_marker(game: ImpulseGame, rules: Rulebook) -> ImpulseGame:
    """Move the marker to the next nation. After the last, a new round begins."""
    order = in_order(game, rules)
    laps, at = divmod(order.index(scheduled(game, rules)) + 1, len(order))
    return evolve(game, scheduled=order[at], round=game.round + laps, preempted_by=None)


def out_of_turn(game: ImpulseGame, nation: Nation, rules: Rulebook) -> list[str]:
    """The reasons why this nation may not act now, if any."""
    if game.phase != "impulses":
        return ["The turn's impulses are over. After attrition, run nap impulse new-turn."]
    if nation != (due := active(game, rules)):
        return [f"The impulse belongs to {name(game, due)}, not {name(game, nation)}."]
    return []


def begin_impulse(
    game: ImpulseGame, nation: Nation, rules: Rulebook
) -> tuple[ImpulseGame, Impulse]:
    """Begin the nation's impulse, unless it has begun. A forced one moves the marker too."""
    if game.impulse and game.impulse.nation == nation:
        return game, game.impulse
    if nation != scheduled(game, rules):
        game = evolve(game, scheduled=nation, preempted_by=None)
    impulse = Impulse(nation, final=game.holding_cards == [nation])
    return evolve(game, phase="impulses", impulse=impulse), impulse


def name(game: ImpulseGame, nation: str) -> str:
    """The nation's name, as the players wrote it."""
    return name_in({str(key): power for key, power in game.powers.items()}, nation)
