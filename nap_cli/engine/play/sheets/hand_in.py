"""Checks a sheet or a standing order as it is handed in, by what its seat knows."""

from collections.abc import Sequence
from contextlib import suppress

from attrs import evolve

from nap_cli.engine.dice_source import DiceSource, NothingRolled, no_randomness
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.progress import Sheet, SheetLine, sheets_of
from nap_cli.engine.play.runner import Runner
from nap_cli.engine.play.sheet_terms import ANSWER, Placed, unknown_words
from nap_cli.engine.play.sheets.answers import Failed, next_order, own_phase, whole_order
from nap_cli.engine.play.sheets.progress import due_turn, lines_to_come, turn_name
from nap_cli.engine.play.sheets.text import (
    ALWAYS,
    ELSE,
    MOST_LETTERS,
    MOST_ORDERS,
    NEVER,
    Written,
    written_orders,
)
from nap_cli.errors import Refusal
from nap_cli.text.english import counted, listed, quoted
from nap_cli.text.matching import nearest, words_of

_MOST_FAULTS = 10


class HandIn:
    """One seat's sheet, read at this position. `warnings` gathers what its player should hear."""

    def __init__(self, position: Position, seat: str) -> None:
        self.position, self.seat, self.terms = position, seat, position.play.sheets
        self.view, self.book = position.view(seat), position.rules.book
        self.vocabulary = self.terms.vocabulary(self.view, self.book, position.sides)
        self.earlier = sheets_of(position.state).get(seat)
        is_waited_for = not position.automatic and position.seat == seat
        self.asked = position.first_step if is_waited_for else None
        if self.asked and self.vocabulary:
            self.vocabulary.update(w for one in self.asked.options for w in words_of(one.text))
        self.warnings: list[str] = []

    def sheet(self, text: str) -> Sheet | None:
        """None if it has no orders. Raises Refusal with every line that is wrong."""
        sheet, faults, orders = Sheet(), dict[Written, str](), written_orders(text)
        placed: list[tuple[Written, Placed]] = []
        for one in orders:
            try:
                if one.keyword:
                    sheet = self._with_standing(sheet, one)
                else:
                    placed.append((one, self._placed(one.order, placed)))
            except Refusal as refusal:
                faults[one] = str(refusal)
        turn = self._turn([line.phase for _, line in placed])
        ahead, name = self._phases_until(turn), turn_name(self.position, turn)
        for one, line in placed:
            if line.phase not in (ANSWER, *ahead):
                faults[one] = self.terms.why_no_phase(self.view, self.book, line.phase, name)
        if faults:
            raise _refusal(faults)
        kept = tuple(SheetLine(one.number, line.order, line.phase) for one, line in placed)
        for phase in dict.fromkeys(line.phase for line in kept if line.phase != ANSWER):
            self._rehearse([line for line in kept if line.phase == phase])
        self._warn_of_lost(kept)
        return evolve(sheet, turn=turn, lines=kept) if orders else None

    def standing(self, order: Written) -> Sheet | None:
        """The seat's sheet once it has typed `always`, `never` or `else`."""
        sheet = self._with_standing(self.earlier or Sheet(), order)
        return None if sheet == Sheet() else sheet

    def _with_standing(self, sheet: Sheet, one: Written) -> Sheet:
        words = words_of(one.order)
        if one.keyword == ELSE:
            if words != ["doctrine"]:
                raise Refusal("Only doctrine can follow else. Write: else doctrine.")
            return evolve(sheet, else_doctrine=True)
        if not words:
            raise Refusal(f"An order must follow {one.keyword}.")
        if one.keyword == NEVER:
            return _without_standing(sheet, one.order)
        assert one.keyword == ALWAYS
        self._check_words(one.order)
        if sheet.always[MOST_ORDERS - 1 :]:
            raise Refusal(f"A seat may have at most {MOST_ORDERS} standing orders.")
        order = one.order
        with suppress(Refusal):  # it may be for a later turn, or for pieces still to come
            order = self.terms.placed(self.view, self.book, self.seat, order).order
        is_new = all(words_of(old) != words_of(order) for old in sheet.always)
        return evolve(sheet, always=(*sheet.always, order)) if is_new else sheet

    def _placed(self, order: str, earlier: Sequence[tuple[Written, Placed]]) -> Placed:
        self._check_words(order)
        is_first = not earlier and self.asked and not own_phase(self.position)
        if is_first and whole_order(self.position, order):
            return Placed(order, ANSWER)
        return self.terms.placed(self.view, self.book, self.seat, order)

    def _check_words(self, order: str) -> None:
        if len(order) > MOST_LETTERS:
            raise Refusal(f"An order may have at most {MOST_LETTERS} characters.")
        if order.isdecimal():
            raise Refusal("Write the order in words, since the numbers of the list change.")
        for word in unknown_words(order, self.vocabulary):
            close = nearest(word, sorted({*(self.vocabulary or ()), ALWAYS, ELSE}))
            hint = f" Did you mean {close}?" if close else ""
            raise Refusal(f"No order or name has the word {quoted(word)}.{hint}")

    def _turn(self, phases: Sequence[str]) -> int:
        """This turn or the next. A sheet that only ends this one must not forfeit the next."""
        now, due = self.position.play.turn(self.view), due_turn(self.position, self.seat)
        left = {ANSWER, *self._phases_until(now)}
        if due == now or not left.issuperset(phases):
            return due
        later = {ANSWER, *self.terms.phases_ahead(self.view, self.book, self.seat, later=True)}
        return now if self.asked or not later.issuperset(phases) else due

    def _phases_until(self, turn: int) -> list[str]:
        turns = (False, True) if turn > self.position.play.turn(self.view) else (False,)
        terms, view = self.terms, self.view
        return [
            one for at in turns for one in terms.phases_ahead(view, self.book, self.seat, later=at)
        ]

    def _rehearse(self, lines: Sequence[SheetLine]) -> None:
        """Warn of each line of one phase that would fail, though things may change by then."""
        phase, runner = lines[0].phase, Runner(DiceSource(no_randomness))
        later = phase not in self.terms.phases_ahead(self.view, self.book, self.seat, later=False)
        if (state := self.terms.rehearsal(self.view, self.book, phase, later=later)) is None:
            return
        position = Position(self.position.rules, state)
        if not (position.automatic or own_phase(position)):  # a battle comes first
            return
        for line in lines:
            would = f"As things stand, line {line.number} would"
            now = None if position.automatic or position.result else own_phase(position)
            if now is None or now.name != phase:
                if words_of(line.order)[0] != "end":
                    self.warnings.append(f"{would} be passed over: nothing is left to order with.")
            elif isinstance(tried := next_order(position, {0: line}), Failed):
                self.warnings.append(f"{would} fail. {tried.why}")
            else:
                with suppress(NothingRolled):  # the lines after it must do without its result
                    position = position.take(tried.options, runner)

    def _warn_of_lost(self, lines: Sequence[SheetLine]) -> None:
        phases = {ANSWER, *(line.phase for line in lines)}
        waiting = lines_to_come(self.position, self.seat)
        if lost := [quoted(line.order) for line in waiting if line.phase not in phases]:
            self.warnings.append(f"The earlier sheet is gone, and with it {listed(lost)}.")


def _without_standing(sheet: Sheet, order: str) -> Sheet:
    words = words_of(order)
    if words in (["doctrine"], [ELSE, "doctrine"]) and sheet.else_doctrine:
        return evolve(sheet, else_doctrine=False)

    def is_meant(standing: str) -> bool:
        whole = words_of(standing)
        return len(words) <= len(whole) and all(map(str.startswith, whole, words))

    meant = [one for one in sheet.always if words_of(one) == words]
    if not (meant := meant or list(filter(is_meant, sheet.always))):
        held = f"It has {listed(map(quoted, sheet.always))}." if sheet.always else "It has none."
        raise Refusal(f"{quoted(order)} is no standing order of this seat. {held}")
    return evolve(sheet, always=tuple(one for one in sheet.always if one not in meant))


def _refusal(faults: dict[Written, str]) -> Refusal:
    told = [
        f"Line {one.number}, {quoted(f'{one.keyword} {one.order}'.strip())}: {faults[one]}"
        for one in sorted(faults)
    ]
    if more := len(told[_MOST_FAULTS:]):
        told[_MOST_FAULTS:] = [f"And {counted(more, 'more line')}."]
    return Refusal("\n".join([*told, "Nothing of the sheet was kept."]))
