"""A tally of games as the `study` of a report: who wins, why, where and when."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from math import fsum, log

from nap_cli.analysis.statistics import Spread, Weighted
from nap_cli.analysis.study.chronicle import NOBODY, Scenario
from nap_cli.analysis.study.tally import Tally
from nap_cli.records.dump import Json

_BAND = {"low": 0.1, "median": 0.5, "high": 0.9}


def study_of(scenario: Scenario, tally: Tally) -> Json:
    games, wins = tally.games, tally.wins()
    winners = [*scenario.sides, *([NOBODY] if wins[NOBODY] else [])]
    endings = sorted(tally.of("ending").items(), key=lambda pair: (-pair[1], pair[0]))
    battles = [
        {"place": at, "name": scenario.places.get(at, at)} | _mean(counts, games)
        for at, counts in sorted(tally.named("battles_at").items())
    ]
    places = sorted(scenario.key_places, key=lambda at: -_information(tally.of("held", at)))
    return {
        "sides": dict(scenario.sides),
        "winners": [{"winner": side} | _chance(wins[side], games) for side in winners],
        "endings": [
            {"winner": winner, "reason": reason} | _chance(count, games)
            for (winner, reason), count in endings
        ],
        "means": means_of(tally),
        "battles_at": sorted(battles, key=lambda row: -row["mean"]),
        "places": [_place(scenario, tally, at) for at in places],
        "scores": list(_scores(scenario, tally)),
    }


def means_of(tally: Tally) -> dict[str, Json]:
    return {name: _mean(counts, tally.games) for name, counts in tally.named("number").items()}


def _chance(count: int, games: int) -> Json:
    return Spread((), games, sampled=True).chance(count)


def _mean(counts: Weighted, games: int) -> Json:
    """The games that are not counted had none."""
    others = games - sum(count for _, count in counts)
    return Spread([*counts, (0, others)] if others else counts, games, sampled=True).mean()


def _place(scenario: Scenario, tally: Tally, at: str) -> Json:
    games, pairs, wins = tally.games, tally.of("held", at), tally.wins()
    holders = Counter[str]()
    for (holder, _), count in sorted(pairs.items()):
        holders[holder] += count
    held = []
    for side, count in holders.most_common():
        held.append({"side": side} | _chance(count, games))
        if side != NOBODY:
            won, others = pairs[side, side], games - count
            held[-1]["wins_with"] = _chance(won, count)
            held[-1]["wins_without"] = _chance(wins[side] - won, others) if others else None
    turns = Counter({turn: count for turn, count in tally.of("taken", at).items() if turn})
    return {
        "place": at,
        "name": scenario.places[at],
        "points": scenario.points.get(at),
        "first_held_by": scenario.key_places[at],
        "held": held,
        "taken": _chance(turns.total(), games),
        "median_turn": _quantile(turns, 0.5) if turns else None,
    }


def _information(pairs: Counter[tuple[str, str]]) -> float:
    """How much the holder of a place tells of the winner: their mutual information."""
    holders, winners, games = Counter[str](), Counter[str](), pairs.total()
    for (holder, winner), count in pairs.items():
        holders[holder] += count
        winners[winner] += count
    return fsum(
        count * log(count * games / (holders[holder] * winners[winner]))
        for (holder, winner), count in pairs.items()
    )


def _scores(scenario: Scenario, tally: Tally) -> Iterator[Json]:
    """A game that has ended keeps its last score, or the band would show only the close games."""
    turns = sorted({topic[1] for topic in tally.counts if topic[0] in ("score", "final")})
    for side in scenario.sides:
        ended = Counter[int]()
        for turn in turns:
            ended += tally.of("final", turn, side)
            if scores := ended + tally.of("score", turn, side):
                band = {name: _quantile(scores, share) for name, share in _BAND.items()}
                yield {"side": side, "turn": turn} | band


def _quantile(counts: Counter[int], share: float) -> int:
    values, wanted = sorted(counts), share * counts.total()
    totals = zip(values, accumulate(counts[value] for value in values), strict=True)
    return next(value for value, total in totals if total >= wanted)
