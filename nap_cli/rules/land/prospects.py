"""What an attack is likely to do, from the exact odds of the attack rule itself."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Generic, TypeVar

from nap_cli.engine.choices import Orders
from nap_cli.engine.marks import noting_marks
from nap_cli.engine.odds import OddsReferee
from nap_cli.engine.rulebook import Rulebook
from nap_cli.rules.land import attack
from nap_cli.rules.land.boards import AsAttacker, AsTarget
from nap_cli.rules.land.terms import BoardName

K = TypeVar("K")
V = TypeVar("V")

# An attacker, its range, and whether it fires overhead.
Stance = tuple[AsAttacker, int, bool]

# Doctrine's own judgement, as shares of a unit's worth.
_HARM = {"steady": 0.0, "disordered": 0.3, "routed": 0.75, "destroyed": 1.0}
_FORCED_INTO_SQUARE = 0.25
_OWN_DISORDER = 0.22
_MOST_TABLES = 32


def worth(cv: int) -> float:
    return 1 + cv / 3


def odds_of(facts: attack.Facts, rules: Rulebook) -> dict[attack.Outcome, Fraction]:
    referee = OddsReferee(rules, Orders())
    return referee.odds(partial(attack.resolve, facts, rules[attack.Rules], referee))


def expected_gain(facts: attack.Facts, rules: Rulebook) -> float:
    """The harm to expect for the target, less that for the attacker."""
    attacker, target = facts.attacker, facts.target
    already = _HARM["disordered"] * target.disordered
    gain = 0.0
    for outcome, chance in odds_of(facts, rules).items():
        harm = _HARM[outcome.target] - already
        if outcome.square and not target.in_square and outcome.target in ("steady", "disordered"):
            harm += _FORCED_INTO_SQUARE
        shaken = outcome.attacker == "disordered" and not attacker.disordered
        cost = _OWN_DISORDER * worth(attacker.cv) * shaken
        gain += float(chance) * (harm * worth(target.cv) - cost)
    return gain


class Memo(dict[K, V], Generic[K, V]):
    """A cache whose hits cost no call."""

    def __init__(self, work_out: Callable[[K], V]) -> None:
        self.work_out = work_out

    def __missing__(self, key: K) -> V:
        self[key] = self.work_out(key)
        return self[key]


Gains = Memo[Stance, Memo[AsTarget, float]]

_tables: dict[tuple[object, ...], Gains] = {}


def gains(rules: Rulebook, board: BoardName, command: int, enemy_command: int) -> Gains:
    """`expected_gain` by attacker and then by target, kept for every battle under these rules."""

    def gain(stance: Stance, key: AsTarget) -> float:
        attacker = attack.Attacker(*stance[0], command)
        facts = attack.Facts(board, *stance[1:], attacker, attack.Target(*key, enemy_command))
        with noting_marks():  # a report names the numbers that were used, not those considered
            return expected_gain(facts, rules)

    in_force = tuple((own.full_path, repr(own.value)) for own in rules.house_rules)
    key = in_force, board, command, enemy_command
    if key not in _tables:
        if len(_tables) == _MOST_TABLES:
            _tables.clear()
        _tables[key] = Memo(lambda stance: Memo(partial(gain, stance)))
    return _tables[key]
