"""A roll of a dice expression, and how it and a table's roll get their dice and are journalled."""

from itertools import groupby
from operator import itemgetter

from nap_cli.dice.parser import MAX_DICE, parse
from nap_cli.dice.roll import Rolled, roll, total
from nap_cli.dice.syntax import DIGITS, Dice, Expression
from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.dice_source import DiceSource, NothingRolled, no_randomness
from nap_cli.engine.referee.reporting import ExplainingReferee
from nap_cli.errors import UsageError
from nap_cli.records.dump import Json
from nap_cli.rulebook.rulebook import PRINTED
from nap_cli.rulings.context import (
    CommandResult,
    Context,
    RulingInProgress,
    begin_ruling,
    circumstances,
)
from nap_cli.rulings.request import RollRequest, TableRequest
from nap_cli.text.english import listed


def roll_on(request: RollRequest, context: Context) -> CommandResult:
    expression = parse(request.expression)
    spelt = "".join(expression.text.lower().split())
    keys = [f"roll {dice}" for dice in (*map(_thrown, expression.terms), spelt)]
    in_progress, referee = begin_roll(request, context, keys, PlayerInputs())
    chance = in_progress.dice
    title = f"{request.label}: {expression.text}" if request.label else expression.text
    referee.headline = title
    report: Json = {"expression": expression.text, "title": title} | remarks_on(expression)
    if request.label:
        report["label"] = request.label
    try:
        rolls = [roll(expression, chance) for _ in range(_times(request, expression))]
    except NothingRolled:
        return unrolled(request, context, report | {"dice": [], "total": None})
    report |= {"dice": rolls[0].dice, "terms": rolls[0].terms, "total": rolls[0].total}
    if request.times is not None:
        dice = [die | {"roll": n} for n, one in enumerate(rolls) for die in one.dice]
        totals = [one.total for one in rolls]
        report |= {"dice": dice, "totals": totals, "total": sum(totals)}
    summary = f"{title} = {', '.join(str(one.total) for one in rolls)}"
    result = concluded(request, context, in_progress, report, "roll", summary)
    if result.entry:
        result.entry["steps"] = [step for one in rolls for step in _steps(one)]
    return result


def begin_roll(
    request: RollRequest | TableRequest, context: Context, keys: list[str], inputs: PlayerInputs
) -> tuple[RulingInProgress, ExplainingReferee]:
    """The dice of a roll, and a referee to explain it."""
    in_progress = begin_ruling(request, context, keys)
    in_progress.referee = ExplainingReferee(PRINTED, in_progress.dice, inputs, keeps_unused=True)
    return in_progress, in_progress.referee


def remarks_on(expression: Expression) -> Json:
    """A report's warnings, and how nap read any spelling that other rollers differ on."""
    readings = {"readings": list(expression.readings)} if expression.readings else {}
    return {"warnings": list(expression.warnings), **readings}


def _thrown(term: Dice) -> str:
    """Undone dice are held by their kind alone, so that no other spelling or sum rolls afresh."""
    return "d6" if term.die.name in DIGITS else term.die.name


def _times(request: RollRequest, expression: Expression) -> int:
    most = MAX_DICE // max(1, sum(term.number for term in expression.terms))
    if request.times is not None and not 1 <= request.times <= most:
        raise UsageError(f"These dice can be rolled from 1 to {most:,} times at once.")
    return request.times or 1


def _steps(rolled: Rolled) -> list[Json]:
    """The roll in the form in which the log shows any ruling."""
    steps: list[Json] = []
    for _, group in groupby(rolled.dice, key=itemgetter("term")):
        dice = list(group)
        faces = [die["value"] for die in dice]
        unused = listed(die["value"] for die in dice if not die["kept"])
        step = {"kind": "roll", "label": unused and f"Not counting {unused}", "value": sum(faces)}
        called = {"called": dice[0]["called"]} if "called" in dice[0] else {}
        steps.append(step | {"die": dice[0]["die"], "faces": faces} | called)
    steps.append({"kind": "total", "label": "", "value": rolled.total})
    return [{"rule": "roll"} | step for step in steps]


def replayed(entry: Json) -> int:
    """The total that a journalled roll's dice give."""
    expression, dice = parse(entry["expression"]), recorded_dice(entry)
    return sum(total(expression, dice) for _ in entry.get("totals", [0]))


def recorded_dice(entry: Json) -> DiceSource:
    return DiceSource(no_randomness, [die["value"] for die in entry["dice"]])


def unrolled(request: RollRequest | TableRequest, context: Context, report: Json) -> CommandResult:
    """The result of a dry run that was given no dice."""
    return CommandResult(
        report | {"saved": False, "dry_run": True}, unrolled=(request, context.game)
    )


def concluded(
    request: RollRequest | TableRequest,
    context: Context,
    in_progress: RulingInProgress,
    report: Json,
    kind: str,
    summary: str,
) -> CommandResult:
    in_progress.dice.finish()
    report |= {"saved": False} | circumstances(request, in_progress)
    if request.dry_run or not context.saves:
        return CommandResult(report)
    entry = {"kind": kind, "command": request.command, "summary": summary, **report}
    return CommandResult(
        report, None, entry | {"typed_dice": request.dice is not None}, in_progress
    )
