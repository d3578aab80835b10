"""Weighted outcomes as a report's figures: chances, means, and what a house rule changes."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from nap_cli.analysis.experiment import Experiment, Ways
from nap_cli.analysis.group_by import field_of, flat, in_order, is_number
from nap_cli.analysis.intervals import change_interval, mean_interval, share_interval
from nap_cli.dice.odds.format import fraction_text
from nap_cli.records.dump import Json

Weighted = Sequence[tuple[Any, int]]


class Spread(NamedTuple):
    outcomes: Weighted
    whole: int
    sampled: bool

    @classmethod
    def of(cls, experiment: Experiment, ways: Ways, whole: int, sampled: bool) -> "Spread":
        outcomes = [(experiment.outcome(key), weight) for key, weight in sorted(ways.items())]
        return cls(sorted(outcomes, key=lambda pair: experiment.rank(pair[0])), whole, sampled)

    def by(self, field: str | None, keeps_order: bool = False) -> "Spread":
        if field is None:
            return self
        merged = _merged((field_of(outcome, field), weight) for outcome, weight in self.outcomes)
        ordered = merged if keeps_order else sorted(merged, key=lambda pair: in_order(pair[0]))
        return self._replace(outcomes=ordered)

    def rows(self) -> list[Json]:
        return [{"outcome": outcome} | self.chance(weight) for outcome, weight in self.outcomes]

    def chance(self, weight: int) -> Json:
        if not self.sampled:
            return {"p": fraction_text(weight, self.whole), "probability": weight / self.whole}
        low, high = share_interval(weight, self.whole)
        return {"probability": weight / self.whole, "low": low, "high": high, "count": weight}

    def mean(self) -> Json:
        """Empty unless every outcome is a number that a float can hold."""
        if not all(is_number(value) and abs(value) < 1e100 for value, _ in self.outcomes):
            return {}
        total = sum((v if type(v) is int else Fraction(v)) * weight for v, weight in self.outcomes)
        mean = float(total / sum(weight for _, weight in self.outcomes))
        if not self.sampled:
            return {"mean": mean}
        low, high = mean_interval(self.outcomes, mean)
        return {"mean": mean, "mean_low": low, "mean_high": high}

    def columns(self) -> dict[str, "Spread"]:
        """The spread of each single value in the outcomes. A list is not one."""
        found: dict[str, Counter[Any]] = {}
        for outcome, weight in self.outcomes:
            for name, value in flat(outcome):
                if not isinstance(value, list):
                    if name not in found:
                        found[name] = Counter()
                    found[name][value] += weight
        listed = sum(weight for _, weight in self.outcomes)
        for counts in found.values():
            if absent := listed - counts.total():
                counts[None] += absent
        return {
            name: self._replace(outcomes=sorted(counts.items(), key=lambda pair: in_order(pair[0])))
            for name, counts in found.items()
        }


def _merged(weighted: Iterable[tuple[Any, int]]) -> Weighted:
    merged: dict[Any, tuple[Any, int]] = {}
    for value, weight in weighted:
        key = _hashable(value)
        merged[key] = value, merged.get(key, (value, 0))[1] + weight
    return list(merged.values())


def _hashable(value: Any) -> Any:
    return (json.dumps(value),) if isinstance(value, dict | list) else value


def figures(about: Json, spreads: Sequence[Spread]) -> list[Json]:
    """The figures of each. They are about the same fields, so that they can be set side by side."""
    found: list[Json] = [{"odds": spread.rows()} | spread.mean() for spread in spreads]
    for figure, spread in zip(found, spreads, strict=True):
        if left := spread.whole - sum(weight for _, weight in spread.outcomes):
            figure["remainder"] = spread.chance(left)
    if "headline" not in about:
        return found
    columns = [spread.columns() for spread in spreads]
    seen: dict[str, set[Any]] = {}
    for named in columns:
        for name, column in named.items():
            seen.setdefault(name, set()).update(value for value, _ in column.outcomes)
    varying = [name for name, values in seen.items() if len(values) > 1]
    shown = [about["headline"]] if about["headline"] else varying or list(seen)
    for figure, spread, named in zip(found, spreads, columns, strict=True):
        figure["marginals"] = {name: spread.by(name, "table" in about).rows() for name in shown}
        numeric = (name for name in dict.fromkeys([*shown, *varying]) if name in named)
        figure["means"] = {name: mean for name in numeric if (mean := named[name].mean())}
    return found


def differences(
    before: Json, after: Json, pairs: Weighted | None, gains: Mapping[str, Weighted]
) -> Json:
    """What changes between two sets of figures. `pairs` are outcomes of runs with the same seed.

    `gains` are the changes between such runs in any fields that those outcomes leave out.
    """
    chances = []
    for field in before.get("marginals", [None]):
        sides = [side["marginals"][field] if field else side["odds"] for side in (before, after)]
        old, new = ({_hashable(row["outcome"]): row for row in rows} for rows in sides)
        moved = _moved(pairs or (), field)
        for key, row in sorted((old | new).items(), key=lambda pair: in_order(pair[1]["outcome"])):
            ends = (side[key]["probability"] if key in side else 0.0 for side in (old, new))
            chances.append({"field": field, "outcome": row["outcome"]} | _change(*ends))
            if pairs:
                runs = sum(count for _, count in pairs)
                low, high = change_interval(moved[key, 1], moved[key, 0], runs)
                chances[-1] |= {"low": low, "high": high}
    means = []
    old, new = (side.get("means") or {None: side} for side in (before, after))
    for field in (name for name in old if "mean" in old[name] and "mean" in new.get(name, ())):
        means.append({"field": field} | _change(old[field]["mean"], new[field]["mean"]))
        if pairs:
            paired = gains.get(field) or [
                (field_of(b, field) - field_of(a, field), count) for (a, b), count in pairs
            ]
            means[-1]["low"], means[-1]["high"] = mean_interval(paired, means[-1]["change"])
    return {"differences": chances, "mean_differences": means}


def _change(old: float, new: float) -> Json:
    return {"from": old, "to": new, "change": new - old}


def _moved(pairs: Weighted, field: str | None) -> Counter[tuple[Any, int]]:
    """How often each value was there only before (0), or only after (1)."""
    moved: Counter[tuple[Any, int]] = Counter()
    for pair, count in pairs:
        old, new = (_hashable(field_of(outcome, field)) for outcome in pair)
        if old != new:
            moved.update({(old, 0): count, (new, 1): count})
    return moved
