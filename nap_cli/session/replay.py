"""Rules each journalled ruling again, on the game, facts, dice and choices that it had."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from nap_cli.engine.dice_source import DiceSource
from nap_cli.engine.play.dice_tape import DiceTape
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.seating import seated
from nap_cli.engine.questions import Question
from nap_cli.errors import DiceError, NapError
from nap_cli.gamefile.in_force import procedure_in
from nap_cli.gamefile.led import base_and_position
from nap_cli.gamefile.load import Game, load
from nap_cli.records.diff import changes
from nap_cli.records.dump import Json
from nap_cli.rulebook.house_rules import HouseRule, Origin, read_house_rules
from nap_cli.rulebook.usage_tracking import tracking_overrides
from nap_cli.rulings import chart_roll, roll
from nap_cli.rulings.context import CommandResult, Context, RulingInProgress
from nap_cli.rulings.request import Request
from nap_cli.rulings.run import rule_openly
from nap_cli.session.play.sheets import with_sheets_as_left
from nap_cli.session.play.turn import LedCommand
from nap_cli.session.session import Session
from nap_cli.store.upgrade import corrections_since

_ALTERED = "It, or the entry before it, was edited after nap wrote it."


def replay(session: Session) -> Json:
    """Each entry starts from the recorded game, so one difference does not spoil the rest."""
    session.file.read()
    checked, expected, differences, corrected = 0, 0, [], []
    altered = {entry["n"]: entry["summary"] for entry in session.file.altered()}
    for entry, before, after in session.file.history():
        if entry["n"] != expected:
            gap = [f"Entries #{expected} to #{entry['n'] - 1} are missing or damaged."]
            differences.append({"entry": expected, "summary": "A gap", "differences": gap})
        expected = entry["n"] + 1
        if entry["kind"] not in ("ruling", "roll", "table", "play"):
            continue
        checked += 1
        try:
            found = list(_differences(entry, before, after, session))
        except NapError as error:
            found = [f"It can no longer be ruled: {error}"]
        except (KeyError, TypeError, AttributeError, ValueError):
            found = ["Its entry is damaged."]
        told = {"entry": entry["n"], "summary": entry["summary"], "differences": found}
        if altered.pop(entry["n"], None) is not None:
            differences.append(told | {"differences": [*found, _ALTERED]})
        elif found and (corrections := corrections_since(entry, _kinds(before, session))):
            corrected.append(told | {"corrections": corrections})
        elif found:
            differences.append(told)
    differences += [
        {"entry": number, "summary": summary, "differences": [_ALTERED]}
        for number, summary in altered.items()
    ]
    last = next(session.file.entries(1), None)
    if last and last["n"] >= expected:
        gap = [f"Entries #{expected} to #{last['n']} cannot be followed: the journal is damaged."]
        differences.append({"entry": expected, "summary": "A gap", "differences": gap})
    return {
        "rulings": checked,
        "differences": differences,
        "corrected": corrected,
        "edited_since": session.file.edited_by_hand(),
    }


def _kinds(text: str, session: Session) -> Iterable[str]:
    """The rulesets that own the parts of a game."""
    try:
        return session.load(text).states
    except NapError:
        return ()


def _differences(entry: Json, before: str, after: str, session: Session) -> Iterator[str]:
    if entry["kind"] in ("roll", "table"):
        is_roll = entry["kind"] == "roll"
        was = entry["total"] if is_roll else entry["outcome"]["result"]
        if (now := (roll.replayed if is_roll else chart_roll.replayed)(entry)) != was:
            yield f"The {'total' if is_roll else 'outcome'} was {was}, and is now {now}."
        return
    from_files = _recorded_rules(entry, entry.get("from_files")) or None
    game = load(before, session.source, _house_rules(entry) or session.overlay, from_files)
    if entry["kind"] == "play":
        turn = led_again(entry, game, _no_more_dice)
        game = game._replace(states={**game.states, turn.runner.base: turn.state})
        yield from _differing(entry, [ruling.report for ruling in turn.runner.rulings])
    else:
        result = _ruled_again(entry, game)
        game = result.after or game
        yield from _differing(entry, [result.report])
    for change in game.with_text(after).changes_to(game):
        yield f"{change['path']} was left at {change['from']}, and would now be {change['to']}."


def _differing(entry: Json, now: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    """How these reports differ from the entry's own."""
    rulings = entry.get("rulings", [entry])
    for was, again in zip_longest(rulings, now):
        if was is None or again is None or was["procedure"] != again["procedure"]:
            yield f"It made {len(rulings)} rulings, and now makes others."
            return
        heading = "" if was is entry else f"{was['title']}: "
        if _faces(was) != _faces(again):
            yield f"{was['title']}: its dice are not those that were recorded."
        # Later releases may add fields to an outcome; only those that were recorded can differ.
        for change in changes(was["outcome"], again["outcome"], "outcome"):
            if change["from"] is not None:
                yield f"{heading}{change['path']} was {change['from']}, and is now {change['to']}."


def _faces(report: Mapping[str, Any]) -> list[tuple[str, int]]:
    return [(die["die"], die["value"]) for die in report["dice"]]


def _house_rules(entry: Json) -> list[HouseRule]:
    return _recorded_rules(entry, entry["request"].get("house_rules"))


def _recorded_rules(entry: Json, written: object) -> list[HouseRule]:
    return read_house_rules(written, Origin(f"#{entry['n']}"))[0]


def led_again(entry: Json, game: Game, no_more_dice: Callable[[], float]) -> LedCommand:
    """The orders of a `nap play`, given again."""
    base, position = base_and_position(game, game.rules.overlaid(_house_rules(entry)), whole=True)
    dice = DiceTape(DiceSource(no_more_dice), entry["fallen"])
    position = seated(position, entry["request"].get("seats", {}))
    turn = LedCommand(base, position, RulingInProgress(dice, "", None, kept=False))
    with tracking_overrides():
        turn.settle()
        for order in entry["orders"]:
            turn.repeat(order)
    turn.position = Position(
        position.rules, with_sheets_as_left(turn.state, entry.get("sheets", {}))
    )
    return turn


def _ruled_again(entry: Json, game: Game) -> CommandResult:
    asked = entry["request"]
    answers = iter(choice["answer"] for choice in entry["choices"] if choice["by"] == "player")

    def answer(question: Question) -> str:
        if (recorded := next(answers, None)) is None:
            raise DiceError(f"it now asks: {question.prompt}")
        return str(recorded)

    request = Request(
        procedure_in(game.rules.overlaid(_house_rules(entry)), entry["procedure"]),
        names=asked.get("names", ()),
        facts=asked.get("facts", {}),
        choices=asked.get("choices", {}),
        cards=[draw["cards"] for draw in entry["cards"]] if asked.get("typed_cards") else None,
        modifiers=asked.get("modifiers", ()),
        house_rules=_house_rules(entry),
        auto=asked.get("auto", False),
        force=bool(entry.get("overruled")),
        side=entry.get("as"),
        write=True,
    )
    context = Context(
        game,
        saves=True,
        ask=answer if asked.get("prompted") else None,
        random=_no_more_dice,
        held=lambda key: (entry["n"], _recorded_chance(entry)),
    )
    return rule_openly(request, context)


def _recorded_chance(entry: Json) -> Json:
    fallen: Json = {}
    for die in entry["dice"]:
        fallen.setdefault(die["die"], []).append(die["value"])
    for draw in entry["cards"]:
        fallen.setdefault(f"deck {draw['deck']}", []).extend(draw["cards"])
    return fallen


def _no_more_dice() -> float:
    raise DiceError("it now needs dice or cards that were not recorded.")
