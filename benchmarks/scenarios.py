"""How the machine plays each shipped scenario, and what happens in it.

    python benchmarks/scenarios.py [--games N] [--only TEST,...] [--seed N] [--jobs N] [SCENARIO...]

Each line gives a figure, and in brackets what it is meant to be. A draw is shared.
"""

import argparse
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from games import CAMPAIGNS, SMALL, example, on_every_core, start_of

from nap_cli.agents.seats import agent_for
from nap_cli.agents.simple import Agent, doctrine_order, machines_order
from nap_cli.analysis.intervals import share_interval
from nap_cli.analysis.study.chronicle import NOBODY, Chronicle, GameOutcome, Scenario
from nap_cli.engine.decision import Decision, Option, order_text
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.play.protocol import Applied
from nap_cli.engine.play.runner import Rules, Runner
from nap_cli.games.campaign.state.diplomacy import side_of
from nap_cli.games.campaign.state.occupation import holder

PASSES = re.compile(r"pass|end\b.*|done|fight|recover|stay out|ready-made deployment")
PASSING = "passing"
SETTLED = 0.05  # an objective that changes hands in fewer games than this is as good as given


class Played(NamedTuple):
    outcome: GameOutcome
    steps: list[tuple[Applied, Any]]  # every order, with the state after it


class Figure(NamedTuple):
    """Something that doctrine's games are measured for: the share of them, or the mean."""

    label: str
    aim: str
    of: Callable[[Played], bool | float]


def battles_at(*places: str) -> Callable[[Played], bool]:
    return lambda game: any(game.outcome.battles_at[at] for at in places)


def infantry_in_ghent_at_once(game: Played) -> bool:
    return any(
        corps.side == "france" and corps.at == "ghent" and not corps.cavalry
        for applied, after in game.steps
        if applied.before.turn == 1
        for corps in after.corps.values()
    )


def events_played(game: Played) -> int:
    """The cards that leave a hand during a combat."""
    return sum(
        len(pile.hand) - len(after.cards[side].hand)
        for applied, after in game.steps
        if applied.rule == "corps.combat"
        for side, pile in applied.before.cards.items()
    )


def falls(place: str, by_turn: int = 999) -> Callable[[Played], bool]:
    return lambda game: 0 < game.outcome.taken[place] <= by_turn


def land_battles(game: Played) -> Iterator[tuple[Applied, Any]]:
    return (step for step in game.steps if step[0].rule == "land.battle")


def main_armies_fight(game: Played) -> bool:
    """Whether Napoleon and Archduke Charles are in one battle, of six units a side or more."""
    for applied, _ in land_battles(game):
        before, place = applied.before, start_of("danube-1809").play.battle_place(applied)
        forces = [force for force in before.forces.values() if force.at == place]
        generals = [general for force in forces for general in force.generals]
        units = Counter[str | None]()
        for force in forces:
            units[side_of(before, force.nation)] += force.size
        met = all(any(one.is_called(name) for one in generals) for name in ("Napoleon", "Charles"))
        if met and min(units.values()) >= 6:
            return True
    return False


def ottomans_in_a_russian_capital(game: Played) -> bool:
    return any(
        holder(after, at) == "ottomans"
        for _, after in game.steps
        for at in ("moscow", "st-petersburg")
    )


def lost_to(*rules: str) -> Callable[[Played], int]:
    """The units that the French side loses by these rules."""
    return lambda game: sum(
        after.play.inflicted.get("allies", 0) - applied.before.play.inflicted.get("allies", 0)
        for applied, after in game.steps
        if applied.rule in rules
    )


lost_to_attrition = lost_to("logistics.attrition")
lost_in_battle = lost_to("land.battle", "campaign.avoid-battle", "campaign.retreat")


def paid_at_auction(game: Played) -> int:
    auctions = (applied.outcome for applied, _ in game.steps if applied.rule == "cardless.auction")
    return sum(place.sols + place.politics for one in auctions if one for place in one.paid)


FIGURES: dict[str, list[Figure]] = {
    "waterloo-1815": [
        Figure("three battles or more", "90% or more", lambda game: game.outcome.battles >= 3),
        Figure("French infantry in Ghent on the first day", "never", infantry_in_ghent_at_once),
    ],
    "saale-1806": [
        Figure(
            "a battle from Gera and Kahla to Auerstedt",
            "70% or more",
            battles_at("gera", "kahla", "jena", "weimar", "auerstedt", "naumburg"),
        ),
        Figure("events played", "some", events_played),
    ],
    "italy-1796": [
        Figure(
            "Mantua changes hands in the first turn",
            "under 5%",
            lambda game: game.outcome.taken["mantua"] == 1,
        ),
    ],
    "danube-1809": [
        Figure("the main armies fight", "90% or more", main_armies_fight),
        Figure("Vienna falls", "30 to 70%", falls("vienna")),
        Figure("Paris falls", "under 5%", falls("paris")),
    ],
    "coalition-1805": [
        Figure("Vienna falls by the end of 1806", "40 to 80%", falls("vienna", by_turn=17)),
        Figure("a sea battle", "half or more", lambda game: game.outcome.sea_battles > 0),
        Figure("the Ottomans take a Russian capital", "under 5%", ottomans_in_a_russian_capital),
    ],
    "russia-1812": [
        Figure("Moscow falls", "half or more", falls("moscow")),
        Figure("French units lost to attrition", "more than in battle", lost_to_attrition),
        Figure("French units lost in battle", "fewer than to attrition", lost_in_battle),
    ],
    "cardless-1809": [
        Figure("land battles", "2 or more", lambda game: game.outcome.battles),
        Figure("paid at the auction", "something", paid_at_auction),
    ],
}


def passing_order(rules: Rules, view: Any, decision: Decision, random: Random) -> Sequence[Option]:
    """It passes whenever it may, and leaves to doctrine whatever it must decide."""
    passes = [one for one in decision.options if PASSES.fullmatch(one.text) and not one.is_step]
    return passes[-1:] or doctrine_order(rules, view, decision, random)


class Recorder(Runner):
    def __init__(self, seed: int, by_doctrine: Sequence[str]) -> None:
        super().__init__(UntrackedDice(Random(seed).random), by_doctrine)
        self.steps: list[tuple[Applied, Any]] = []

    def record(self, applied: Applied, after: Any) -> None:
        self.steps.append((applied, after))


def agent(player: str) -> Agent:
    return passing_order if player == PASSING else agent_for(player)


def play(name: str, seed: int, players: Mapping[str, str]) -> Played:
    """One game, with doctrine in every other seat."""
    start, thinking = start_of(name), Random(f"seats {seed}")
    agents = {side: agent(players.get(side, "doctrine")) for side in start.sides}
    asked = [side for side in players if players[side] in ("random", PASSING)]
    runner = Recorder(seed, [side for side in start.sides if side not in asked])
    position = last = start.settled(runner)
    while not position.result:
        last = position
        position = position.take(machines_order(position, agents[position.side], thinking), runner)
    chronicle = Chronicle(Scenario.of(example(name), start), start)
    for step in runner.steps:
        chronicle.note(*step)
    return Played(chronicle.close(position, start.play.turn(last.state)), runner.steps)


def measured(name: str, seed: int) -> tuple[GameOutcome, list[bool | float]]:
    game = play(name, seed, {})
    return game.outcome, [figure.of(game) for figure in FIGURES.get(name, ())]


def score(name: str, player: str, rival: str, number: int) -> float:
    """What one seat wins against rivals in all the others. It takes the sides in turn."""
    sides = start_of(name).sides
    seed, place = divmod(number, len(sides))
    winner = play(name, seed, dict.fromkeys(sides, rival) | {sides[place]: player}).outcome.winner
    return 1 / len(sides) if winner == NOBODY else float(winner == sides[place])


def opening(name: str, side: str, seed: int) -> tuple[str, ...]:
    """A side's orders in the first turn, sorted. Only its seat's own numbers differ by seed."""
    start, own, others, orders = start_of(name), Random(seed), Random(-1), []
    runner = Runner(UntrackedDice(Random(0).random), start.sides)
    position, agents = start.settled(runner), {one: agent("doctrine") for one in start.sides}
    while not position.result and start.play.turn(position.state) == 1:
        random = own if position.side == side else others
        options = machines_order(position, agents[position.side], random)
        orders += [order_text(options)] * (position.side == side)
        position = position.take(options, runner)
    return tuple(sorted(orders))


def share(wins: float, games: int) -> str:
    low, high = share_interval(round(wins), games)
    return f"{wins / games:.0%} ({low:.0%} to {high:.0%}) of {games}"


class Trial(NamedTuple):
    name: str
    seeds: range
    jobs: int | None

    def doctrine(self) -> Iterator[str]:
        start = start_of(self.name)
        games = on_every_core(partial(measured, self.name), self.seeds, self.jobs)
        outcomes = [outcome for outcome, _ in games]
        wins, count = Counter(one.winner for one in outcomes), len(games)
        decided = max(1, count - wins[NOBODY])
        shares = ", ".join(f"{side} {wins[side] / decided:.0%}" for side in start.sides)
        even = "35 to 65%" if len(start.sides) == 2 else "20 to 50%"
        yield f"won: {shares}; {wins[NOBODY] / count:.0%} of {count} drawn [{even}]"
        given = dict.fromkeys(start.sides, 0)
        for at, (points, side) in start.play.objectives_held(start.state).items():
            holder, ends = Counter(one.held[at] for one in outcomes).most_common(1)[0]
            taken = sum(one.taken[at] > 0 for one in outcomes) if side else count - ends
            if holder in given and taken < SETTLED * count:
                given[holder] += points
        points = ", ".join(f"{side} {points}" for side, points in given.items())
        yield f"points that hardly ever change hands: {points} [about equal]"
        for number, figure in enumerate(FIGURES.get(self.name, ())):
            values = [found[number] for _, found in games]
            mean = f"{fmean(values):.0%}" if type(values[0]) is bool else f"{fmean(values):.1f}"
            yield f"{figure.label}: {mean} [{figure.aim}]"

    def random(self) -> Iterator[str]:
        yield f"doctrine against random: {self._match('doctrine', 'random')} [90% or more]"

    def passing(self) -> Iterator[str]:
        yield f"a side that only passes: {self._match(PASSING, 'doctrine')} [5% at most]"

    def search(self) -> Iterator[str]:
        start = start_of(self.name)
        seat = f"search:{start.play.effort // 5}"
        aim = "60% or more" if len(start.sides) == 2 else "more than its share"
        yield f"search at a fifth against doctrine: {self._match(seat, 'doctrine')} [{aim}]"

    def openings(self) -> Iterator[str]:
        counts = (
            f"{side} {len({opening(self.name, side, seed) for seed in self.seeds[:10]})}"
            for side in start_of(self.name).sides
        )
        yield f"different first turns in ten: {', '.join(counts)} [3 or more]"

    def _match(self, player: str, rival: str) -> str:
        scores = on_every_core(partial(score, self.name, player, rival), self.seeds, self.jobs)
        sides, by_side = start_of(self.name).sides, dict[str, list[float]]()
        for number, won in zip(self.seeds, scores, strict=True):
            by_side.setdefault(sides[number % len(sides)], []).append(won)
        each = ", ".join(f"{side} {fmean(won):.0%}" for side, won in by_side.items())
        return f"{share(sum(scores), len(scores))}; as {each}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=SMALL + CAMPAIGNS)
    parser.add_argument("--games", type=int, default=120)
    parser.add_argument("--only", default="doctrine,random,passing,openings,search")
    parser.add_argument("--seed", type=int, default=0, help="the number of the first game")
    parser.add_argument("--jobs", type=int)
    asked = parser.parse_args()
    for name in asked.scenarios:
        trial = Trial(name, range(asked.seed, asked.seed + asked.games), asked.jobs)
        for test in asked.only.split(","):
            for line in getattr(trial, test)():
                print(f"{name:<16}{line}", flush=True)


if __name__ == "__main__":
    main()
