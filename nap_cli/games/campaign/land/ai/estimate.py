"""A quick guess at who will win a battle from where it stands."""

from math import exp, log

from nap_cli.games.campaign.land.ai.line import strength
from nap_cli.games.campaign.land.battle.state import Fight

_BY_STRENGTH = 5.0
_BY_COMMAND = 0.3
_LEAST_STRENGTH = 0.1


def attackers_chance(fight: Fight) -> float:
    """The chance that the side which moved in wins, with doctrine on both sides."""
    if fight.phase == "pursuit":
        return float(fight.turn == "attacker")
    own, enemy = fight.attacker, fight.defender
    ratio = max(strength(own.pieces), _LEAST_STRENGTH) / max(
        strength(enemy.pieces), _LEAST_STRENGTH
    )
    lead = _BY_STRENGTH * log(ratio) + _BY_COMMAND * (own.rating - enemy.rating)
    return 1 / (1 + exp(-lead))
