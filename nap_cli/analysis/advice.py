"""The best few orders in a position, each with its chance of winning."""

from collections.abc import Iterator, Sequence
from math import fsum

from nap_cli.agents.search import MOST_EFFORT, Candidate, Search, can_look_ahead
from nap_cli.analysis.intervals import Z, change_interval, falling_fit, share_interval
from nap_cli.engine.decision import order_text
from nap_cli.engine.dice_source import seeded
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.protocol import UMPIRE
from nap_cli.errors import Refusal, UsageError
from nap_cli.gamefile.led import result_report
from nap_cli.records.dump import Json
from nap_cli.rulebook.usage_tracking import overrides_report, tracking_overrides
from nap_cli.text.english import listed

_SHOWN = 4
_FEWEST_GAMES = 5
_PATIENCE = 3  # a player who asks will wait longer than one whose opponent is thinking


def advice_for(
    position: Position,
    asking: str = UMPIRE,
    effort: int | None = None,
    seed: int | None = None,
    to_the_end: bool = False,
) -> Json:
    """The report of `nap advise`. It depends on the deciding side's view and the seed alone."""
    if effort is not None and not 1 <= effort <= MOST_EFFORT:
        raise UsageError(f"--effort must be from 1 to {MOST_EFFORT:,}, not {effort}.")
    position = position.without_draft().settled_without_dice()
    if position.result:
        return {"side": None, "advice": []} | result_report(position)
    if position.automatic:
        verdict = "The dice or cards come first, so there is no order to weigh. Run nap play."
        return {"side": None, "advice": [], "verdict": verdict, "result": None}
    name = position.side_name(position.seat)
    if asking not in (UMPIRE, position.seat):
        raise Refusal(f"{name} must decide now, so there is nothing to advise you on.")
    decision, view = position.first_step, position.deciders_view
    report: Json = {"side": decision.side, "seat": position.seat, "side_name": name}
    report["prompt"] = decision.prompt
    if not can_look_ahead(view):
        verdict = f"Doctrine would order: {decision.advice}."
        method = "Under fog nap cannot look ahead from the middle of a ruling."
        return report | {"advice": [], "verdict": verdict, "method": method, "result": None}
    effort = effort or position.play.advice_effort or _PATIENCE * position.play.effort
    with tracking_overrides() as used:
        search = Search(position.rules, view, decision, seeded(seed or 0), to_the_end)
        weighed = search.weigh(search.orders_to_advise(effort), effort, keep=_SHOWN - 1)
        weighed.sort(key=lambda candidate: -candidate.mean)
        ranked = _ranked(_played_out(search, weighed))
    rows = list(_rows(ranked))
    if is_guess := position.play.hides(view):  # more games would not mend a wrong guess
        rows = [row | {"low": None, "high": None} for row in rows]
    report |= {"advice": rows, "result": None, "estimated": search.has_estimated}
    report |= _verdict(ranked, weighed) | {"method": _method(len(ranked[0].values), is_guess)}
    return report | overrides_report(used)


def _played_out(search: Search, weighed: Sequence[Candidate]) -> list[Candidate]:
    """The same orders, each with the results of whole games. They take about as long as search."""
    played = [Candidate(candidate.options) for candidate in weighed]
    budget, games = search.orders_given, _FEWEST_GAMES
    while (number := len(played[0].values)) < games:
        for candidate in played:
            candidate.values.append(search.play_out(candidate, number))
        if number == 0:  # fixed now, so that how the games go cannot decide when they stop
            games = max(games, budget // (search.orders_given - budget))
    return played


def _ranked(played: Sequence[Candidate]) -> list[Candidate]:
    """In search's order, unless the whole games clearly say otherwise."""
    ranked: list[Candidate] = []
    for candidate in played:
        beaten = (at for at, other in enumerate(ranked) if _wins_more(candidate, other))
        ranked.insert(next(beaten, len(ranked)), candidate)
    return ranked


def _wins_more(one: Candidate, other: Candidate) -> bool:
    pairs = list(zip(one.values, other.values, strict=True))
    gained, lost = sum(a > b for a, b in pairs), sum(a < b for a, b in pairs)
    return change_interval(gained, lost, len(pairs))[0] > 0


def _rows(ranked: Sequence[Candidate]) -> Iterator[Json]:
    """An order that won a little more than one above it shares a figure with it.

    Search has ranked them on many more playouts, so the difference is likelier to be luck. Each
    interval is that of the order's own games.
    """
    chances = falling_fit([candidate.mean for candidate in ranked], [1] * len(ranked))
    for candidate, chance in zip(ranked, chances, strict=True):
        low, high = share_interval(fsum(candidate.values), len(candidate.values))
        yield {
            "order": order_text(candidate.options),
            "probability": chance,
            "low": min(low, chance),
            "high": max(high, chance),
            "playouts": len(candidate.values),
        }


def _verdict(ranked: Sequence[Candidate], weighed: Sequence[Candidate]) -> Json:
    searched = {order_text(candidate.options): candidate for candidate in weighed}
    best, *others = ranked
    first = order_text(best.options)

    def is_behind(other: Candidate) -> bool:
        lead, error = searched[first].lead_over(searched[order_text(other.options)])
        is_clear = lead > Z * error and len(searched[first].values) >= _FEWEST_GAMES
        return is_clear or _wins_more(best, other)

    level = [order_text(other.options) for other in others if not is_behind(other)]
    if not others:
        verdict = "There is no other order to weigh."
    elif level:
        verdict = f"nap cannot tell these apart: {listed([first, *level])}."
    else:
        verdict = f"With the same dice for each, nap prefers: {first}."
    return {"verdict": verdict, "cannot_tell_apart": [first, *level] if level else []}


def _method(games: int, is_guess: bool) -> str:
    if is_guess:
        return (
            f"Search ranks the orders. Doctrine then played each to the end {games:,} times, "
            "from guesses at what is hidden. The real chances depend on that, so nap gives none."
        )
    return (
        f"Search ranks the orders. Each chance is from {games:,} games played to the end by "
        "doctrine, with a draw shared and a 95% interval. More --effort narrows it."
    )
