"""An attacker's chance on land by doctrine's estimate, for a list that cannot wait for battles."""

from nap_cli.games.campaign.machine.estimate import battle, combined, host_of
from nap_cli.games.campaign.rules import meeting
from nap_cli.games.campaign.rules.pieces import Pieces
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.logistics import fort_for
from nap_cli.rulebook.rulebook import Rulebook


def rough_chance(game: Campaign, rules: Rulebook, where: str) -> float:
    """`where` is the battle's region, or a force in it. All who are there are taken to fight."""
    met = meeting.sides(game, where)
    attackers, defenders = (
        combined(host_of(game, rules[Pieces], game.forces[key]) for key in keys)
        for keys in (met.attackers, met.defenders)
    )
    defender = game.forces[met.defenders[0]]
    return battle(attackers, defenders, fort_for(game, defender.nation, defender.at or "")).wins
