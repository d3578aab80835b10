"""Checks the rough chance beside a campaign's attacks against trial battles.

    python benchmarks/rough_chance.py

The attacks are some of those that are listed in doctrine's games, two of each campaign.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from random import Random
from statistics import fmean

from games import CAMPAIGNS, start_of

from nap_cli.agents.seats import doctrine_order, machines_order
from nap_cli.analysis.combat_odds import rough_chances_of, trial_fights
from nap_cli.engine.decision import Option
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.play.runner import Runner
from nap_cli.render.play import prospects_of

ORDERS, ATTACKS, BATTLES = 300, 3, 60  # the attacks are of each word, from each game


def checked(name: str, seed: int) -> Iterator[tuple[float, float]]:
    """The estimate of each attack, and the share of its trial battles that it won."""
    position, random = start_of(name), Random(seed)
    runner = Runner(UntrackedDice(random.random), position.sides)
    position = position.settled(runner)
    attacks: dict[str, dict[float, Option]] = defaultdict(dict)
    for _ in range(ORDERS):
        if not (decision := position.decision):
            break
        for index, chance in rough_chances_of(position.rules, decision.options).items():
            attacks[prospects_of(chance)][chance] = decision.options[index]
        position = position.take(machines_order(position, doctrine_order, random), runner)
    for alike in attacks.values():
        for chance in random.sample(list(alike), min(ATTACKS, len(alike))):
            combat = alike[chance].odds
            assert combat
            fights = islice(trial_fights(position.rules, *combat()), BATTLES)
            if winners := [winner for winner, _ in fights if winner]:
                yield chance, winners.count("attacker") / len(winners)


def main() -> None:
    rows = defaultdict(list)
    for pair in sorted(one for name in CAMPAIGNS for seed in (1, 2) for one in checked(name, seed)):
        rows[prospects_of(pair[0])].append(pair)
    for word, pairs in rows.items():
        won, out = [share for _, share in pairs], fmean(abs(a - b) for a, b in pairs)
        print(
            f"{word:10} {len(pairs):3} attacks won {fmean(won):.0%}, from {min(won):.0%} to "
            f"{max(won):.0%}; the number is out by {out:.0%} on average"
        )


if __name__ == "__main__":
    main()
