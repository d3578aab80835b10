"""A battle between armies or fleets that have not met."""

from attrs import evolve

from nap_cli.engine.order import Order, order
from nap_cli.engine.what_if import Attack
from nap_cli.errors import Refusal
from nap_cli.games.cardless.state import CardlessGame, Declaration
from nap_cli.games.common.state_updates import name_in, with_pieces


def staged(game: CardlessGame, attack: Attack) -> tuple[CardlessGame, Order] | None:
    if attack.procedure not in ("", "cardless.battle", "cardless.sea-battle"):
        return None
    power, place = game.pieces[attack.attackers[0]].power, attack.place
    there = [game.pieces[attack.defender].power] if attack.defender else game.powers_in(place)
    if not (enemy := next((one for one in there if game.are_enemies(power, one)), None)):
        name, where = name_in(game.powers, power), name_in(game.provinces, place)
        raise Refusal(f"{name} has no enemy in {where}.")
    game = with_pieces(game, attack.attackers, at=place)
    usual = "cardless.sea-battle" if game.provinces[place].sea else "cardless.battle"
    declared = {place: Declaration(power, enemy)}
    return evolve(game, declared=declared), order(attack.procedure or usual, place)
