"""A roll of a dice expression, and how it and a table's roll get their dice and are journalled."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from nap_cli.engine.chance import Chance, NothingRolled, Typed, no_randomness
from nap_cli.engine.choices import Orders
from nap_cli.engine.dice.notation import parse
from nap_cli.engine.dice.rolling import Rolled, roll, total
from nap_cli.engine.plain import Json
from nap_cli.engine.rulebook import PRINTED
from nap_cli.engine.words import listed
from nap_cli.errors import TooCostly
from nap_cli.umpire.sitting import Result, Setting, Sitting, circumstances, sit

if TYPE_CHECKING:
    from nap_cli.umpire.tables import TableRequest

_ODDS = ("exact", "odds", "remainder", "mean", "comparison", "marginals", "means")


class RollRequest(NamedTuple):
    expression: str
    label: str | None = None
    dice: Sequence[Typed] | None = None
    seed: int | None = None
    note: str | None = None
    dry_run: bool = False
    reroll: bool = False
    command: str = ""


def roll_on(request: RollRequest, setting: Setting) -> Result:
    expression = parse(request.expression)
    sitting = sit(
        request, setting, "roll " + "".join(expression.text.lower().split()), PRINTED, Orders()
    )
    chance = sitting.referee.chance
    title = f"{request.label}: {expression.text}" if request.label else expression.text
    sitting.referee.headline = title
    report: Json = {"expression": expression.text, "title": title, "warnings": []}
    if request.label:
        report["label"] = request.label
    try:
        rolled = roll(expression, chance)
    except NothingRolled:
        return unrolled(request, setting, report | {"dice": [], "total": None})
    report |= {"dice": rolled.dice, "terms": rolled.terms, "total": rolled.total}
    result = concluded(request, setting, sitting, report, "roll", f"{title} = {rolled.total}")
    if result.entry:
        result.entry["steps"] = _steps(rolled)
    return result


def _steps(rolled: Rolled) -> list[Json]:
    """The roll in the form in which the log shows any ruling."""
    steps: list[Json] = []
    for _, group in groupby(rolled.dice, key=itemgetter("term")):
        dice = list(group)
        faces = [die["value"] for die in dice]
        unused = listed(die["value"] for die in dice if not die["kept"])
        step = {"kind": "roll", "label": unused and f"Not counting {unused}", "value": sum(faces)}
        steps.append(step | {"die": dice[0]["die"], "faces": faces})
    steps.append({"kind": "total", "label": "", "value": rolled.total})
    return [{"rule": "roll"} | step for step in steps]


def replayed(entry: Json) -> int:
    """The total that a journalled roll's dice give."""
    return total(parse(entry["expression"]), recorded_dice(entry))


def recorded_dice(entry: Json) -> Chance:
    return Chance(no_randomness, [die["value"] for die in entry["dice"]])


def unrolled(request: "RollRequest | TableRequest", setting: Setting, report: Json) -> Result:
    """A dry run with no dice shows the odds."""
    from nap_cli.umpire.forecast import odds_of

    try:
        odds = odds_of(request, setting.game)
        report |= {key: odds[key] for key in _ODDS if key in odds}
    except TooCostly as too_costly:
        report["warnings"] += str(too_costly).split("\n")
    return Result(report | {"saved": False, "dry_run": True})


def concluded(
    request: "RollRequest | TableRequest",
    setting: Setting,
    sitting: Sitting,
    report: Json,
    kind: str,
    summary: str,
) -> Result:
    sitting.referee.chance.finish()
    report |= {"saved": False} | circumstances(request, sitting)
    if request.dry_run or not setting.saves:
        return Result(report)
    entry = {"kind": kind, "command": request.command, "summary": summary, **report}
    return Result(report, None, entry | {"typed_dice": request.dice is not None}, sitting)
