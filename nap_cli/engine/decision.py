"""A decision: the side that must choose, its prompt, and its legal options."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from nap_cli.engine.order import Order
from nap_cli.errors import Refusal

MOST_OPTIONS = 200

# The texts of the options that lead, step by step, to one whole order.
OrderSteps = tuple[str, ...]


class Answer(NamedTuple):
    """One answer to a choice inside a procedure."""

    id: str


class Advance(NamedTuple):
    """A step in the order of play that is no procedure, such as the end of a phase."""

    rule: str  # the id of the rule that orders the play
    sentence: str  # what the report says, without a full stop; empty to say nothing
    change: Callable[[Any], Any]  # from the state to the next
    secret: bool = False  # only the side that takes it is told


class Option(NamedTuple):
    """One legal order, or the first words of some.

    `then` is a function when more must be chosen, and gives the decision that follows. Every
    such step must lead to at least one whole order.
    """

    text: str  # short, in the game's words, and never a bare number
    then: "Order | Advance | Answer | Callable[[], Decision]"
    label: str | Callable[[], str] = ""  # what it means or costs; a function if that is slow
    group: str = ""  # the heading that it is listed under
    alias: str = ""  # another way to type it
    optional: bool = False  # a step that may be left out when a whole order is typed
    odds: Callable[[], tuple[Any, Order]] | None = None  # the state and combat that it leads to

    @property
    def is_step(self) -> bool:
        return callable(self.then)

    @property
    def answer(self) -> str:
        """The id that it gives to a choice inside a procedure."""
        assert isinstance(self.then, Answer)
        return self.then.id

    @property
    def description(self) -> str:
        return self.label if isinstance(self.label, str) else self.label()


class Decision(NamedTuple):
    side: str
    prompt: str  # one line
    options: Sequence[Option]
    advice: str | None = None  # the text of doctrine's option, where the rule itself gives one
    choice: str = ""  # the name of the procedure's choice, if it is one
    seat: str = ""  # the nation that decides, if it has a seat apart from its side

    def option(self, text: str) -> Option | None:
        """The option with exactly this text."""
        for option in self.options:
            if option.text == text:
                return option
        return None

    def follow(self, path: OrderSteps) -> list[Option]:
        """The options that these texts name, step by step."""
        decision, options = self, []
        for text in path:
            if (option := decision.option(text) or decision.paged().option(text)) is None:
                raise Refusal(f"{' '.join(path)} is not a legal order: {decision.prompt}")
            options.append(option)
            decision = option.then() if callable(option.then) else decision
        return options

    def put_to(self, side: str) -> "Decision":
        """The same decision, and every step that follows it, as another side's."""

        def handed_on(step: Callable[[], Decision]) -> Callable[[], Decision]:
            return lambda: step().put_to(side)

        options = [
            one._replace(then=handed_on(one.then)) if callable(one.then) else one
            for one in self.options
        ]
        return self._replace(side=side, options=options)

    def paged(self) -> "Decision":
        """The same decision, in pages if it has too many options to list."""
        if len(self.options) <= MOST_OPTIONS:
            return self
        size = max(MOST_OPTIONS // 2, -(-len(self.options) // MOST_OPTIONS))
        parts = [self.options[at : at + size] for at in range(0, len(self.options), size)]
        pages = [self._page(number, part) for number, part in enumerate(parts, 1)]
        return self._replace(options=pages)

    def _page(self, number: int, options: Sequence[Option]) -> Option:
        label = f"From {options[0].text} to {options[-1].text}"
        page = self._replace(options=options)
        return Option(f"page {number}", lambda: page, label, optional=True)


def order_text(options: Sequence[Option]) -> str:
    """The steps of an order on one line."""
    return " ".join(option.text for option in options if not option.optional)
