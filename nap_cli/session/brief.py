"""The brief reply of a batch, and a quick way to it that writes no explanation."""

from typing import Any

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.dice_source import DiceSource, UntrackedDice, randomness
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import NapError
from nap_cli.games import BARE_NAMES, procedure
from nap_cli.records.annotations import EMPTY
from nap_cli.records.dump import Json, plain
from nap_cli.records.load import Invalid, read
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.rulebook.usage_tracking import overrides_report, tracking_overrides

_PLAIN_KEYS = frozenset({"id", "do", "facts", "dice", "seed"})
_NO_INPUTS = PlayerInputs()


def briefly(report: Json) -> Json:
    """Its outcome, and any stand-ins. A roll's outcome is its total."""
    if "outcome" in report:
        kept = {"outcome": report["outcome"]}
    elif "total" in report:
        kept = {"outcome": report.get("totals", report["total"])}
    else:
        return report
    return kept | {"stand_ins": report["stand_ins"]} if report.get("stand_ins") else kept


class QuickRuling:
    """Runs the same rule with the referee that simulations use."""

    def __init__(self, rules: Rulebook) -> None:
        self.rules, self.dice = rules, UntrackedDice(randomness(None))

    def reply(self, data: Any) -> Json | None:
        """None for a request that says more than facts and dice, or that has a fault to explain."""
        if type(data) is not dict or not data.keys() <= _PLAIN_KEYS:
            return None
        typed, seed, name = data.get("dice"), data.get("seed"), data.get("do")
        facts = data.get("facts", EMPTY)
        is_plain = type(name) is str and "." in BARE_NAMES.get(name, name)
        is_plain &= (facts is EMPTY or type(facts) is dict) and type(seed) in (int, type(None))
        if not is_plain or type(typed) not in (list, type(None)):
            return None
        try:
            found = procedure(name)
            dice = (
                self.dice if typed is None and seed is None else DiceSource(randomness(seed), typed)
            )
            with tracking_overrides() as used:
                outcome = Referee(self.rules, dice, _NO_INPUTS).resolve(
                    found, read(found.facts, facts, self.rules.words)
                )
            dice.finish()
        except (NapError, Invalid):
            return None
        reply = {"outcome": plain(outcome)}
        return briefly(reply | overrides_report(used)) if used else reply
