"""Fits the weights with which search estimates a campaign, where it stops a playout.

    python benchmarks/fit_campaign.py [GAMES]

It plays so many games of each short campaign, and a fifth as many of the long one. Now and then a
side follows one of the other plans that search would try. Paste what it prints into the `weights`
of `CampaignPlay`.
"""

import sys
from functools import partial
from itertools import islice
from random import Random

from games import on_every_core, start_of
from sklearn.linear_model import LogisticRegression

from nap_cli.agents.simple import Planner, doctrine_plan, machines_order
from nap_cli.engine.decision import Decision
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.play.protocol import Plan
from nap_cli.engine.play.runner import Rules, Runner
from nap_cli.games.campaign.state.game import Campaign

SHARES = {"danube-1809": 1, "russia-1812": 1, "coalition-1805": 0.2}
STRAYS = 0.25


def any_plan(rules: Rules, view: Campaign, decision: Decision, random: Random) -> Plan:
    if view.play.phase == "moves" and not view.play.pending and random.random() < STRAYS:
        plans = rules.play.plans(view, rules.book, decision, random)
        return random.choice(list(islice(plans, 5)))
    return doctrine_plan(rules, view, decision, random)


def samples(name: str, seed: int) -> list[tuple[list[float], bool]]:
    random, start = Random(seed), start_of(name)
    runner, play = Runner(UntrackedDice(random.random), start.sides), start.play
    agents = {side: Planner(any_plan) for side in start.sides}
    position, seen, roots = start.settled(runner), [], {}
    while position.result is None:
        state, now = position.state, position.state.play
        for key in [key for key, root in roots.items() if play.stops_playout(root, state, 0)]:
            del roots[key]
            seen.append(play.features(state, start.rules.book))
        if now.phase == "moves":
            roots.setdefault((now.turn, now.side), state)
        position = position.take(machines_order(position, agents[position.side], random), runner)
    winner = position.result.winner
    return [(features, winner == start.sides[0]) for features in seen if winner]


def main() -> None:
    count, rows = int(sys.argv[1]) if sys.argv[1:] else 400, []
    for name, share in SHARES.items():
        played = on_every_core(partial(samples, name), range(round(share * count)))
        rows += [row for game in played for row in game]
    features, wins = zip(*rows, strict=True)
    model = LogisticRegression(fit_intercept=False, max_iter=5000).fit(features, wins)
    weights = model.coef_[0]
    print(f"weights = ({', '.join(f'{weight:.3f}' for weight in weights)})")
    print(f"Right in {model.score(features, wins):.0%} of {len(rows)} positions")


if __name__ == "__main__":
    main()
