"""What a game must say for nap to lead it, play it and simulate it."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol, TypeVar

from nap_cli.engine.decision import Advance, Decision, OrderSteps
from nap_cli.engine.order import Order
from nap_cli.engine.play.progress import GameResult
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import titled

S = TypeVar("S")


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


class Standing(NamedTuple):
    """One side's score, line by line."""

    side: str
    lines: Sequence[tuple[int | None, str]]  # points and the reason; None where they are secret

    @property
    def score(self) -> int:
        return sum(points or 0 for points, _ in self.lines)


class Play(Protocol[S]):
    """One game's order of play. It keeps no state of its own, and changes none in place.

    The state has a field `play`, which is None until the game is led and then a `Progress`.
    """

    rule: str  # the id of the rule that gives the order of play
    effort: int = 100  # the playouts that search makes by default: about a second's worth

    def sides(self, state: S) -> Sequence[str]: ...

    def begin(self, state: S, rules: Rulebook) -> S:
        """Add the `play` section. Raises Refusal if the file lacks something that play needs."""

    def decision(self, view: S, rules: Rulebook) -> Decision:
        """Who decides now, and every legal order. Asked only when nothing is automatic."""

    def refusals(self, view: S, rules: Rulebook, order: Order) -> Iterable[str]:
        """Why the order of play forbids this procedure now. The procedure checks the rest."""

    def after(self, state: S, rules: Rulebook, applied: Applied) -> S:
        """Move the order of play on, count losses, and set the result if the game has ended."""

    def automatic(self, state: S, rules: Rulebook) -> Order | Advance | None:
        """What the rules do next by themselves, if anything."""
        return None

    def result(self, state: S, rules: Rulebook) -> GameResult | None:
        result: GameResult | None = state.play.result  # type: ignore[attr-defined]
        return result

    def is_open(self, state: S) -> bool:
        """Whether this is a part of a game, such as a battle, that is under way by itself."""
        return False

    def side_name(self, state: S, side: str) -> str:
        """The side as the subject of a sentence."""
        return titled(side)

    def side_of(self, state: S, order: Order, owner: str) -> str:
        """The side that makes a choice which this order's procedure gives to `owner`."""
        return owner

    def guess(self, view: S, rules: Rulebook, words: Sequence[str]) -> Order | None:
        """What a player meant by words that are no legal order, so the refusal can say why."""
        return None

    def turn(self, state: S) -> int:
        """The number of the turn being played, from 1."""
        return 1

    def standing(self, view: S, rules: Rulebook) -> Sequence[Standing]:
        """The score now. It is also asked of a game that is not led."""
        return ()

    def objectives_held(self, view: S) -> Mapping[str, tuple[int, str | None]]:
        """The points for each place that counts towards victory, and the side that holds it."""
        return {}

    def losses(self, state: S) -> Mapping[str, int]:
        """What each side has lost since play began."""
        return {}

    def example_victory(self, state: S) -> str:
        """A `victory` section for a game that has none, as text to paste."""
        return ""

    def warnings(self, state: S, rules: Rulebook) -> Iterable[str]:
        """Whatever is valid in the scenario but cannot work."""
        return ()

    # Fog of war

    def hides(self, state: S) -> bool:
        return False

    def view(self, state: S, side: str) -> S:
        """The state as one side sees it. Asked only when the game hides something."""
        return state

    def deciding_side(self, state: S, rules: Rulebook) -> str:
        """Whose view to ask for the decision. Asked only when the game hides something."""
        return self.decision(state, rules).side

    def sample_hidden(self, view: S, rules: Rulebook, random: Random) -> S:
        """A whole state that fits the view, with what is hidden guessed at random."""
        return view

    def sighted(self, before: S, after: S) -> bool:
        """Whether a side learned a secret, other than by dice or cards, between these states."""
        return False

    # The machine's players

    def preferences(self, view: S, rules: Rulebook, decision: Decision) -> Iterable[OrderSteps]:
        """Whole orders that doctrine thinks sensible, the best first. None without doctrine."""
        return [(decision.advice,)] if decision.advice else ()

    def estimate(self, state: S, rules: Rulebook) -> Mapping[str, float] | None:
        """Each side's chance of winning from here, roughly, so that a playout can stop short."""
        return None

    def stops_playout(self, root: S, state: S, orders: int) -> bool:
        """Whether a playout has gone far enough from `root`, in so many orders, to be estimated."""
        return orders >= 12
