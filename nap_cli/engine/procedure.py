"""A procedure: facts in, one `resolve`, an outcome out, and its two ends in a game."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from nap_cli.engine.choices import Choice
from nap_cli.rulebook.rulebook import Numbers, Rulebook

if TYPE_CHECKING:
    from nap_cli.engine.referee.base import Referee

F = TypeVar("F")
G = TypeVar("G")
N = TypeVar("N")
R = TypeVar("R")

# Facts from a game, nested as the Facts class is. A fact left out keeps its default.
Known = dict[str, Any]


class Unknown(NamedTuple):
    """A fact that the game does not track. `why` is a sentence without its full stop."""

    why: str
    decides: bool = False  # its default would decide the result, so it must be supplied


class Scene(Generic[G, N]):
    """The game and the things named in it, as `gather` and `apply` see them."""

    def __init__(
        self,
        game: G,
        names: N,
        rules: Rulebook,
        given: Mapping[str, object],
        choices: Mapping[str, Sequence[str]],
    ) -> None:
        self.game, self.names, self.rules = game, names, rules
        self.given = given  # the facts typed as flags, by dotted path
        self.choices = choices
        self.tables = rules.tables
        self.refusals: list[str] = []
        self.warnings: list[str] = []

    def refuse(self, reason: str) -> None:
        """The rules forbid this. `gather` goes on, so every reason is told and --force works."""
        self.refusals.append(reason)

    def warn(self, warning: str) -> None:
        self.warnings.append(warning)


class Procedure(Generic[F, R]):
    def __init__(
        self,
        id: str,
        *,
        facts: type[F],
        outcome: type[R],
        resolve: Callable[[F, Any, "Referee"], R],
        rules: type[Numbers] | None = None,
        choices: Sequence[Choice] = (),
        headline: str | None = None,
        names: type | None = None,
        gather: Callable[[Scene[Any, Any]], Known] | None = None,
        apply: Callable[[Scene[Any, Any], F, R], object] | None = None,
        needs_game: bool = False,
    ) -> None:
        self.id, self.facts, self.outcome, self.resolve = id, facts, outcome, resolve
        self.rules, self.choices = rules, choices
        self.headline = headline  # the outcome's field that printed odds go by
        self.names, self.gather, self.apply = names, gather, apply
        self.needs_game = needs_game  # it has no meaning from flags alone
        self.ruleset = id.partition(".")[0]
