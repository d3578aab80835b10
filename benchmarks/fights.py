"""Exact odds of fights against icepool: `python benchmarks/fights.py`.

The exit status is 1 if a target is missed or an answer differs.
"""

import sys
from functools import partial

from timing import best_in_turns, duration, in_fresh_process, report_limit, report_ratio

NAP = """\
from nap_cli.games import procedure
from nap_cli.analysis.exact_odds import odds_of
from nap_cli.rulings.request import Request
sea_battle, combat = procedure("cardless.sea-battle"), procedure("corps.combat-cards")
def fleets(n):
    return Request(sea_battle, facts={"attacker.fleets": n, "defender.fleets": n})
def cards(n):
    stack = {"corps": [{"infantry": 6}] * (n // 2)}
    return Request(combat, facts={"attacker": stack, "defender": stack})
odds_of(fleets(0), None)  # reads the ruleset and rolls no dice
"""
NAP_ANSWER = (
    "sorted(((row['outcome']['attacker_left'], row['outcome']['defender_left']), row['p'])"
    " for row in result['odds'])"
)
# Like nap's rule, this states one round and leaves the rest to the library.
ICEPOOL = """\
from fractions import Fraction
import icepool
hit = icepool.d6 >= 5
def one_round(own, enemy):
    if not (own and enemy):
        return own, enemy
    return icepool.tupleize((own - enemy @ hit).clip(0), (enemy - own @ hit).clip(0))
def sea_battle(n):
    return icepool.Die([(n, n)]).map(one_round, star=True, repeat="inf")
"""
# The fastest icepool that we could write: the program merges states and solves empty rounds itself.
ICEPOOL_MEMOISED = """\
from fractions import Fraction
from functools import cache
import icepool
hit = icepool.coin(1, 3)
@cache
def sea_battle(own, enemy):
    if not (own and enemy):
        return icepool.Die([(own, enemy)])
    def after(dealt, taken):
        if not (dealt or taken):
            return icepool.Reroll
        return sea_battle(max(own - taken, 0), max(enemy - dealt, 0))
    return icepool.map(after, own @ hit, enemy @ hit).simplify()
"""
ICEPOOL_ANSWER = (
    "sorted((left, str(Fraction(w, result.denominator()))) for left, w in result.items())"
)


def compare_sea_battle() -> bool:
    ours, mapped, memoised = best_in_turns(
        partial(in_fresh_process, NAP, "odds_of(fleets(8), None)", NAP_ANSWER),
        partial(in_fresh_process, ICEPOOL, "sea_battle(8)", ICEPOOL_ANSWER),
        partial(in_fresh_process, ICEPOOL_MEMOISED, "sea_battle(8, 8)", ICEPOOL_ANSWER),
        turns=5,
    )
    return report_ratio("sea battle 8 v 8", ours, "icepool", mapped, target=20) & report_ratio(
        "  merged by hand", ours, "icepool", memoised, target=1
    )


def main() -> int:
    met = [
        compare_sea_battle(),
        report_limit("sea battle 30 v 30", in_fresh_process(NAP, "odds_of(fleets(30), None)"), 5),
    ]
    cards = in_fresh_process(NAP, "odds_of(cards(8), None, 'winner')")
    print(f"{'cards 8 v 8':<18} nap {duration(cards.seconds):>9}")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
