"""The steps that go to the referee for chance or a choice: roll, look_up, draw, shuffle, choose."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from typing import Any

from nap_cli.charts.chart import Cell, Chart, roll_chart
from nap_cli.charts.inner_rolls import worked_out
from nap_cli.charts.ranges import place_of
from nap_cli.club import dice
from nap_cli.club.decks import ClubDeck, dashes_as_zero, number_or_text
from nap_cli.club.scope import StepScope, one_among
from nap_cli.club.steps import Action, Run, Step
from nap_cli.dice.syntax import Dice, Expression
from nap_cli.engine.choices import Choice
from nap_cli.errors import FactError
from nap_cli.formulas.formula import Formula, constant
from nap_cli.formulas.kinds import NUMBER, UNKNOWN, Kind, either
from nap_cli.formulas.sentences import capital
from nap_cli.formulas.values import Unworkable, Values, name_key, number, shown, whole
from nap_cli.rulebook.spot import Spot
from nap_cli.text.english import counted, listed, quoted

_DICE_IN_A_STEP = 100  # so that the limit on steps also limits the dice
_MOST_STRENGTH = 10**9 - 1


def label_of(name: str) -> str:
    return capital(name.replace("_", " "))


def nothing(spot: Spot) -> Step:
    """In place of a step that has a fault."""
    return Action(spot, lambda run: None)


def roll(spot: Spot, scope: StepScope) -> Step:
    written = dice.read_dice(spot.needs("dice", "{roll: hits, dice: 2d6}"), scope)
    name = scope.new_name(spot.at("roll"))
    label = scope.sentence(spot.at("label"), label_of(str(spot.at("roll").value)))
    words = tuple(one.text() for one in spot.at("faces").items())
    for term in written.sample.terms if written.sample and words else ():
        if len(term.die.faces) != len(words) and not any(p.endswith("d") for p in written.parts):
            spot.at("faces").fault(dice.faces_fault(term.die, words))
    if words and all(isinstance(number_or_text(word), int) for word in words):
        die = f"d{{{','.join(words)}}}"
        spot.at("faces").fault(f'faces are words. For a die with these numbers, write "{die}".')
    face = Kind(words=tuple(dict.fromkeys(words))) if words else NUMBER
    key, faces_key = (
        scope.give(name, NUMBER),
        scope.give(f"{name}.dice", face._replace(many=True), ()),
    )

    def do(run: Run) -> None:
        referee, values = run.referee, run.values
        expression, told = written.expression(values), ""
        run.steps += sum([term.number for term in expression.terms]) // _DICE_IN_A_STEP
        if referee.explaining:
            told = label.value(values)
            told += f", on {needs}" if (needs := dice.needs_of(expression)) else ""
        if words or faces_key in scope.used:
            values[key], values[faces_key] = dice.rolled_with_faces(
                referee, expression, told, words
            )
        else:
            values[key] = dice.rolled(referee, expression, told)
        if referee.explaining:
            _explain(run, expression, told, ", ".join(values[faces_key]) if words else values[key])

    return Action(spot, do, written.names, gives=[key, faces_key], chance=True)


def _explain(run: Run, expression: Expression, label: str, result: object) -> None:
    root = expression.root
    if not any(term.number for term in expression.terms):
        run.referee.say("{}: {}", label, "no dice" if isinstance(root, Dice) else result)
    elif isinstance(result, str) or not isinstance(root, Dice):
        run.referee.roll_gives("{}", result if isinstance(result, str) else f"{result} in all")
    elif root.success or root.modifiers or root.number > 1:
        run.referee.roll_gives("{}", result)


def look_up(spot: Spot, scope: StepScope) -> Step:
    table = spot.needs("table", "{look_up: result, table: morale}")
    finder = one_among(table, scope.things.tables, "table", "tables")
    chart: Chart | None = finder() if finder else None
    column, formulas = _column(spot, scope, chart)
    shift, plus = (_or_zero(spot.at(key), scope) for key in ("shift", "modifier"))
    row = scope.number(spot.at("row")) if spot.at("row").given else None
    label = scope.sentence(spot.at("label"), (chart and chart.title) or label_of(str(table.value)))
    results = _results(chart) if chart else {}
    key = scope.give(scope.new_name(spot.at("look_up")), _kind_of(results) if chart else UNKNOWN)
    if chart is None:
        return nothing(spot)
    if spot.at("shift").given and not chart.columns:
        spot.at("shift").fault("This table has no columns to shift along. Did you mean modifier?")

    def do(run: Run) -> None:
        referee, values = run.referee, run.values
        (start, how), moved = column(values), whole(shift.value(values))
        at, added = max(0, min(start + moved, len(chart.columns) - 1)), whole(plus.value(values))
        told = ""
        if referee.explaining:
            told = label.value(values) + f", {added:+}".replace("-", "−") * bool(added)
            if how or moved:
                referee.say("{}", _column_in_words(chart, how, start, moved, at))
        if row is None:
            cell = roll_chart(chart, referee, at, added, "{}", told)
        else:
            line = place_of(whole(row.value(values)) + added, chart.spans)
            cell, under = (
                chart.rows[line][at],
                f", column {chart.columns[at]}" if chart.columns else "",
            )
            referee.say(
                "{}, row {}{}: {}", told, chart.spans[line].text, under, str(cell) or "no result"
            )
        cell = worked_out(chart, cell, referee)
        values[key] = results[cell] if cell in results else _result(cell)

    return Action(spot, do, [*formulas, shift, plus, row], gives=[key], chance=True)


def _or_zero(spot: Spot, scope: StepScope) -> Formula:
    return scope.number(spot) if spot.given else constant(0)


def _result(cell: Cell) -> Any:
    return number_or_text(cell) if isinstance(cell, str) else int(cell)


def _results(chart: Chart) -> dict[Cell, Any]:
    """What each of the chart's cells gives a formula."""
    cells = list(dict.fromkeys(cell for row in chart.rows for cell in row))
    return dict(zip(cells, dashes_as_zero([_result(cell) for cell in cells]), strict=True))


def _kind_of(results: dict[Cell, Any]) -> Kind:
    cells = results.values()
    if any("{" in cell for cell in cells if isinstance(cell, str)):
        return Kind(number=True, text=True)
    return either(constant(cell).kind for cell in cells)


def _column_in_words(chart: Chart, how: str, start: int, moved: int, at: int) -> str:
    first = f"{how} is column {chart.columns[start]}" if how else f"Column {chart.columns[start]}"
    steps = f"{counted(abs(moved), 'column')} {'left' if moved < 0 else 'right'}"
    return f"{first}; {steps}: {chart.columns[at]}" if moved else first


_Column = Callable[[Values], tuple[int, str]]  # its place, and the strengths that gave it


def _column(spot: Spot, scope: StepScope, chart: Chart | None) -> tuple[_Column, list[Formula]]:
    written, headings = spot.at("column"), chart.columns if chart else ()
    is_odds = isinstance(written.value, list)
    if is_odds:
        formulas = [scope.number(one) for one in written.items()]
    else:
        words = [one for one in headings if name_key(one) not in scope.names]
        formulas = [scope.formula(written, words)] if written.given else []
    if chart is None or not (formulas or headings[1:]):
        return lambda values: (0, ""), formulas
    place = lru_cache(maxsize=1024, typed=True)(lambda wanted: _place(chart, wanted))
    if fault := _column_fault(chart, formulas, is_odds, place):
        written.fault(fault)

    def column(values: Values) -> tuple[int, str]:
        if not is_odds:
            return place(formulas[0].value(values)), ""
        ours, theirs = (number(one.value(values)) for one in formulas)
        return place(_odds(ours, theirs)), f"{shown(ours)} to {shown(theirs)}"

    return column, formulas


def _odds(ours: int | Fraction, theirs: int | Fraction) -> str:
    """The odds in whole numbers. Against nothing they are as good as can be."""
    if theirs <= 0 or ours >= theirs * _MOST_STRENGTH:
        return f"{_MOST_STRENGTH}:1"
    odds = Fraction(max(ours, 0), theirs)
    if max(odds.numerator, odds.denominator) <= _MOST_STRENGTH:
        return f"{odds.numerator}:{odds.denominator}"
    parts = _MOST_STRENGTH // ceil(odds)  # rounded in the defender's favour
    return f"{floor(odds * parts)}:{parts}"


def _place(chart: Chart, wanted: Any) -> int:
    is_number = type(wanted) in (int, bool, Fraction)
    tries = [shown(wanted)]
    if is_number:
        rounded = max(-_MOST_STRENGTH, min(whole(wanted), _MOST_STRENGTH))
        tries = [*tries * (type(wanted) is bool), str(rounded), str(max(rounded, 0))]
    for text in filter(None, tries):
        try:
            return chart.column(text)
        except FactError:
            continue
    headings = listed(chart.columns, "or")
    raise Unworkable(f"The table has no column {quoted(shown(wanted))}. It has {headings}.")


def _column_fault(
    chart: Chart, formulas: list[Formula], is_odds: bool, place: Callable[[Any], int]
) -> str | None:
    if not chart.columns:
        return "This table has no columns. Leave out column."
    if not formulas:
        return f"This needs a column, to choose among {listed(chart.columns)}."
    if is_odds and len(formulas) != 2:
        return "For odds, column lists two strengths: [attack, defence]."
    kind = formulas[0].kind
    if kind.many and not kind.unknown and not is_odds:
        return "For odds, write the two strengths as a list with no quotes: [attack, defence]."
    tries = ["1009:7"] if is_odds else [] if kind.unknown else formulas[0].written or kind.words
    try:
        for one in tries:
            place(one)
    except Unworkable as fault:
        return (
            f"The table's columns are not odds: {listed(chart.columns)}." if is_odds else str(fault)
        )
    return None


def draw(spot: Spot, scope: StepScope) -> Step:
    named = spot.needs("deck", "{draw: card, deck: events}")
    deck: ClubDeck | None = one_among(named, scope.things.decks, "deck", "decks")
    label = scope.sentence(spot.at("label"), f"Drawn from {named.value}")
    key = scope.give(scope.new_name(spot.at("draw")), deck.kind if deck else UNKNOWN)
    if deck is None:
        return nothing(spot)

    def do(run: Run) -> None:
        referee, left = run.referee, run.values[deck.key]
        told = label.value(run.values) if referee.explaining else ""
        drawn = referee.draw(lambda: deck.pile(left), 1, deck.reading, "{}", told)
        at = deck.names.index(drawn.cards[0])
        if not left[at]:
            referee.refuse(f"No {deck.names[at]} is left in the {deck.name} deck.")
        run.values[key], run.values[deck.key] = deck.cards[at], deck.without(left, at)
        if sum(left) == 1 and left[at] and sum(deck.whole) > 1:
            referee.say("That was the last card, so all come back.")

    return Action(spot, do, reads=[deck.key], gives=[key, deck.key], chance=True)


def shuffle(spot: Spot, scope: StepScope) -> Step:
    if not spot.at("shuffle").given:
        spot.at("shuffle").fault("Name the deck, as in {shuffle: events}.")
    deck: ClubDeck | None = one_among(spot.at("shuffle"), scope.things.decks, "deck", "decks")
    if deck is None:
        return nothing(spot)

    def do(run: Run) -> None:
        run.values[deck.key] = deck.whole
        run.referee.say("The {} deck is shuffled, with all its cards.", deck.name)

    return Action(spot, do, gives=[deck.key], shows=True)


def choose(spot: Spot, scope: StepScope, words: tuple[str, ...]) -> Step:
    name = scope.new_name(spot.at("choose"))
    label = scope.sentence(spot.at("label"), label_of(name))
    meanings = {word: number_or_text(word) for word in words}
    if any(isinstance(meaning, str) for meaning in meanings.values()):
        meanings = {word: word for word in words}
    kinds = [constant(meaning).kind for meaning in meanings.values()]
    key = scope.give(name, either(kinds) if words else UNKNOWN)
    choice = Choice(name, "")

    def do(run: Run) -> None:
        referee = run.referee
        asked = label.value(run.values) if referee.explaining else ""
        asked += "" if asked.endswith(("?", ":")) else ":"
        run.values[key] = meanings[referee.choose(choice, words, words[0], "{}", asked)]

    return Action(spot, do, gives=[key], shows=True)
