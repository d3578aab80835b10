"""A combat of 1796 between units that have not met."""

from attrs import evolve

from nap_cli.engine.order import Order, order
from nap_cli.engine.what_if import Attack
from nap_cli.games.common.approach import marched_in, with_troops
from nap_cli.games.italy.state import ItalyGame


def staged(game: ItalyGame, attack: Attack) -> tuple[ItalyGame, Order] | None:
    if attack.procedure not in ("", "italy.combat", "italy.bombard"):
        return None
    side = game.pieces[attack.attackers[0]].nation
    own = (key for key, unit in game.units.items() if unit.nation == side)
    keys = with_troops(attack.attackers, game.pieces, own)
    game = marched_in(game, keys, attack.place, game.roads())
    game = evolve(game, active=side, phase=game.phase and "combat", combats={})
    return game, order(attack.procedure or "italy.combat", attack.place)
