"""The exact odds of a roll, a table or a procedure, as a report."""

import shlex
from collections.abc import Sequence

from nap_cli.engine.house_rules import HouseRule
from nap_cli.engine.marks import noting_marks
from nap_cli.engine.plain import Json
from nap_cli.errors import Refusal, TooCostly
from nap_cli.umpire.figures import Spread
from nap_cli.umpire.games import Game
from nap_cli.umpire.studies import Case, Finding, cases_of, study_report
from nap_cli.umpire.sweeps import Vary
from nap_cli.umpire.trials import Subject

# The options of a dry run that a simulation does not take, and how many words each has.
_RULING_ONLY = dict.fromkeys(("-n", "--dry-run", "--why", "--auto", "--write", "--reroll"), 1)
_RULING_ONLY |= dict.fromkeys(("--dice", "--cards", "--note", "--label"), 2)


def odds_of(
    subject: Subject,
    game: Game | None,
    by: str | None = None,
    vary: Vary = (),
    compare: Sequence[HouseRule] | None = None,
) -> Json:
    cases = cases_of(subject, game, by, vary, compare)
    try:
        return study_report(subject, cases, [_worked_out(case) for case in cases])
    except TooCostly as too_costly:
        raise TooCostly(f"{too_costly} {_instead(subject)}") from None


def _worked_out(case: Case) -> Finding | Refusal:
    spreads = []
    for trial in case.trials:
        with noting_marks() as used:
            try:
                spreads.append(Spread.of(trial, *trial.ways(), sampled=False))
            except Refusal as refusal:
                return refusal
        trial.marks |= used
    return Finding(spreads)


def _instead(subject: Subject) -> str:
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
