"""The `play` section of a led game's file."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Protocol, Self, TypeVar

from attrs import field, frozen

from nap_cli.records.annotations import UNSAVED, Record
from nap_cli.records.evolve import evolve

HUMAN = "human"


@frozen
class GameResult:
    """How a game ended."""

    reason: str
    winner: Annotated[str | None, "Left out for a draw"] = None
    scores: Mapping[str, int] = field(factory=dict)
    nations: Annotated[Mapping[str, int], UNSAVED] = field(factory=dict)  # each one's own score


@frozen
class Pending:
    """An order that has stopped at a choice. It goes on by running again with the same dice."""

    side: Annotated[str, "Who must choose"]
    prompt: str = ""
    choice: str = ""
    options: Annotated[tuple[tuple[str, ...], ...], "Each with its text, id and label"] = ()
    advice: Annotated[str | None, "Doctrine's option"] = None
    given_by: Annotated[str | None, "The seat that gave the order"] = None
    procedure: str | None = None
    names: tuple[str, ...] = ()
    flags: Mapping[str, Any] = field(factory=dict)
    modifiers: tuple[str, ...] = ()
    forced: bool = False
    fallen: Annotated[tuple[str, ...], "The dice and cards so far"] = ()
    answers: Annotated[tuple[str, ...], "The answers so far"] = ()
    seat: Annotated[str | None, "The nation that must choose, if it has a seat of its own"] = None

    def seen_by(self, side: str) -> "Pending":
        """Under fog a side sees its own question, and otherwise only who must choose."""
        if side != self.side:
            return Pending(self.side, seat=self.seat)
        return Pending(side, self.prompt, self.choice, self.options, self.advice, seat=self.seat)


@frozen
class SheetLine:
    """One order of a sheet, and what has become of it."""

    number: Annotated[int, "Its line in the sheet as it was handed in"]
    order: str
    phase: Annotated[str, "When it is tried; left out if it answers a question"] = ""
    fate: Literal["given", "dropped"] | None = None
    why: Annotated[str | None, "Why it was dropped"] = None
    instead: Annotated[str | None, "The order that took its place"] = None


@frozen
class Sheet:
    """A seat's orders, handed in ahead of time."""

    turn: Annotated[int | None, "The turn that it covers; left out for standing orders alone"] = (
        None
    )
    lines: tuple[SheetLine, ...] = ()
    always: Annotated[tuple[str, ...], "Its standing orders"] = ()
    else_doctrine: Annotated[bool, "Doctrine decides where the sheet does not"] = False
    sealed: Annotated[bool, "This file is a view, and the sheet is another seat's"] = False


@frozen(repr=False)
class Progress(Record):
    """What every led game keeps. A game adds its own order of play in a subclass."""

    seats: Annotated[Mapping[str, str], "Who plays each seat; a side that is left out is human"] = (
        field(factory=dict)
    )
    held: Annotated[Mapping[str, str], "The side that holds each objective"] = field(factory=dict)
    inflicted: Annotated[Mapping[str, int], "The losses that each side has caused"] = field(
        factory=dict
    )
    draft: Annotated[tuple[str, ...], "The steps so far of an order that is not whole"] = ()
    pending: Pending | None = None
    result: GameResult | None = None
    sheets: Annotated[Mapping[str, Sheet], "By seat, and a secret of that seat"] = field(
        factory=dict
    )

    def seen_by(self, side: str, *, deciding: bool) -> Self:
        """Without another side's half-given order, or the dice of an unfinished one."""
        pending = self.pending and self.pending.seen_by(side)
        return evolve(self, draft=self.draft if deciding else (), pending=pending)


S = TypeVar("S")
P_co = TypeVar("P_co", bound=Progress, covariant=True)


class _HasPlay(Protocol[P_co]):
    @property
    def play(self) -> P_co | None: ...


def progress(state: _HasPlay[P_co]) -> P_co:
    """The `play` section of a game that is led."""
    assert state.play
    return state.play


def sheets_of(state: Any) -> Mapping[str, Sheet]:
    """The sheets that a state holds, whether or not it is led."""
    led: Progress | None = getattr(state, "play", None)
    return led.sheets if led else {}


def with_sheet(state: S, seat: str, sheet: Sheet | None) -> S:
    """The state with this as the seat's sheet, or with none."""
    sheets = {**sheets_of(state), seat: sheet}
    return with_progress(state, sheets={key: one for key, one in sheets.items() if one})


def with_sheets_sealed(state: S, reader: str) -> S:
    """Of another seat's sheet, a reader knows only the turn that it covers."""
    if not sheets_of(state).keys() - {reader}:
        return state
    known = {
        seat: sheet if seat == reader else Sheet(sheet.turn, sealed=True)
        for seat, sheet in sheets_of(state).items()
        if seat == reader or sheet.turn is not None
    }
    return with_progress(state, sheets=known)


def with_progress(state: S, **fields: Any) -> S:
    """The state with these fields of its `play` section changed."""
    led: Any = state
    changed: S = evolve(led, play=evolve(led.play, **fields))
    return changed
