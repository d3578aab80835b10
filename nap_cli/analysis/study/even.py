"""Looks for the value at which a scenario is even, by a bisection that allows for luck."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from math import fsum, sqrt
from typing import NamedTuple

from nap_cli.analysis.intervals import Z, falling_fit, share_interval
from nap_cli.analysis.ledger import Account
from nap_cli.analysis.study.chronicle import NOBODY
from nap_cli.analysis.vary import MOST_CASES, axes_of, range_in
from nap_cli.errors import UsageError
from nap_cli.records.dump import Json
from nap_cli.rulings.request import GameRequest

_FIRST_TRIES = 5
_BATCHES = 20  # of the games that the search may play
FEWEST_GAMES = 3 * _FIRST_TRIES


class Trial(NamedTuple):
    """The games at one value. A draw is shared among the sides."""

    wins: Mapping[str, float]  # by side, the first side first
    games: int

    @property
    def share(self) -> float:
        return next(iter(self.wins.values())) / self.games

    @property
    def lead(self) -> float:
        """How far the first side is above an equal share."""
        return self.share - 1 / len(self.wins)

    @property
    def interval(self) -> tuple[float, float]:
        return share_interval(next(iter(self.wins.values())), self.games)

    @property
    def clear_sign(self) -> int:
        """1 if the first side clearly has more than an equal share, -1 if less, and else 0."""
        low, high = self.interval
        return (low > 1 / len(self.wins)) - (high < 1 / len(self.wins))

    def plus(self, other: "Trial", sign: int = 1) -> "Trial":
        wins = {side: won + sign * other.wins[side] for side, won in self.wins.items()}
        return Trial(wins, self.games + sign * other.games)


def trial_of(account: Account) -> Trial:
    """All the games of a case so far."""
    if account.refused:
        raise account.refused[1]
    wins = account.tallies[0].wins() if account.tallies else Counter[str]()
    sides = account.case.experiments[0].about["seats"]
    return Trial({side: wins[side] + wins[NOBODY] / len(sides) for side in sides}, wins.total())


def read_range(subject: GameRequest, typed: str) -> tuple[str, list[int]]:
    """The path and its values in rising order, from PATH=LOW..HIGH."""
    usage = "Write --even as PATH=LOW..HIGH with whole numbers, as in victory.start.france=0..12."
    path, _, text = (part.strip() for part in typed.partition("="))
    values = range_in(text)
    if not path or values is None or len(values) < 2:
        raise UsageError(usage)
    if len(values) > MOST_CASES:
        raise UsageError(
            f"--even has {len(values):,} values to choose from, and the limit is {MOST_CASES:,}. "
            f"Narrow the range, or give it a step, as in 0..100000:100."
        )
    [axis] = axes_of(subject, {path: values})
    return axis.name, sorted(values)


# Plays these runs at this value, and tells how they went.
Play = Callable[[int, range], Trial]


def find_even(path: str, values: Sequence[int], games: int, play: Play) -> Json:
    """Two thirds of the games search, and the rest measure the value found.

    No seed is used twice, or one run of luck would shift every value alike.
    """
    search_games, tried = games * 2 // 3, dict[int, Trial]()
    batch = max(2, search_games // _BATCHES)

    def played() -> int:
        return sum(trial.games for trial in tried.values())

    def try_out(value: int, runs: int) -> Trial:
        trial = play(value, range(played(), played() + runs))
        tried[value] = tried[value].plus(trial) if value in tried else trial
        return trial

    steps = range(_FIRST_TRIES)
    for value in sorted({values[n * (len(values) - 1) // steps[-1]] for n in steps}):
        try_out(value, batch)
    while played() + batch <= search_games and not _one_sided(tried):
        try_out(_next_value(values, tried), batch)
    if not _one_sided(tried):
        value = _best_value(tried)
        fresh = try_out(value, games - played())
    if _one_sided(tried):
        return _none_found(path, values, tried)
    low, high = fresh.interval
    found = {"path": path, "value": value, "probability": fresh.share, "low": low, "high": high}
    return found | {"games": fresh.games} | _doubts(values, tried, value, fresh)


def _one_sided(tried: Mapping[int, Trial]) -> bool:
    return {trial.clear_sign for trial in tried.values()} in ({1}, {-1})


def _fitted_leads(tried: Mapping[int, Trial]) -> dict[int, float]:
    """The leads, smoothed so that they only rise or only fall, whichever fits better."""
    values = sorted(tried)
    leads, weights = [tried[v].lead for v in values], [tried[v].games for v in values]
    fits = [falling_fit(leads, weights), falling_fit(leads[::-1], weights[::-1])[::-1]]

    def misfit(fit: Sequence[float]) -> float:
        return fsum(w * (a - b) ** 2 for a, b, w in zip(fit, leads, weights, strict=True))

    return dict(zip(values, min(fits, key=misfit), strict=True))


def _crossing(tried: Mapping[int, Trial]) -> tuple[int, int] | None:
    """The neighbours among the tried values between which the lead changes sides."""
    for leads in _fitted_leads(tried), {value: tried[value].lead for value in sorted(tried)}:
        for below, above in pairwise(leads):
            if leads[below] * leads[above] <= 0:
                return below, above
    return None


def _next_value(values: Sequence[int], tried: Mapping[int, Trial]) -> int:
    if (pair := _crossing(tried)) is None:
        doubtful = [value for value in sorted(tried) if not tried[value].clear_sign]
        return min(doubtful, key=lambda value: tried[value].games)
    between = [value for value in values if pair[0] < value < pair[1]]
    return between[len(between) // 2] if between else min(pair, key=lambda v: tried[v].games)


def _best_value(tried: Mapping[int, Trial]) -> int:
    return min(_crossing(tried) or sorted(tried), key=lambda value: abs(tried[value].lead))


def _none_found(path: str, values: Sequence[int], tried: Mapping[int, Trial]) -> Json:
    trials = list(tried.values())
    first, *others = trials[0].wins
    rival = max(others, key=lambda side: fsum(trial.wins[side] for trial in trials))
    side = first if trials[0].clear_sign > 0 else rival
    nothing = dict.fromkeys(("value", "probability", "low", "high"))
    verdict = f"No value from {values[0]} to {values[-1]} is even: {side} wins more throughout."
    return {"path": path} | nothing | {"favours": side, "verdict": verdict}


def _shows_an_effect(tried: Mapping[int, Trial]) -> bool:
    """Whether the shares have a trend, by Cochran and Armitage's test, or else scatter widely."""
    games = sum(trial.games for trial in tried.values())
    share = fsum(trial.share * trial.games for trial in tried.values()) / games
    middle = fsum(value * trial.games for value, trial in tried.items()) / games
    gaps = [(value - middle, trial.share - share, trial.games) for value, trial in tried.items()]
    variance, freedom = share * (1 - share), len(tried) - 1
    trend = fsum(across * up * runs for across, up, runs in gaps)
    if trend**2 > Z**2 * variance * fsum(across**2 * runs for across, _, runs in gaps):
        return True
    return fsum(up**2 * runs for _, up, runs in gaps) > variance * (freedom + 4 * sqrt(2 * freedom))


def _doubts(values: Sequence[int], tried: Mapping[int, Trial], value: int, fresh: Trial) -> Json:
    """The values that the games cannot rule out, and what to make of the one found."""
    clear = [one for one in sorted(tried) if tried[one].clear_sign and one != value]
    below = max((one for one in clear if one < value), default=values[0] - 1)
    above = min((one for one in clear if one > value), default=values[-1] + 1)
    first, *_ = plausible = [one for one in values if below < one < above]
    if is_noise := not _shows_an_effect(tried):
        verdict = (
            "The noise is larger than the effect: these games do not show that the value matters, "
            f"so {value} is only a guess. Try more --runs, a wider range or another path."
        )
    elif fresh.clear_sign:
        verdict = f"No value was found that is quite even. {value} came nearest."
    elif len(plausible) > 1:
        verdict = (
            f"It is about even at {value}, but these games cannot rule out any value from {first} "
            f"to {plausible[-1]}. More --runs would narrow that."
        )
    else:
        verdict = f"It is even at {value}, as nearly as these games can tell."
    return {"plausible": [first, plausible[-1]], "only_noise": is_noise, "verdict": verdict}
