"""What several procedures ask of the board, and do to it."""

from operator import attrgetter
from typing import Annotated, Any

from nap_cli.engine.procedure import Scene
from nap_cli.errors import Refusal
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.waterloo.state import Side, WaterlooGame, places, side_name
from nap_cli.records.annotations import Refers

LocationName = Annotated[str, Refers(among=places)]

_HAS_TRIED = attrgetter("tried_reinforcing")


def combats_due(game: WaterlooGame) -> list[str]:
    return sorted(game.contested().difference(game.fought))


def combats_have_begun(game: WaterlooGame) -> bool:
    """Whether a combat or a try to reinforce has ended the movement, if the game tracks that."""
    return bool(game.active and (game.fought or any(map(_HAS_TRIED, game.corps.values()))))


def known_attacker(game: WaterlooGame, place: str) -> Side | None:
    """The moving side, or else the one that has moved in."""
    came = {c.side for c in game.corps.values() if c.at == place and c.from_}
    return game.active or (came.pop() if len(came) == 1 else None)


def check_own(game: WaterlooGame, key: str) -> None:
    """A side that gives orders with --as gives them to its own pieces."""
    if game.view_of and game.view_of != game.pieces[key].side:
        raise Refusal(f"{name_in(game.pieces, key)} belongs to the other side.")


def check_active(scene: Scene[WaterlooGame, Any], side: Side, doing: str) -> None:
    if (active := scene.game.active) and active != side:
        scene.refuse(f"Only {side_name(active)} may {doing} now.")
