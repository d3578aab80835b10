"""What a command, a batch line or an API call can say about a ruling, order, roll or table."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from nap_cli.engine.decision import OrderSteps
from nap_cli.engine.dice_source import Typed
from nap_cli.engine.order import Order
from nap_cli.engine.procedure import NoFacts, Procedure
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import UsageError
from nap_cli.records.annotations import EMPTY
from nap_cli.rulebook.house_rules import HouseRule


def _by_order_of_play(facts: NoFacts, rules: None, referee: Referee) -> NoFacts:
    raise UsageError("Only a game that nap leads takes orders.")


# What `nap play` asks for: whichever procedure the order of play makes of the request's `order`.
NEXT_ORDER = Procedure("play", resolve=_by_order_of_play)


class Request(NamedTuple):
    """A procedure's command, or an order to a led game."""

    procedure: Procedure[Any, Any] = NEXT_ORDER
    names: Sequence[str] = ()
    facts: Mapping[str, Any] = EMPTY  # as typed: nested or dotted, not yet checked
    choices: Mapping[str, Sequence[str]] = EMPTY  # with the names that are given by flag
    dice: Sequence[Typed] | None = None
    cards: Sequence[Sequence[str]] | None = None
    seed: int | None = None
    modifiers: Sequence[str] = ()
    house_rules: Sequence[HouseRule] = ()
    side: str | None = None  # --as
    note: str | None = None
    why: bool = False
    dry_run: bool = False
    auto: bool = False
    force: bool = False
    write: bool = False
    reroll: bool = False
    command: str = ""  # as typed; errors name flags when there is one
    brief: bool = False  # only the outcome is wanted
    order: str | OrderSteps | Order | None = None  # typed words, options' texts, or a command
    seats: Sequence[str] = ()
    sheet: str | None = None  # the text of an order sheet to hand in
    chances: bool = False  # a person will read the next orders, so give each attack's chance


class RollRequest(NamedTuple):
    expression: str
    label: str | None = None
    dice: Sequence[Typed] | None = None
    seed: int | None = None
    note: str | None = None
    dry_run: bool = False
    reroll: bool = False
    command: str = ""
    times: int | None = None


class TableRequest(NamedTuple):
    name: str  # in the game's tables, or of a file
    facts: Mapping[str, Any] = EMPTY
    modifiers: Sequence[str] = ()
    dice: Sequence[Typed] | None = None
    seed: int | None = None
    note: str | None = None
    why: bool = False
    dry_run: bool = False
    reroll: bool = False
    command: str = ""
    roll: str | None = None  # the dice, in place of the chart's own
    encoding: str | None = None  # of the chart's file
    house_rules: Sequence[HouseRule] = ()


class OwnPlayer(ABC):
    """A player written in Python. As text it is its name."""

    @abstractmethod
    def agent(self, game: Any, start: Any) -> Any:
        """Its agent for this game, which is played from the position `start`."""


Seating = str | tuple[str, OwnPlayer]  # SEAT=PLAYER as it is typed, or the two apart


def seating(seat: str, player: object) -> Seating:
    return (seat, player) if isinstance(player, OwnPlayer) else f"{seat}={player}"


class GameRequest(NamedTuple):
    """A whole game, to be played to its end by the machine."""

    seats: Sequence[Seating] = ()
    house_rules: Sequence[HouseRule] = ()
    edits: Sequence[tuple[str, object]] = ()  # paths of the game file, and their values
    side: str | None = None
    seed: int | None = None
    command: str = ""


Subject = Request | RollRequest | TableRequest
Studied = Subject | GameRequest
