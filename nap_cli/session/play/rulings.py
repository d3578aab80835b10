"""The report of each ruling that one command makes in a led game."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.decision import Advance
from nap_cli.engine.dice_source import DiceSource
from nap_cli.engine.play.protocol import Applied, Play
from nap_cli.engine.play.runner import Runner
from nap_cli.engine.procedure import Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.referee.reporting import ExplainingReferee
from nap_cli.gamefile.change_words import state_in_words, words_of_ruleset
from nap_cli.games import base_of
from nap_cli.records.diff import changes
from nap_cli.records.dump import Json, plain
from nap_cli.rulebook.catalog import rule
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.rulebook.usage_tracking import in_use, overrides_report

_BY_THE_RULES: Json = {"order": None, "given_by": None, "seat": None}


class Ruled(NamedTuple):
    """A ruling's report, and the states between which it was made."""

    report: Json
    before: Any
    after: Any


class ReportingRunner(Runner):
    """Explains each order as a ruling is explained. Run it inside `tracking_overrides`."""

    def __init__(
        self, play: Play[Any], dice: DiceSource, by_doctrine: Collection[str], why: bool
    ) -> None:
        super().__init__(dice, by_doctrine)
        self.base, self.why = base_of(play.rule.partition(".")[0]), why
        self.ruled: list[Ruled] = []
        self.latest: ExplainingReferee | None = None
        self.watch: Callable[[ExplainingReferee], None] | None = None
        self._origin = _BY_THE_RULES

    def next_is(self, text: str, side: str, seat: str) -> None:
        """Say who gives the next order. The rulings that follow it are the rules' own."""
        self._origin = {"order": text, "given_by": side, "seat": seat}
        in_use.get({}).clear()  # what was read to list or choose the order is no part of it

    def referee(self, rules: Rulebook, dice: DiceSource, inputs: PlayerInputs) -> Referee:
        self.latest = ExplainingReferee(rules, dice, inputs, keeps_unused=self.why)
        if self.watch:
            self.watch(self.latest)
        return self.latest

    def record(
        self, applied: Applied, after: Any, scene: Scene[Any, Any] | None, referee: Referee | None
    ) -> None:
        order, used = applied.order, in_use.get({})
        if isinstance(order, Advance) and not order.sentence:
            self._origin = _BY_THE_RULES
            return
        report: Json = {"steps": [], "dice": [], "cards": [], "choices": [], "warnings": []}
        if isinstance(order, Advance):
            report |= {"procedure": order.rule, "title": order.sentence, "outcome": {}}
            report |= {"seen_by": [applied.side]} if order.secret else {}
        else:
            assert scene and isinstance(referee, ExplainingReferee)
            report |= _explained(order.procedure, scene, referee)
            report |= {"facts": plain(referee.revised or applied.facts)}
            report |= {"outcome": plain(applied.outcome), "waits": bool(after.play.pending)}
        found = changes(applied.before, after)
        report["changes"] = [change for change in found if not is_bookkeeping(change)]
        report["in_words"] = state_in_words(self.base, applied.before, after)
        report["turn"] = words_of_ruleset(self.base).turn(applied.before)
        report |= self._origin | overrides_report(used)
        self.ruled.append(Ruled(report, applied.before, after))
        self._origin, self.latest = _BY_THE_RULES, None
        used.clear()

    def unfinished(self) -> Json:
        """The report of a ruling that a dry run stopped at its first die."""
        assert self.latest
        report = {"title": self.latest.headline, "steps": self.latest.steps, "outcome": None}
        return report | self._origin | overrides_report(in_use.get({}))


def is_bookkeeping(change: Json) -> bool:
    """Whether a change is to nap's own record of the order of play."""
    return bool(change["path"].partition(".")[0] == "play")


def _explained(procedure: str, scene: Scene[Any, Any], referee: ExplainingReferee) -> Json:
    report: Json = {
        "procedure": procedure,
        "title": referee.headline or rule(procedure).title,
        "names": plain(scene.names) or {},
        "steps": referee.steps,
        "dice": referee.dice,
        "cards": referee.cards,
        "choices": referee.choices,
        "warnings": list(dict.fromkeys([*scene.warnings, *referee.warnings])),
    }
    if referee.overruled:
        report["overruled"] = referee.overruled
    if referee.keeps_unused:
        report["not_applied"] = referee.unused
    return report
