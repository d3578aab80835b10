"""The exact odds of a roll, a table or a procedure, as a report."""

import shlex
from collections.abc import Sequence
from time import process_time

from nap_cli.analysis.cases import Case, Finding, cases_of, study_report
from nap_cli.analysis.statistics import Spread
from nap_cli.analysis.vary import Vary
from nap_cli.dice.odds.cost import MAX_BYTES, MAX_SECONDS
from nap_cli.errors import Refusal, TooCostly
from nap_cli.gamefile.load import Game
from nap_cli.records.dump import Json
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.rulebook.usage_tracking import tracking_overrides
from nap_cli.rulings.request import Studied

# The options of a dry run that mean nothing to a simulation, and how many words each has.
_RULING_ONLY = dict.fromkeys(("-n", "--dry-run", "--why", "--auto", "--write", "--reroll"), 1)
_RULING_ONLY |= dict.fromkeys(("--dice", "--cards", "--note", "--label"), 2)

_TRIAL_SECONDS = 1.5  # after this long, the cases worked out so far foretell the rest
_ROW_SECONDS = 2e-5
_ROW_BYTES = 900
_GOLDEN_RATIO = 0.6180339887


def odds_of(
    subject: Studied,
    game: Game | None,
    by: str | None = None,
    vary: Vary = (),
    compare: Sequence[HouseRule] | None = None,
) -> Json:
    cases = cases_of(subject, game, by, vary, compare)
    try:
        return study_report(subject, cases, _findings(cases))
    except TooCostly as too_costly:
        raise TooCostly(f"{too_costly} {_instead(subject)}") from None


def _findings(cases: Sequence[Case]) -> list[Finding | Refusal]:
    """Cases are taken from all over a sweep, since its last are often much the dearest."""
    started, rows, size = process_time(), 0, 0
    found: dict[int, Finding | Refusal] = {}
    for at in sorted(range(len(cases)), key=lambda at: at * _GOLDEN_RATIO % 1):
        finding = found[at] = _worked_out(cases[at])
        for spread in finding.spreads if isinstance(finding, Finding) else ():
            rows += len(spread.outcomes)
            size += len(spread.outcomes) * (_ROW_BYTES + 2 * spread.whole.bit_length())
        if len(found) < len(cases):
            seconds = process_time() - started + rows * _ROW_SECONDS
            _check_cost(seconds, size, len(found), len(cases))
    return [found[at] for at in range(len(cases))]


def _check_cost(seconds: float, size: int, done: int, due: int) -> None:
    # Cases differ in size, so only a forecast well over a limit is believed.
    scale = max(1.0, due / done / 1.5) if seconds > _TRIAL_SECONDS and done > 3 else 1.0
    if seconds * scale > MAX_SECONDS or size * scale > MAX_BYTES:
        limit = "half a minute" if seconds * scale > MAX_SECONDS else "a gigabyte"
        raise TooCostly(f"Exact odds for all {due:,} cases would take more than about {limit}.")


def _worked_out(case: Case) -> Finding | Refusal:
    spreads = []
    for experiment in case.experiments:
        with tracking_overrides() as used:
            try:
                spreads.append(Spread.of(experiment, *experiment.ways(), sampled=False))
            except Refusal as refusal:
                return refusal
        experiment.marks |= used
    return Finding(spreads)


def _instead(subject: Studied) -> str:
    """The same command line, as a simulation."""
    if not subject.command or subject.command.startswith("nap batch"):
        return "Ask for a number of runs instead, as nap simulate does."
    words, kept = shlex.split(subject.command)[1:], []
    while words:
        name, equals, _ = words[0].partition("=")
        if name not in _RULING_ONLY:
            kept.append(words[0])
        del words[: 1 if equals else _RULING_ONLY.get(name, 1)]
    if verb := next((word for word in kept if word in ("odds", "roll")), None):
        kept.remove(verb)
    return f"Simulate it instead:\n  {shlex.join(['nap', 'simulate', *kept])}"
