"""A finished battle, written to the game: losses, promotions, generals and the retreat."""

from attrs import evolve

from nap_cli.engine.execute import perform
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.land.battle.saved_state import likeness
from nap_cli.games.campaign.land.battle.state import Army, Fight, Leader, Piece
from nap_cli.games.campaign.land.procedures.experience import with_veteran
from nap_cli.games.campaign.land.procedures.generals import with_general
from nap_cli.games.campaign.procedures import battle_size, retreat
from nap_cli.games.campaign.rules import awards
from nap_cli.games.campaign.rules.consequences import consequences_told
from nap_cli.games.campaign.rules.losses import napoleon_falls
from nap_cli.games.campaign.state.armies import with_losses
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.pieces import General
from nap_cli.games.common.state_updates import with_entry, with_fields
from nap_cli.rulebook.rulebook import Rulebook


def settled(game: Campaign, fight: Fight, referee: Referee) -> tuple[Campaign, str | None]:
    """The game after the battle, and the region that the loser went to."""
    battle, rules, went_to = game.battles[fight.key], referee.rules, None
    winner = fight.side(fight.winner or "attacker")
    loser = fight.foe(winner)
    nations = {
        army.role: [game.forces[key].nation for key in battle.forces_of(army.role)]
        for army in fight.armies
    }
    game = _with_army(game, loser, battle.forces_of(loser.role), rules)
    # A winner who lost his last unit in the pursuit must outlast the retreat that he caused.
    outlasts = winner.units_lost == len(winner.pieces)
    if not outlasts:
        game = _with_army(game, winner, battle.forces_of(winner.role), rules)
    if fight.winner and fight.key in game.battles:
        game = evolve(game, battles=with_fields(game.battles, fight.key, fight=None))
        names = battle_size.Names(fight.key)
        left, game = perform(referee, retreat.PROCEDURE, game, names, beaten=loser.role)
        went_to = left.to
        if left.result == "destroyed":
            _wipe_out(loser)
    if outlasts:
        game = _with_army(game, winner, battle.forces_of(winner.role), rules)
    for army, won in (winner, bool(fight.winner)), (loser, False):
        enemy, is_major = fight.foe(army), won and battle.size == "major"
        destroyed = enemy.units_lost + enemy.generals_lost
        game = awards.for_land_battle(game, nations[army.role], is_major, destroyed, referee)
    game = evolve(game, battles=with_entry(game.battles, fight.key, None))
    ended = napoleon_falls(game, rules) if fight.napoleon_fell else game
    return consequences_told(game, ended, rules, referee.warn), went_to


def _wipe_out(army: Army) -> None:
    for piece in army.pieces:
        piece.state, piece.promoted = "destroyed", False
    for general in army.generals:
        general.lost = True


def _with_army(game: Campaign, army: Army, keys: tuple[str, ...], rules: Rulebook) -> Campaign:
    for key in keys:
        pieces = [piece for piece in army.pieces if (piece.force or keys[0]) == key]
        leaders = [g for g in army.generals if (g.force or keys[0]) == key and not g.stopgap]
        listed = dict(enumerate(game.forces[key].generals or ()))
        fallen = []
        for leader in leaders:
            namesakes = [i for i, one in listed.items() if one.name == leader.name] or [
                i for i, one in listed.items() if _is_renamed(one, leader, leaders)
            ]
            if leader.replacement and not leader.lost:
                game = with_general(game, key, leader.command)
            elif leader.lost and not leader.replacement and namesakes:
                fallen.append(max(namesakes, key=lambda i: listed[i].command == leader.command))
                del listed[fallen[-1]]
        lost = [piece for piece in pieces if piece.state == "destroyed"]
        game = with_losses(game, key, _entries(game, key, lost, rules), fallen)
        for piece in pieces:
            if piece.promoted:
                game = with_veteran(game, key, _entries(game, key, [piece], rules)[0], piece.cv + 1)
    return game


def _is_renamed(general: General, leader: Leader, leaders: list[Leader]) -> bool:
    """Whether this is that leader, under a name that he was given during the battle."""
    is_new = all(general.name != other.name for other in leaders if not other.replacement)
    return is_new and general.command == leader.command


def _entries(game: Campaign, key: str, pieces: list[Piece], rules: Rulebook) -> list[int]:
    """The entry of the force that each of these units comes from."""
    entries: dict[object, list[int]] = {}
    for index, unit in enumerate(game.forces[key].units or ()):
        entries.setdefault(likeness(unit, rules), []).extend([index] * unit.count)
    return [entries[likeness(piece, rules)].pop() for piece in pieces]
