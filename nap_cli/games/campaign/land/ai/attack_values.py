"""What an attack is likely to do, from the exact odds of the attack rule itself."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Generic, TypeVar

from attrs import frozen

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.referee.exact_odds import OddsReferee
from nap_cli.games.campaign.land.attack_facts import Attacker, Facts, Target
from nap_cli.games.campaign.land.boards.base import AsAttacker, AsTarget
from nap_cli.games.campaign.land.procedures import attack
from nap_cli.games.campaign.land.terms import BoardName
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.rulebook.usage_tracking import tracking_overrides

K = TypeVar("K")
V = TypeVar("V")


# Doctrine's own judgement, as shares of a unit's worth.
_HARM = {"steady": 0.0, "disordered": 0.3, "routed": 0.75, "destroyed": 1.0}
_STILL_TO_ACT = 1.25  # harm to such a unit also spoils its attack
_FORCED_INTO_SQUARE = 0.25
_OWN_DISORDER = 0.22
# Command shifts all of a side's attacks alike, so they are weighed as between equal commanders.
_USUAL_COMMAND = 6
_MOST_TABLES = 8
_NO_INPUTS = PlayerInputs(auto=True)


def worth(cv: int) -> float:
    return 1 + cv / 3


def odds_of(facts: Facts, rules: Rulebook) -> dict[attack.Outcome, Fraction]:
    referee = OddsReferee(rules, _NO_INPUTS)
    return referee.odds(partial(referee.resolve, attack.ATTACK, facts))


def expected_gain(facts: Facts, rules: Rulebook) -> float:
    """The harm to expect for the target, less that for the attacker."""
    attacker, target = facts.attacker, facts.target
    already = _HARM["disordered"] * target.disordered
    referee = OddsReferee(rules, _NO_INPUTS)
    ways = referee.ways(referee.resolve, attack.ATTACK, facts)
    gain, whole = 0.0, sum(ways.values())
    for outcome, count in ways.items():
        harm = _HARM[outcome.target] - already
        if outcome.square and not target.in_square and outcome.target in ("steady", "disordered"):
            harm += _FORCED_INTO_SQUARE
        harm *= 1 if target.tired else _STILL_TO_ACT
        shaken = outcome.attacker == "disordered" and not attacker.disordered
        cost = _OWN_DISORDER * worth(attacker.cv) * shaken
        gain += count / whole * (harm * worth(target.cv) - cost)
    return gain


class Memo(dict[K, V], Generic[K, V]):
    """A cache whose hits cost no call."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self.work_out = work_out

    def __missing__(self, key: K) -> V:
        self[key] = self.work_out(key)
        return self[key]


@frozen(eq=False)
class Stance:
    """An attacker and its line of fire. There is one of each, so that it is quick to look up."""

    attacker: AsAttacker
    range: int
    overhead: bool


STANCES: Memo[tuple[AsAttacker, int, bool], Stance] = Memo(lambda key: Stance(*key))

Gains = Memo[AsTarget, Memo[Stance, float]]

_tables: dict[tuple[object, ...], Gains] = {}


def gains(rules: Rulebook, board: BoardName) -> Gains:
    """`expected_gain` by target and then by attacker, kept for every battle under these rules."""

    def gain(key: AsTarget, stance: Stance) -> float:
        attacker = Attacker(*stance.attacker, _USUAL_COMMAND)
        target = Target(*key, _USUAL_COMMAND)
        facts = Facts(board, stance.range, stance.overhead, attacker, target)
        with (
            tracking_overrides()
        ):  # a report names the numbers that were used, not those considered
            return expected_gain(facts, rules)

    key = board, tuple((own.full_path, repr(own.value)) for own in rules.house_rules)
    if key not in _tables:
        if len(_tables) == _MOST_TABLES:
            _tables.clear()
        _tables[key] = Memo(lambda target: Memo(partial(gain, target)))
    return _tables[key]
