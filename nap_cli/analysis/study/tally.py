"""Many games added up, field by field, so that more games take no more memory."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from nap_cli.analysis.study.chronicle import GameOutcome

# What is counted, then whatever narrows it down, such as ("held", "vienna").
Topic = tuple[Any, ...]


def numbers_of(outcome: GameOutcome) -> Iterator[tuple[str, int]]:
    """The fields that have a mean, by their dotted names."""
    yield "turns", outcome.turns
    yield from ((f"scores.{side}", score) for side, score in outcome.scores.items())
    yield from ((f"losses.{side}", lost) for side, lost in outcome.losses.items())
    yield "battles", outcome.battles
    yield "sea_battles", outcome.sea_battles


class Tally:
    """For each topic, how many games gave each value."""

    def __init__(self) -> None:
        self.games = 0
        self.counts: defaultdict[Topic, Counter[Any]] = defaultdict(Counter)

    def add(self, outcome: GameOutcome, scores: Mapping[int, Mapping[str, int]]) -> None:
        """`scores` are those at the end of each turn."""
        counts = self.counts
        self.games += 1
        counts["ending",][outcome.winner, outcome.reason] += 1
        for name, number in numbers_of(outcome):
            counts["number", name][number] += 1
        for at, battles in outcome.battles_at.items():
            if battles:
                counts["battles_at", at][battles] += 1
        for at, holder in outcome.held.items():
            counts["held", at][holder, outcome.winner] += 1
            counts["taken", at][outcome.taken[at]] += 1
        for turn, by_side in scores.items():
            for side, score in by_side.items():
                counts["final" if turn == outcome.turns else "score", turn, side][score] += 1

    def add_gains(self, outcome: GameOutcome, before: GameOutcome) -> None:
        """What a house rule changed between two games with one seed."""
        old = dict(numbers_of(before))
        for name, number in numbers_of(outcome):
            self.counts["gain", name][number - old.get(name, 0)] += 1

    def update(self, other: "Tally") -> None:
        self.games += other.games
        for topic, counts in other.counts.items():
            self.counts[topic].update(counts)

    def of(self, *topic: object) -> Counter[Any]:
        return self.counts.get(topic, Counter())

    def named(self, kind: str) -> dict[str, list[tuple[int, int]]]:
        """The values and counts of each topic of this kind, by its name."""
        topics = self.counts.items()
        return {topic[1]: sorted(counts.items()) for topic, counts in topics if topic[0] == kind}

    def wins(self) -> Counter[str]:
        wins = Counter[str]()
        for (winner, _), count in self.of("ending").items():
            wins[winner] += count
        return wins
