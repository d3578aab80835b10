"""A combat of 1806 between corps that have not met. One from afar is a moving attack."""

from attrs import evolve

from nap_cli.engine.order import Order, order
from nap_cli.engine.what_if import Attack
from nap_cli.errors import Refusal
from nap_cli.games.common.approach import with_troops
from nap_cli.games.common.state_updates import with_pieces
from nap_cli.games.corps.combat.stacks import everyone_at
from nap_cli.games.corps.state import Combat, CorpsGame
from nap_cli.text.english import titled


def staged(game: CorpsGame, attack: Attack) -> tuple[CorpsGame, Order] | None:
    known = all(key in game.pieces for key in attack.attackers)
    if not known or attack.procedure not in ("", "corps.combat", "corps.combat-cards"):
        return None
    side, area = game.pieces[attack.attackers[0]].nation, attack.place
    own = (key for key, corps in game.corps.items() if corps.nation == side)
    stack = with_troops(attack.attackers, game.pieces, own)
    moving = any(game.pieces[key].at != area for key in stack)
    game = with_pieces(game, stack, at=area)
    blocks = [key for key, block in game.blocks.items() if block.at == area]
    if not (enemies := (*everyone_at(game, area, game.enemy_of(side)), *blocks)):
        raise Refusal(f"{titled(side)} has no enemy at {game.place(area)}.")
    fighting = (*stack, *enemies)
    declared = Combat(area, side, fighting, moving=moving)
    game = evolve(game, combat=declared, deploying=(), rested=())
    return game, order(attack.procedure or "corps.combat", area)
