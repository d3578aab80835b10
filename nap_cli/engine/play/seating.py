"""Which seats of a led game are human, and so whom a command speaks to."""

from nap_cli.engine.play.position import Position
from nap_cli.engine.play.protocol import PUBLIC, UMPIRE


def human_seats(position: Position) -> list[str]:
    return [side for side in position.sides if side not in position.state.play.seats]


def default_viewer(position: Position, *, deciding: bool) -> str:
    """Who may be told secrets by a command that does not say who gives it."""
    humans = human_seats(position)
    if position.result or not humans:
        return UMPIRE
    if len(humans) == 1:
        return humans[0]
    if deciding and not (next_up := position.settled_without_dice()).result:
        return next_up.side if next_up.side in humans else PUBLIC
    return PUBLIC
