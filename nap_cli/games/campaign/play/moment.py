"""A moment at which one seat of a led campaign must decide."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence

from nap_cli.engine.decision import Decision, Option, OrderSteps
from nap_cli.engine.order import Order
from nap_cli.games.campaign.play.order_times import when_given
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.seats import seat_for
from nap_cli.games.campaign.state.turn_order import deciding_for
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook


class Moment(ABC):
    """It lists its orders, says why any other is out of turn, and knows doctrine's choice."""

    procedures: Collection[str] = ()  # those that may be ordered now
    task = ""  # what the nation is doing, to end a sentence

    def __init__(self, game: Campaign, rules: Rulebook, nation: str) -> None:
        self.game, self.rules, self.nation = game, rules, nation
        self.side, self.name = deciding_for(game, nation), name_in(game.nations, nation)
        self.seat = seat_for(game, nation)

    @property
    def doing(self) -> str:
        """What is going on, as a sentence without its full stop."""
        last = self.decision().options[-1]
        until = f", until it orders {last.text}" if last.group == "Finish" else ""
        return f"{self.name} is {self.task}{until}"

    @abstractmethod
    def decision(self) -> Decision: ...

    def preferences(self, decision: Decision) -> Iterable[OrderSteps]:
        """Doctrine's orders, the best first. By default they are as listed."""
        return [(option.text,) for option in decision.options]

    def refusals(self, given: Order) -> Iterable[str]:
        """Why the order of play forbids an order now."""
        if given.procedure not in self.procedures:
            return [f"{self.doing}. {when_given(given.procedure)}."]
        return self.why_not(given)

    def why_not(self, given: Order) -> Iterable[str]:
        """Why an order of the right kind is forbidden. By default it must name the nation."""
        return [] if given.names[:1] == (self.nation,) else [f"It is {self.name}'s turn."]

    def asking(self, question: str, options: Sequence[Option]) -> Decision:
        """The decision, with a prompt that gives the date."""
        return Decision(self.side, f"{self.game.date}: {question}", options)
