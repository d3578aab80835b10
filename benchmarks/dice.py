"""Dice expressions against icepool (exact odds) and d20 (rolls): `python benchmarks/dice.py`.

The exit status is 1 if a target is missed or an answer differs.
"""

import random
import sys
from functools import partial

import d20
from timing import best_in_turns, in_fresh_process, per_call, report_limit, report_ratio

from nap_cli.dice.die import RandomThrower
from nap_cli.dice.parser import parse
from nap_cli.dice.roll import roll

NAP = """\
from nap_cli.dice.odds.distribution import distribution
from nap_cli.dice.odds.format import fraction_text
from nap_cli.dice.parser import parse
"""
ICEPOOL = "from fractions import Fraction\nfrom icepool import d"
NAP_ANSWER = "[(t, fraction_text(w, result.denominator)) for t, w in result.weights.items()]"
ICEPOOL_ANSWER = "[(t, str(Fraction(w, result.denominator()))) for t, w in result.items()]"
IN_ICEPOOL = {
    "100d6": "100 @ d(6)",
    "300d6": "300 @ d(6)",
    "50d10kh10": "d(10).highest(50, 10)",
    "100d20kh50": "d(20).highest(100, 50)",
}


def compare_odds(text: str) -> bool:
    ours, theirs = best_in_turns(
        partial(in_fresh_process, NAP, f"distribution(parse({text!r}))", NAP_ANSWER),
        partial(in_fresh_process, ICEPOOL, IN_ICEPOOL[text], ICEPOOL_ANSWER),
    )
    return report_ratio(f"odds {text}", ours, "icepool", theirs, target=20)


def time_a_thousand_dice() -> bool:
    with_fractions = f"(lambda result: {NAP_ANSWER})(distribution(parse('1000d6')))"
    return report_limit("odds 1000d6", in_fresh_process(NAP, with_fractions), limit=5)


def compare_rolls(text: str) -> bool:
    # Each side starts from the text, caches its parse, and records every die.
    thrower = RandomThrower(random.random)
    ours, theirs = best_in_turns(
        partial(per_call, lambda: roll(parse(text), thrower).total, 10_000),
        partial(per_call, lambda: d20.roll(text).total, 10_000),
    )
    return report_ratio(f"roll {text}", ours, "d20", theirs, target=1)


def main() -> int:
    met = [compare_odds(text) for text in IN_ICEPOOL]
    met.append(time_a_thousand_dice())
    met += [compare_rolls(text) for text in ("3d6", "4d6kh3+2")]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
