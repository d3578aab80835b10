"""The report of a ruling or an order, and the runner that writes one for each."""

from collections.abc import Collection, Iterable
from enum import Enum, auto
from typing import Annotated, Any, NamedTuple, TypedDict

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.decision import Advance, Decision
from nap_cli.engine.dice_source import DiceSource
from nap_cli.engine.facts import ResolvedFacts
from nap_cli.engine.order import Order
from nap_cli.engine.play.protocol import Applied
from nap_cli.engine.play.runner import Given, Rules, Runner
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.referee.reporting import ExplainingReferee
from nap_cli.gamefile.change_words import state_in_words, words_of_ruleset
from nap_cli.gamefile.load import parts_of
from nap_cli.records.annotations import IF_SET, leaves_of, per_type
from nap_cli.records.diff import changes
from nap_cli.records.dump import Json, plain
from nap_cli.rulebook.catalog import rule
from nap_cli.rulebook.rulebook import PRINTED, Rulebook
from nap_cli.rulebook.usage_tracking import UsedOverride, in_use, overrides_report
from nap_cli.rulings.context import RulingInProgress


class Seen(Enum):
    """Who may see a field of a report under fog. One with no such mark is the umpire's alone."""

    BY_ALL = auto()
    BY_PART = auto()  # each part of the list by all, or by those in its own `seen_by`
    BY_GIVER = auto()  # by the side that gave the order
    FROM_VIEW = auto()  # worked out again from what the viewer knows


class Report(TypedDict, total=False):
    """One ruling or order. It is plain data, so the journal and `--json` hold it as it is."""

    procedure: Annotated[str, Seen.BY_ALL]
    title: Annotated[str, Seen.BY_ALL]
    seen_by: list[str | None]  # where the whole of it is a secret
    names: Json
    facts: Json
    given: list[str]
    assumed: list[str]
    what_if: list[Json]
    steps: Annotated[list[Json], Seen.BY_PART]
    dice: Annotated[list[Json], Seen.BY_PART]
    cards: Annotated[list[Json], Seen.BY_PART]
    choices: Annotated[list[Json], Seen.BY_PART]
    not_applied: Annotated[list[Json], Seen.BY_PART]
    outcome: Annotated[Json | None, Seen.FROM_VIEW]
    changes: Annotated[list[Json], Seen.FROM_VIEW]
    in_words: Annotated[list[str], Seen.FROM_VIEW]
    in_words_for: dict[str, list[str]]  # by viewer, since the journal has no state in between
    stand_ins: Annotated[list[dict[str, str]], Seen.FROM_VIEW]
    house_rules: Annotated[list[dict[str, str]], Seen.FROM_VIEW]
    warnings: Annotated[list[str], Seen.FROM_VIEW]
    overruled: Annotated[list[str], Seen.FROM_VIEW]
    # Where the players lead.
    waiting: Json
    saved: Annotated[bool, Seen.BY_ALL]
    dry_run: Annotated[bool, Seen.BY_ALL]
    undone_dice: Annotated[Json, Seen.BY_ALL]
    # Where nap leads. The first three are None for what the rules do by themselves.
    order: Annotated[str | None, Seen.BY_GIVER]
    given_by: Annotated[str | None, Seen.BY_ALL]
    seat: Annotated[str | None, Seen.BY_ALL]
    turn: Annotated[str, Seen.BY_ALL]
    waits: Annotated[bool, Seen.BY_ALL]


class Ruling(NamedTuple):
    """A report, and the states between which it was made."""

    report: Report
    before: Any
    after: Any


_BY_THE_RULES: Report = {"order": None, "given_by": None, "seat": None}


class ReportingRunner(Runner):
    """Keeps a `Ruling` for each order. Run it inside `tracking_overrides`."""

    def __init__(
        self,
        base: str,
        in_progress: RulingInProgress,
        players: PlayerInputs,
        by_doctrine: Collection[str] = (),
        *,
        why: bool = False,
        brief: bool = False,
    ) -> None:
        super().__init__(in_progress.dice, by_doctrine, players)
        self.base, self.in_progress, self.why, self.brief = base, in_progress, why, brief
        self.rulings: list[Ruling] = []
        self.resolved: ResolvedFacts | None = None  # of the latest order to begin
        self._leads, self._origin = True, _BY_THE_RULES

    def next_is(self, text: str, seat: str, player: str) -> None:
        """Say who gives the next order. The rulings that follow it are the rules' own."""
        self._origin = {"order": text, "given_by": seat, "seat": player}
        in_use.get({}).clear()  # what was read to list or choose the order is no part of it

    def run(self, rules: Rules, state: Any, given: Given) -> Any:
        self._leads, self._order = rules.play.leads, given.order
        # The facts are always gathered afresh, since the report tells what that reads and warns of.
        return super().run(rules, state, given._replace(resolved=None) if given.resolved else given)

    def referee(self, resolved: ResolvedFacts, dice: DiceSource) -> Referee:
        self.resolved = resolved
        if self.brief:
            return Referee(resolved.rules, dice, resolved.inputs)
        referee = ExplainingReferee(resolved.rules, dice, resolved.inputs, self.why)
        self.in_progress.referee = referee
        return referee

    def record(self, applied: Applied, after: Any) -> None:
        order, used, origin = applied.order, in_use.get({}), self._origin
        self._origin = _BY_THE_RULES
        report: Report
        if isinstance(order, Advance):
            if not order.sentence:
                return
            report = _of_advance(order, applied.side, used)
        elif self.brief:
            report = {"outcome": plain(applied.outcome)}
            if used:
                report.update(_marks(used))
        else:
            report = self.unfinished()
            report["outcome"] = plain(applied.outcome)
            if self._leads:
                report["waits"] = bool(after.play.pending)
        if after is not applied.before and not self.brief:
            parts = list(parts_of(self.base, applied.before, after))
            found = (change for _, old, new in parts for change in changes(old, new))
            report["changes"] = without_bookkeeping(found)
            if self._leads or report["changes"]:
                led = applied.rule if self._leads else ""
                report["in_words"] = [line for part in parts for line in state_in_words(*part, led)]
        if self._leads:
            report.update(origin)
            report.setdefault("names", {})
            report.setdefault("in_words", [])
            report["turn"] = words_of_ruleset(self.base).turn(applied.before)
            self.in_progress.referee = None
        self.rulings.append(Ruling(report, applied.before, after))
        used.clear()

    def unfinished(self) -> Report:
        """The report of the order under way, as far as it has got."""
        referee, resolved = self.in_progress.referee, self.resolved
        assert referee and resolved
        report = _of_procedure(self._order, resolved, referee, in_use.get({}))
        if self._leads:
            report.update(self._origin)
        elif referee.paused:
            report["waiting"] = _waiting(referee.paused)
        return report


def about(procedure: str, resolved: ResolvedFacts, used: Iterable[UsedOverride]) -> Report:
    """The fields that rulings, odds and simulations share."""
    stated, marks = resolved.stated, overrides_report(used)
    report: Report = {
        "procedure": procedure,
        "facts": plain(resolved.facts),
        "given": list(resolved.given),
        "assumed": [path for path in _always_reported(type(resolved.facts)) if path not in stated],
        "stand_ins": marks["stand_ins"],
        "house_rules": marks["house_rules"],
        "warnings": list(resolved.warnings),
    }
    if resolved.scene and resolved.scene.names:
        report["names"] = plain(resolved.scene.names)
    if resolved.contradictions:
        report["what_if"] = list(resolved.contradictions)
    return report


def without_bookkeeping(found: Iterable[Json]) -> list[Json]:
    """These changes, less those to nap's own record of the order of play."""
    return [change for change in found if change["path"].partition(".")[0] != "play"]


def with_why(report: Json, unused: list[Json], book: Rulebook = PRINTED) -> Json:
    """With the text of each rule that the ruling cites, and the modifiers that did not apply."""
    cited = dict.fromkeys([report["procedure"], *(step["rule"] for step in report["steps"])])
    rules = [book.rule(rule_id) for rule_id in cited]
    texts = [{"rule": r.id, "text": r.text.strip(), "rulings": list(r.rulings)} for r in rules]
    return report | {"rules": texts, "not_applied": unused}


def summary(report: Json) -> str:
    """The log's line for a ruling: its title, and the last thing that it said in the open."""
    said = [s["label"] for s in report["steps"] if s["kind"] == "note" and "detail" not in s]
    return ": ".join([report["title"], *said[-1:]])


def _marks(used: Iterable[UsedOverride]) -> Report:
    marks = overrides_report(used)
    return {"stand_ins": marks["stand_ins"], "house_rules": marks["house_rules"]}


@per_type
def _always_reported(facts: type) -> list[str]:
    """The facts that are listed when they keep their defaults."""
    return [path for path, leaf in leaves_of(facts).items() if IF_SET not in leaf.shape.notes]


def _of_advance(advance: Advance, side: str | None, used: Iterable[UsedOverride]) -> Report:
    report: Report = {"procedure": advance.rule, "title": advance.sentence, "outcome": {}}
    report.update({"steps": [], "dice": [], "cards": [], "choices": [], "warnings": []})
    report.update({"changes": [], **_marks(used)})
    report.update({"seen_by": [side]} if advance.secret else {})
    return report


def _of_procedure(
    order: Order, resolved: ResolvedFacts, referee: ExplainingReferee, used: Iterable[UsedOverride]
) -> Report:
    report = about(order.procedure, resolved, used)
    if referee.warnings:
        report["warnings"] = list(dict.fromkeys([*resolved.warnings, *referee.warnings]))
    if referee.revised:
        report["facts"] = plain(referee.revised)
    report["title"] = referee.headline or rule(order.procedure).title
    report["steps"], report["dice"], report["cards"] = referee.steps, referee.dice, referee.cards
    report["choices"], report["outcome"], report["changes"] = referee.choices, None, []
    if referee.overruled:
        report["overruled"] = referee.overruled
    if referee.keeps_unused:
        report["not_applied"] = referee.unused
    return report


def _waiting(decision: Decision) -> Json:
    advised = decision.option(decision.advice or "")
    return {
        "side": decision.side,
        "choice": decision.choice,
        "question": decision.prompt,
        "options": [{"id": one.answer, "label": one.description} for one in decision.options],
        "doctrine": advised and advised.answer,
    }
