"""What odds and simulations share: the cases that a question holds, and their report."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from nap_cli.analysis.experiment import (
    Experiment,
    RollExperiment,
    procedure_experiment,
    table_experiment,
)
from nap_cli.analysis.statistics import Spread, Weighted, differences, figures
from nap_cli.analysis.vary import Vary, axes_of, variations
from nap_cli.errors import Refusal, UsageError
from nap_cli.gamefile.in_force import is_clubs
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.side_view import seen_game
from nap_cli.records.dump import Json
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.rulebook.usage_tracking import UsedOverride, overrides_report
from nap_cli.rulings.request import GameRequest, Request, RollRequest, Studied

if TYPE_CHECKING:
    from nap_cli.analysis.study.tally import Tally


class Case(NamedTuple):
    values: Json  # of what is varied; empty if nothing is
    experiments: Sequence[Experiment]  # by the rules in force, and then by any compared with them
    house_rules: Sequence[str] = ()  # the paths of those that the request lays over the game's


class Finding(NamedTuple):
    spreads: Sequence[Spread]  # one for each experiment
    pairs: Weighted | None = None
    tallies: Sequence["Tally"] = ()  # of whole games, one for each experiment


def cases_of(
    subject: Studied,
    game: Game | None,
    by: str | None,
    vary: Vary,
    compare: Sequence[HouseRule] | None,
) -> list[Case]:
    subjects = [subject]
    if compare is not None:
        if not isinstance(subject, Request | GameRequest):
            raise UsageError("House rules change only procedures, so --compare needs one.")
        subjects.append(subject._replace(house_rules=[*subject.house_rules, *compare]))
    experiment_for, columns = _experiment_maker(subject, game, by)
    axes = axes_of(subject, vary, columns)
    return [
        Case(
            alike[0][0],
            [experiment_for(varied) for _, varied in alike],
            [own.full_path for own in getattr(alike[0][1], "house_rules", ())],
        )
        for alike in zip(*(variations(each, axes) for each in subjects), strict=True)
    ]


def _experiment_maker(
    subject: Studied, game: Game | None, by: str | None
) -> tuple[Callable[[Any], Experiment], Sequence[str]]:
    """From a varied request to its experiment; and, for a table, its columns."""
    if isinstance(subject, Request):
        if game:
            game = seen_game(game, subject.side)
        return lambda request: procedure_experiment(request, game, by), ()
    if isinstance(subject, GameRequest):
        from nap_cli.analysis.game_experiment import game_experiment

        return lambda request: game_experiment(request, game, by), ()
    if isinstance(subject, RollRequest):
        return lambda roll: RollExperiment(roll.expression, by), ()
    from nap_cli.rulings.chart_roll import find_chart

    name, chart = find_chart(subject, game)
    return lambda request: table_experiment(request, name, chart, by), chart.columns


def study_report(
    subject: Studied, cases: Sequence[Case], findings: Sequence[Finding | Refusal]
) -> Json:
    """In a sweep the rules may refuse some cases, but not all."""
    found = [(c, f) for c, f in zip(cases, findings, strict=True) if isinstance(f, Finding)]
    if not found:
        raise next(finding for finding in findings if isinstance(finding, Refusal))
    spreads = [spread for _, finding in found for spread in finding.spreads]
    all_figures = figures(cases[0].experiments[0].about, spreads)
    if isinstance(subject, GameRequest):
        from nap_cli.analysis.game_experiment import add_studies

        experiments = [experiment for case, _ in found for experiment in case.experiments]
        add_studies(all_figures, experiments, [t for _, finding in found for t in finding.tallies])
    figured = iter(all_figures)
    rows = []
    for case, finding in zip(cases, findings, strict=True):
        if isinstance(finding, Refusal):
            rows.append({"values": case.values, "refused": str(finding), "odds": []})
            continue
        row = next(figured)
        if finding.spreads[0].sampled:
            row["runs"] = finding.spreads[0].whole
        if case.experiments[1:]:
            other = next(figured)
            gains = finding.tallies[1].named("gain") if finding.tallies else {}
            row["compare"] = other | differences(row, other, finding.pairs, gains)
        rows.append({"values": case.values} | row if case.values else row)
    exact = not spreads[0].sampled and not any("remainder" in row for row in rows)
    report: Json = _head(subject, cases) | {"exact": exact}
    if "by" in report:
        report["warnings"] += [
            f"--by {name} has no value in any outcome. Check its spelling."
            for name in _always_empty(report["by"], spreads)
        ]
    if cases[0].values:
        return report | {"vary": list(cases[0].values), "sweep": rows}
    return report | rows[0]


def _always_empty(by: str, spreads: Sequence[Spread]) -> list[str]:
    """The fields of `--by` that name a key, such as a unit's id, which no outcome has."""
    names = [name.strip() for name in by.split(",")]
    outcomes = [outcome for spread in spreads for outcome, _ in spread.outcomes]
    rows = [list(outcome.values()) if names[1:] else [outcome] for outcome in outcomes]
    return [
        name
        for name, column in zip(names, zip(*rows, strict=True), strict=False)
        if "." in name and all(value is None for value in column)
    ]


def _head(subject: Studied, cases: Sequence[Case]) -> Json:
    head, varied = dict(cases[0].experiments[0].about), cases[0].values
    if isinstance(subject, RollRequest):
        return head | {"expression": subject.expression, "title": subject.expression}
    experiments = [experiment for case in cases for experiment in case.experiments]
    if isinstance(subject, GameRequest):
        from nap_cli.analysis.game_experiment import shared_title

        head["title"] = shared_title(experiments)
    head["warnings"] = list(
        dict.fromkeys(w for experiment in experiments for w in experiment.about["warnings"])
    )
    if overruled := {reason for experiment in experiments for reason in experiment.overruled}:
        head["overruled"] = sorted(overruled)
    head["given"] = [path for path in head["given"] if path not in varied]
    if "what_if" in head:
        head["what_if"] = [fact for fact in head["what_if"] if fact["fact"] not in varied]
    read, own = _marks(experiments), _marks(case.experiments[0] for case in cases)
    head |= overrides_report(
        mark
        for mark in read
        if mark.kind == "stand_ins" or (mark in own and mark.path not in varied)
    )
    head["warnings"] += [
        f"{name} was never read, so it changes nothing here."
        for name in varied
        if name in cases[0].house_rules and name not in {mark.path for mark in read}
    ]
    if cases[0].experiments[1:]:
        compared = overrides_report(
            mark for mark in read if mark not in own and mark.path not in varied
        )
        head["compared_rules"] = compared["house_rules"]
        # A club's own pages are read whole, and leave no marks.
        if not head["compared_rules"] and not is_clubs(head.get("procedure", "")):
            head["warnings"].append("None of the compared house rules was read here.")
    return head


def _marks(experiments: Iterable[Experiment]) -> dict[UsedOverride, None]:
    """In an order that does not depend on which run read them first."""
    return dict.fromkeys(sorted({mark for experiment in experiments for mark in experiment.marks}))
