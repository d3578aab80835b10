"""A roll of a dice expression, and how it and a table's roll get their dice and are journalled."""

from itertools import groupby
from operator import itemgetter

from nap_cli.dice.parser import parse
from nap_cli.dice.roll import Rolled, roll, total
from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.dice_source import DiceSource, NothingRolled, no_randomness
from nap_cli.records.dump import Json
from nap_cli.rulebook.rulebook import PRINTED
from nap_cli.rulings.context import Context, Result, RulingInProgress, begin_ruling, circumstances
from nap_cli.rulings.request import RollRequest, TableRequest
from nap_cli.text.english import listed


def roll_on(request: RollRequest, context: Context) -> Result:
    expression = parse(request.expression)
    in_progress = begin_ruling(
        request,
        context,
        "roll " + "".join(expression.text.lower().split()),
        PRINTED,
        PlayerInputs(),
    )
    chance = in_progress.referee.dice_source
    title = f"{request.label}: {expression.text}" if request.label else expression.text
    in_progress.referee.headline = title
    report: Json = {"expression": expression.text, "title": title, "warnings": []}
    if request.label:
        report["label"] = request.label
    try:
        rolled = roll(expression, chance)
    except NothingRolled:
        return unrolled(request, context, report | {"dice": [], "total": None})
    report |= {"dice": rolled.dice, "terms": rolled.terms, "total": rolled.total}
    result = concluded(request, context, in_progress, report, "roll", f"{title} = {rolled.total}")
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


def recorded_dice(entry: Json) -> DiceSource:
    return DiceSource(no_randomness, [die["value"] for die in entry["dice"]])


def unrolled(request: RollRequest | TableRequest, context: Context, report: Json) -> Result:
    """The result of a dry run that was given no dice."""
    return Result(report | {"saved": False, "dry_run": True}, unrolled=(request, context.game))


def concluded(
    request: RollRequest | TableRequest,
    context: Context,
    in_progress: RulingInProgress,
    report: Json,
    kind: str,
    summary: str,
) -> Result:
    in_progress.referee.dice_source.finish()
    report |= {"saved": False} | circumstances(request, in_progress)
    if request.dry_run or not context.saves:
        return Result(report)
    entry = {"kind": kind, "command": request.command, "summary": summary, **report}
    return Result(report, None, entry | {"typed_dice": request.dice is not None}, in_progress)
