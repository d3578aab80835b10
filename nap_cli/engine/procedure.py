"""The two kinds of procedure, and the scene in which they see a game."""

from collections.abc import Callable, Mapping, Sequence
from types import NoneType
from typing import Any, Generic, NamedTuple, NoReturn, TypeVar, get_args, get_type_hints

from attrs import frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.modifiers import Modifier
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError, UsageError
from nap_cli.records.diff import members
from nap_cli.rulebook.catalog import rule
from nap_cli.rulebook.rule import Rule
from nap_cli.rulebook.rulebook import Numbers, Rulebook
from nap_cli.text.matching import find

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
    """The game and the things named in it, as `gather`, `apply` and `change` see them."""

    is_guess = False  # a flag stands in for something that this view of the game hides

    def __init__(
        self,
        game: G,
        names: N,
        rules: Rulebook,
        given: Mapping[str, object],
        choices: Mapping[str, Sequence[str]],
        forced: bool = False,
    ) -> None:
        self.game, self.names, self.rules = game, names, rules
        self.given = given  # the facts typed as flags, by dotted path
        self.choices = choices
        self.forced = forced  # the umpire overrules any refusal
        self.tables = rules.tables
        self.refusals: list[str] = []
        self.warnings: list[str] = []

    def anew(self) -> "Scene[G, N]":
        """The same scene with no refusals or warnings, for the rule to run in again."""
        return Scene(self.game, self.names, self.rules, self.given, self.choices, self.forced)

    def refuse(self, reason: str) -> None:
        """The rules forbid this. `gather` goes on, so every reason is told and --force works."""
        self.refusals.append(reason)

    def warn(self, warning: str) -> None:
        self.warnings.append(warning)

    @property
    def place(self) -> str:
        """Where the first thing named stands; empty if nothing is named."""
        first: Any = next(iter((members(self.names) or {}).values()), None)
        first = first[0] if isinstance(first, tuple) and first else first
        return place_of(self.game, first) if isinstance(first, str) else ""

    @property
    def turn(self) -> int:
        """0 in a game that does not number its turns."""
        holders = (self.game, *(getattr(self.game, key, None) for key in ("sequence", "play")))
        turns = (getattr(holder, "turn", None) for holder in holders)
        return next((turn for turn in turns if isinstance(turn, int)), 0)


def place_of(game: object, name: str) -> str:
    """Where the piece of this name stands; else the name itself."""
    sections = (one for one in (members(game) or {}).values() if isinstance(one, Mapping))
    places = (getattr(section.get(name), "at", None) for section in sections)
    return next((at for at in places if isinstance(at, str)), name)


@frozen
class NoFacts:
    """The facts of a procedure that takes none."""


class Procedure(Generic[F, R]):
    """A rule with a chart behind it: facts go in, and an outcome comes out.

    On a game, `gather` supplies the facts and `apply` writes the outcome back. The classes of
    the facts, outcome, rules and names are read from these functions' annotations. Functions that
    have none need those classes given, all together.
    """

    change: Callable[[Scene[Any, Any], F, Referee], tuple[R, Any]] | None = None
    needs_game = False  # it has no meaning from flags alone
    ignores_fog = False  # its report may tell the secrets of the pieces that it names

    def __init__(
        self,
        id: str,
        *,
        resolve: Callable[[F, Any, Referee], R],
        facts: type[F] | None = None,
        outcome: type[R] | None = None,
        rules: type[Numbers] | None = None,
        choices: Sequence[Choice] = (),
        headline: str | None = None,
        names: type | None = None,
        gather: Callable[[Scene[Any, Any]], Known] | None = None,
        apply: Callable[[Scene[Any, Any], F, R], object] | None = None,
    ) -> None:
        if facts is None or outcome is None:
            facts, numbers, _, outcome = _annotations(resolve, 3)
            rules = rules or (None if numbers is NoneType else numbers)
            if on_game := gather or apply:
                names = names or _names_in(_annotations(on_game, 1 if gather else 3)[0])
        self.id, self.resolve = id, resolve
        self.facts: type[F] = facts
        self.outcome: type[R] = outcome
        self.rules, self.choices = rules, choices
        self.headline = headline  # the outcome's field that printed odds go by
        self.names, self.gather, self.apply = names, gather, apply
        self.ruleset = id.partition(".")[0]

    @property
    def rule(self) -> Rule:
        """Its title, text and example."""
        return rule(self.id)


class GameProcedure(Procedure[F, R]):
    """A rule that works on the game itself: `change` gives its outcome and the new state.

    `gather` may still supply facts and refusals before any die is rolled. With a `resolve` too,
    the procedure also works from flags alone.
    """

    def __init__(
        self,
        id: str,
        *,
        change: Callable[[Scene[Any, Any], F, Referee], tuple[R, Any]],
        facts: type[F] | None = None,
        outcome: type[R] | None = None,
        resolve: Callable[[F, Any, Referee], R] | None = None,
        rules: type[Numbers] | None = None,
        choices: Sequence[Choice] = (),
        headline: str | None = None,
        names: type | None = None,
        gather: Callable[[Scene[Any, Any]], Known] | None = None,
    ) -> None:
        if facts is None or outcome is None:
            scene, facts, _, result = _annotations(change, 3)
            outcome, names = get_args(result)[0], names or _names_in(scene)
        super().__init__(
            id,
            facts=facts,
            outcome=outcome,
            resolve=resolve or _only_on_a_game,
            rules=rules,
            choices=choices,
            headline=headline,
            names=names,
            gather=gather,
        )
        self.change, self.needs_game = change, resolve is None


def _annotations(function: Callable[..., object], arguments: int) -> list[Any]:
    """The type of each argument, and then of the result."""
    types = list(get_type_hints(function).values())
    if len(types) <= arguments:
        raise TypeError(
            f"Annotate the arguments and the result of {function.__name__}, "
            "or give the procedure its classes: facts, outcome, and any rules and names."
        )
    return types


def _names_in(scene: Any) -> type | None:
    """The class of names in an annotation such as `Scene[Game, Names]`."""
    names = get_args(scene)[1] if get_args(scene) else Any
    return None if names in (NoneType, Any) else names


def _only_on_a_game(facts: object, rules: object, referee: Referee) -> NoReturn:
    raise UsageError("This procedure needs a game.")


def modifiers_for(
    procedure: Procedure[Any, Any], typed: Sequence[str], rules: Rulebook
) -> tuple[Modifier, ...]:
    """The typed modifiers, with each one that is asked for under the club's own name for it."""

    def named(one: Modifier) -> Modifier:
        names = {own.name: own.name for own in rules.named_modifiers(procedure.id, procedure.facts)}
        among = f"the house rules' modifiers to {procedure.id}"
        return one._replace(reason=find(one.reason, names, among, FactError))

    return tuple(named(one) if one.is_request else one for one in map(Modifier.typed, typed))
