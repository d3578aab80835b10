"""A combat of 1815 between corps that have not met."""

from attrs import evolve

from nap_cli.engine.order import Order, order
from nap_cli.engine.what_if import Attack
from nap_cli.games.common.approach import marched_in, with_troops
from nap_cli.games.waterloo.state import WaterlooGame


def staged(game: WaterlooGame, attack: Attack) -> tuple[WaterlooGame, Order] | None:
    if attack.procedure not in ("", "waterloo.combat"):
        return None
    side = game.pieces[attack.attackers[0]].side
    own = (key for key, corps in game.corps.items() if corps.side == side)
    keys = with_troops(attack.attackers, game.pieces, own)
    game = evolve(marched_in(game, keys, attack.place, game.ways()), active=side, fought=())
    return game, order("waterloo.combat", attack.place)
