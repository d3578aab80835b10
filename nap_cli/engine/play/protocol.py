"""What a game must say for nap to lead it, in six parts, by who asks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from random import Random
from typing import Any, Generic, Literal, NamedTuple, TypeVar, cast

from attrs import evolve

from nap_cli.engine.decision import Advance, Decision, OrderSteps
from nap_cli.engine.order import Order
from nap_cli.engine.play.progress import GameResult, Progress, with_sheets_sealed
from nap_cli.engine.play.sheet_terms import SheetTerms
from nap_cli.errors import Refusal
from nap_cli.records.annotations import EMPTY
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import titled

S = TypeVar("S")
Ending = Literal["last-turn", "sudden", "destroyed", "surrender", "capital"]

# The viewers that are no seat: one sees everything, and the other what all seats may know.
UMPIRE, PUBLIC = "umpire", "public"


class Applied(NamedTuple):
    """An order that has just been carried out. An `Advance` has no facts or outcome."""

    order: Order | Advance
    side: str | None  # None if the rules did it by themselves, or the umpire forced it
    before: Any
    facts: Any = None
    outcome: Any = None

    @property
    def rule(self) -> str:
        """The id of the procedure, or of the order of play if it was an `Advance`."""
        return self.order.procedure if isinstance(self.order, Order) else self.order.rule


class Plan(NamedTuple):
    """A way to play a turn, which a seat follows, and search tries, as a whole."""

    first: OrderSteps
    # From the side's view and a later decision to the rest of the plan; None if it has no say.
    then: "Callable[[Any, Decision], Plan | None] | None" = None
    doubt: float = 0.0  # the chance of winning that doctrine thinks it throws away


class Standing(NamedTuple):
    """One side's score, line by line."""

    side: str
    lines: Sequence[tuple[int | None, str]]  # points and the reason; None where they are secret

    @property
    def score(self) -> int:
        return sum(points or 0 for points, _ in self.lines)


class SuddenVictory(NamedTuple):
    """A side wins as a turn ends in which it holds all these places, which are given by name."""

    side: str
    places: Sequence[str]
    lacking: Sequence[str]


class OrderOfPlay(ABC, Generic[S]):
    """What the runner asks: who decides, what is legal, and what follows.

    The state has a field `play`, which is None until the game is led and then a `Progress`.
    """

    rule: str  # the id of the rule that gives the order of play
    leads = True  # a choice inside an order waits for the side that must make it

    @abstractmethod
    def sides(self, state: S) -> Sequence[str]: ...

    @abstractmethod
    def decision(self, view: S, rules: Rulebook) -> Decision:
        """Who decides now, and every legal order. Asked only when nothing is automatic."""

    @abstractmethod
    def after(self, state: S, rules: Rulebook, applied: Applied) -> S:
        """Move the order of play on, count losses, and set the result if the game has ended."""

    def begin(self, state: S, rules: Rulebook) -> S:
        """Add the `play` section. Raises Refusal if the file lacks something that play needs."""
        return cast(S, evolve(cast(Any, state), play=Progress()))

    def refusals(self, view: S, rules: Rulebook, order: Order) -> Iterable[str]:
        """Why the order of play forbids this procedure now. The procedure checks the rest."""
        return ()

    def automatic(self, state: S, rules: Rulebook) -> Order | Advance | None:
        """What the rules do next by themselves, if anything."""
        return None

    def deciding_side(self, state: S, rules: Rulebook) -> str:
        """Whose view to ask for the decision. Asked only when the game hides something."""
        return self.decision(state, rules).side

    def side_of(self, state: S, order: Order, owner: str) -> str:
        """The side that makes a choice which this order's procedure gives to `owner`."""
        return owner

    def turn(self, state: S) -> int:
        """The number of the turn being played, from 1."""
        return 1

    def is_open(self, state: S) -> bool:
        """Whether this is a part of a game, such as a battle, that is under way by itself."""
        return False


class Seats(OrderOfPlay[S]):
    """Who sits at the game. Each side is a seat, and a game may give its nations their own.

    A nation has one while the `seats` of the `play` section name it.
    """

    sheets: SheetTerms[Any] = SheetTerms()

    def nations(self, state: S) -> Mapping[str, str]:
        """The nations that may have a seat, each with its side. A neutral is its own side."""
        return {}

    def playing(self, state: S) -> Sequence[str]:
        """The seats that have something to play. A side has not, if each of its nations has one."""
        return self.sides(state)

    def seated(self, state: S, before: Mapping[str, str]) -> S:
        """The state with whatever follows from a change of its `seats`, which were `before`."""
        return state

    def deciding_seat(self, state: S, rules: Rulebook) -> str:
        """The seat of `deciding_side` that decides."""
        return self.deciding_side(state, rules)

    def seat_of(self, state: S, order: Order, owner: str) -> str:
        """The seat that makes a choice which this order's procedure gives to `owner`."""
        return self.side_of(state, order, owner)

    def side_of_seat(self, state: S, seat: str) -> str:
        """The side whose secrets a seat shares."""
        return seat


class Score(Generic[S]):
    """What the status, the story and a study ask: who leads, and who has won."""

    def standing(self, view: S, rules: Rulebook) -> Sequence[Standing]:
        """The score now. It is also asked of a game that is not led."""
        return ()

    def nations_standing(self, view: S, rules: Rulebook) -> Sequence[Standing]:
        """Each nation's own score, in a game that keeps one. It decides nothing."""
        return ()

    def result(self, state: S, rules: Rulebook) -> GameResult | None:
        led: Progress = cast(Any, state).play
        if led.result and (nations := self.nations_standing(state, rules)):
            return evolve(led.result, nations={one.side: one.score for one in nations})
        return led.result

    def won_by(self, state: S, rules: Rulebook, among: Collection[str], reason: str) -> GameResult:
        """The result in which the highest score among these sides wins. Equals draw."""
        scores = {one.side: one.score for one in self.standing(state, rules)}
        best = [side for side in among if scores[side] == max(scores[one] for one in among)]
        return GameResult(reason, best[0] if len(best) == 1 else None, scores)

    def scored(self, state: S, applied: Applied) -> S:
        """The state once its `play` section has counted an order's losses and conquests."""
        return state

    def last_turn(self, state: S) -> int | None:
        """The number of the turn with which the game ends, if it has one."""
        return None

    def sudden_victories(self, view: S) -> Sequence[SuddenVictory]:
        return ()

    def other_sudden_victories(self, view: S) -> Iterable[str]:
        """A short sentence for each way to win at once that is not by holding places."""
        return ()

    def terms(self, view: S, rules: Rulebook) -> Iterable[str]:
        """The terms of victory, in sentences."""
        return ()

    def reinforced(self, before: S, after: S) -> Collection[str]:
        """The places where pieces came on as a turn began. The turn before owes them nothing."""
        return ()

    def objectives_held(self, view: S) -> Mapping[str, tuple[int, str | None]]:
        """The points for each place that counts towards victory, and the side that holds it."""
        return {}

    def losses(self, state: S) -> Mapping[str, int]:
        """What each side has lost since play began."""
        return {}

    def how_ended(self, state: S, last: Applied | None) -> Ending:
        """Why this game is over. `last` is the order that ended it, if that is known."""
        return "last-turn"

    def battle_place(self, applied: Applied) -> str | None:
        """Where this order of one of `Words.battles` has ended a battle. None if it has not."""
        assert isinstance(applied.order, Order)
        if not getattr(applied.outcome, "finished", True):
            return None
        return applied.order.names[0] if applied.order.names else "none"

    def key_places(self, state: S) -> Sequence[str]:
        """The objectives and capitals."""
        return list(self.objectives_held(state))

    def key_holders(self, state: S) -> Mapping[str, str]:
        """The side that holds each of them, if any does."""
        return {at: side for at, (_, side) in self.objectives_held(state).items() if side}

    def may_change_hands(self, before: S, after: S) -> bool:
        """False if no place can have, which spares a study from asking after every order."""
        return True


class Fog(Generic[S]):
    """What is asked before anything is shown to a player. By default a game has no secrets."""

    # By procedure, the fields of its outcome that every side sees.
    open_outcomes: Mapping[str, Sequence[str]] = EMPTY
    # Whether what was in the open before the game began to hide things may be a secret now.
    hides_past = True

    def hides(self, state: S) -> bool:
        """Whether the game has secrets now. So has a view of it."""
        return False

    def view(self, state: S, side: str) -> S:
        """The state as a side sees it, or as `PUBLIC` does. Asked only of a game with secrets."""
        return state

    def tracked(self, state: S, side: str) -> S:
        """A view to list changes between, where `view` would make things seem to come and go."""
        return self.view(state, side)

    def sample_hidden(self, view: S, rules: Rulebook, random: Random) -> S:
        """A whole state that fits the view, with what is hidden guessed at random."""
        return view

    def sighted(self, before: S, after: S) -> bool:
        """Whether a side learned a secret, other than by dice or cards, between these states."""
        return False


class Judgement(Generic[S]):
    """What the machine's players ask. Search needs none of it, but plays better with it."""

    effort = 100  # the playouts that search makes by default: about a second's worth
    width = 6  # the candidates that it tries, at the least effort that affords them
    clear_lead = 0.7  # the standard errors by which one must beat doctrine's own
    advice_effort = 0  # if not three times as much, since a player who asks will wait longer
    quick_fights = 1200  # the trial combats that a list of orders can afford: under half a second

    def preferences(self, view: S, rules: Rulebook, decision: Decision) -> Iterable[OrderSteps]:
        """Whole orders that doctrine thinks sensible, the best first. None without doctrine."""
        return [(decision.advice,)] if decision.advice else ()

    def varied_preferences(
        self, view: S, rules: Rulebook, decision: Decision, random: Random
    ) -> Iterable[OrderSteps]:
        """`preferences` as a seat plays them, with near-equal orders ranked by its own numbers.

        Call only `random.random()`, which gives the same numbers in every version of Python.
        """
        return self.preferences(view, rules, decision)

    def plan_for_turn(
        self, view: S, rules: Rulebook, decision: Decision, random: Random | None
    ) -> Plan | None:
        """Doctrine's order and those that follow it, where it plans several at once."""
        return None

    def plans(self, view: S, rules: Rulebook, decision: Decision, random: Random) -> Iterable[Plan]:
        """What search tries, doctrine's own first. By default doctrine follows each preference."""
        return map(Plan, self.varied_preferences(view, rules, decision, random))

    def estimate(self, state: S, rules: Rulebook) -> Mapping[str, float] | None:
        """Each side's chance of winning from here, roughly, so that a playout can stop short."""
        return None

    def value_of_guess(self, state: S, rules: Rulebook) -> Mapping[str, float] | None:
        """What the end of a game that began with a guess is worth; None for just who has won."""
        return None

    def rough_chance(self, view: S, rules: Rulebook, combat: Order) -> float | None:
        """The attacker's chance by a rule of thumb, where a list cannot afford trial combats."""
        return None

    def stops_playout(self, root: S, state: S, orders: int) -> bool:
        """Whether a playout has gone far enough from `root`, in so many orders, to be estimated."""
        return orders >= 12


class Wording(Generic[S]):
    """What messages ask."""

    def nicknames(self, view: S) -> Mapping[str, str]:
        """Other names that a player may type for a piece, each with its id."""
        return {}

    def side_name(self, state: S, side: str) -> str:
        """A side or a seat as the subject of a sentence."""
        return titled(side)

    def guess(self, view: S, rules: Rulebook, words: Sequence[str]) -> Order | None:
        """What a player meant by words that are no legal order, so the refusal can say why."""
        return None

    def example_victory(self, state: S) -> str:
        """A `victory` section for a game that has none, as text to paste."""
        return ""

    def warnings(self, state: S, rules: Rulebook) -> Iterable[str]:
        """Whatever is valid in the scenario but cannot work."""
        return ()


class Play(Seats[S], Score[S], Fog[S], Judgement[S], Wording[S]):
    """One game. It keeps no state of its own, and changes none in place.

    A new game needs only `sides`, `decision` and `after`, and `standing` if it keeps a score.
    """

    def seen_by(self, state: S, viewer: str, *, tracked: bool = False) -> S:
        """All that this viewer may know of the state."""
        if viewer == UMPIRE:
            return state
        if self.hides(state) and not getattr(state, "view_of", None):
            side = self.side_of_seat(state, viewer)
            state = self.tracked(state, side) if tracked else self.view(state, side)
        return with_sheets_sealed(state, viewer)


class FreePlay(Play[Any]):
    """The order of play where the players lead: it allows everything, and waits for nobody.

    For a ruling that the umpire forces on a led game, `scorer` still counts its losses.
    """

    leads = False

    def __init__(self, scorer: Play[Any] | None = None) -> None:
        self.scorer = scorer

    def sides(self, state: Any) -> Sequence[str]:
        return ()

    def decision(self, view: Any, rules: Rulebook) -> Decision:
        raise Refusal("The players lead this game, so nap has no decision to put to them.")

    def after(self, state: Any, rules: Rulebook, applied: Applied) -> Any:
        return self.scorer.after(state, rules, applied) if self.scorer else state
