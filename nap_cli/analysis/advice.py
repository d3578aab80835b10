"""The best few orders in a position, each with its chance of winning."""

from collections.abc import Sequence

from nap_cli.agents.search import MOST_EFFORT, Candidate, Search, can_look_ahead
from nap_cli.analysis.intervals import Z, mean_interval, share_interval
from nap_cli.engine.decision import order_text
from nap_cli.engine.dice_source import seeded
from nap_cli.engine.play.position import Position
from nap_cli.errors import Refusal, UsageError
from nap_cli.gamefile.led import result_report
from nap_cli.records.dump import Json
from nap_cli.rulebook.usage_tracking import overrides_report, tracking_overrides
from nap_cli.text.english import listed

_SHOWN = 4
_PATIENCE = 3  # a player who asks will wait longer than one whose opponent is thinking


def advice_for(
    position: Position,
    asking: str | None = None,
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
    name = position.side_name(position.side)
    if asking not in (None, position.side):
        raise Refusal(f"{name} must decide now, so there is nothing to advise you on.")
    decision, view = position.first_step, position.deciders_view
    report: Json = {"side": decision.side, "side_name": name, "prompt": decision.prompt}
    if not can_look_ahead(view):
        verdict = f"Doctrine would order: {decision.advice}."
        method = "Under fog nap cannot look ahead from the middle of a ruling."
        return report | {"advice": [], "verdict": verdict, "method": method, "result": None}
    effort = effort or _PATIENCE * position.play.effort
    with tracking_overrides() as used:
        search = Search(position.rules, view, decision, seeded(seed or 0), to_the_end)
        weighed = search.weigh(search.candidates(effort, fill=True), effort, keep=_SHOWN - 1)
    weighed.sort(key=lambda candidate: -candidate.mean)
    report |= {
        "advice": list(map(_row, weighed)),
        "result": None,
        "estimated": search.has_estimated,
    }
    return (
        report | _verdict(weighed) | {"method": _method(search, weighed)} | overrides_report(used)
    )


def _row(candidate: Candidate) -> Json:
    values, mean = candidate.values, candidate.mean
    low, high = mean_interval([(value, 1) for value in values], mean)
    if low is None or high is None or set(values) <= {0, 1}:
        low, high = share_interval(round(sum(values)), len(values))
    return {
        "order": order_text(candidate.options),
        "probability": mean,
        "low": max(0.0, min(low, mean)),
        "high": min(1.0, max(high, mean)),
        "playouts": len(values),
    }


def _verdict(weighed: Sequence[Candidate]) -> Json:
    best, *others = weighed
    leads = [(other, *best.lead_over(other)) for other in others]
    level = [other for other, lead, error in leads if lead <= Z * error or len(other.values) < 5]
    texts = [order_text(candidate.options) for candidate in (best, *level)]
    if not others:
        verdict = "There is no other order to weigh."
    elif level:
        verdict = f"nap cannot tell these apart: {listed(texts)}."
    else:
        verdict = f"The best, with the same dice for each, is: {texts[0]}."
    return {"verdict": verdict, "cannot_tell_apart": texts if level else []}


def _method(search: Search, weighed: Sequence[Candidate]) -> str:
    runs = len(weighed[0].values)
    if search.has_estimated:
        return (
            f"Each had {runs:,} playouts, cut short by a rough estimate whose own error the 95% "
            "intervals leave out. --to-the-end plays them out."
        )
    return f"Each had {runs:,} playouts to the end. A draw is shared, and intervals are 95%."
