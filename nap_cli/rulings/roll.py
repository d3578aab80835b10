"""A roll of a dice expression, and how it and a table's roll get their dice and are journalled."""

from itertools import groupby
from operator import itemgetter

from nap_cli.dice.parser import parse
from nap_cli.dice.roll import Rolled, roll, total
from nap_cli.engine.choices import Orders
from nap_cli.engine.dice_source import Chance, NothingRolled, no_randomness
from nap_cli.records.dump import Json
from nap_cli.rulebook.rulebook import PRINTED
from nap_cli.rulings.context import Result, Setting, Sitting, circumstances, sit
from nap_cli.rulings.request import RollRequest, TableRequest
from nap_cli.text.english import listed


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


def unrolled(request: RollRequest | TableRequest, setting: Setting, report: Json) -> Result:
    """The result of a dry run that was given no dice."""
    return Result(report | {"saved": False, "dry_run": True}, unrolled=(request, setting.game))


def concluded(
    request: RollRequest | TableRequest,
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
