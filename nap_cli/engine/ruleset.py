"""The manifest in which a ruleset tells the rest of nap what it has."""

from collections.abc import Callable, Iterable
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, cast

from nap_cli.engine.status import Status
from nap_cli.records.house_words import HouseWords
from nap_cli.records.load import Problem
from nap_cli.rulebook.rulebook import Rulebook

if TYPE_CHECKING:
    from nap_cli.engine.game_map import GameMap
    from nap_cli.engine.play.protocol import Play
    from nap_cli.engine.what_if import Staging
    from nap_cli.engine.words import Words

T = TypeVar("T")


class Lazy(Generic[T]):
    """An object in a module that is imported on first use, so that a ruling starts quickly."""

    def __init__(self, module: str, name: str) -> None:
        self.module, self.name = module, name

    @cached_property
    def value(self) -> T:
        return cast(T, getattr(import_module(self.module), self.name))


class GameType(NamedTuple):
    """A kind of game: the part of the file that one or more rulesets play on."""

    state: type  # an attrs class whose fields are top-level keys
    well_known: frozenset[str] = frozenset()  # ids that the rules name, in any spelling
    check: Callable[[Any], Iterable[Problem]] | None = None  # faults across several entries
    # Notes on a state the file's `rules`, and the words that house rules add.
    with_rules: Callable[[Any, frozenset[str], HouseWords], Any] | None = None


class Ruleset(NamedTuple):
    """What a ruleset's package declares as `RULESET`.

    Its text and numbers are in `rulesets/NAME.yaml`, and its procedures in the package's
    `procedures`. A ruleset has either a `state` and a `blank.yaml` of its own, or `extends`.
    """

    name: str
    package: str
    state: Lazy[GameType] | None = None
    extends: str | None = None  # the ruleset whose state it plays on
    status: Lazy[Callable[[Any, Rulebook], Status]] | None = None
    check: Lazy[Callable[[Any, Rulebook], Iterable[Problem]]] | None = None  # for `nap check`
    warnings: Lazy[Callable[[Any, Rulebook], Iterable[str]]] | None = None  # valid, but unworkable
    play: "Lazy[Play[Any]] | None" = None  # its order of play, score and secrets
    map: "Lazy[Callable[[Any], GameMap]] | None" = None
    words: "Lazy[Words] | None" = None  # how its changes and turns are told
    what_if: "Lazy[Staging] | None" = None  # brings pieces together, for the odds of their combat
    cannot_lead: str = ""  # else a sentence that says why not
