"""France's chance of winning from a position, roughly, so that a playout can stop short."""

from collections.abc import Mapping
from math import exp, sqrt

from nap_cli.games.waterloo.outlook import cards_by_location, distances
from nap_cli.games.waterloo.state import WaterlooGame

# Fitted by logistic regression to games of waterloo-1815 between doctrine and itself.
_WEIGHTS = (0.5, 0.2, 0.05, 0.3, 0.0, 0.0)


def features(game: WaterlooGame, lead: int, objectives: Mapping[str, int]) -> list[float]:
    """Each counts for France, and for less the more turns are left to undo it."""
    assert game.victory and game.play
    left = game.victory.last_turn - game.turn + (1 if game.active == "france" else 0.5)
    french, allied = cards_by_location(game, "france"), cards_by_location(game, "allies")
    steps, sway = distances(game), 0.0
    for goal, points in objectives.items():
        near = [
            sum(cards * 0.4 ** steps[at].get(goal, 99) for at, cards in side.items())
            for side in (french, allied)
        ]
        held = {"france": 1, "allies": -1, None: 0}[game.play.held.get(goal)]
        sway += points * ((near[0] - near[1]) / (sum(near) + 1) - held)
    cohesion = sum(
        (game.cohesion_of(corps) or 0) * (1 if corps.side == "france" else -1)
        for corps in game.corps.values()
    )
    cards, time = sum(french.values()) - sum(allied.values()), sqrt(max(left, 0.5))
    to_move = 1 if game.active == "france" else -1
    return [lead / time, cards / time, cohesion / time, sway / time, to_move / time, time]


def french_chance(game: WaterlooGame, lead: int, objectives: Mapping[str, int]) -> float:
    """`lead` is France's score less the Allies'."""
    terms = zip(_WEIGHTS, features(game, lead, objectives), strict=True)
    return 1 / (1 + exp(-max(-30, min(30, sum(weight * value for weight, value in terms)))))
