"""The impulse track's part of the game file. The cards themselves stay with the players."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, get_args

from attrs import frozen

from nap_cli.engine.ruleset import GameType
from nap_cli.records.annotations import Between, Count, Record, Refers
from nap_cli.records.load import Problem

Nation = Literal[
    "france", "britain", "austria", "russia", "prussia", "spain", "ottomans", "sweden", "denmark"
]
NATIONS: tuple[Nation, ...] = get_args(Nation)
PowerId = Annotated[Nation, Refers("powers")]
Ordinal = Annotated[int, Between(1, 9999)]


@frozen
class Power(Record):
    cards: Count
    name: str | None = None
    resources: Count | None = None
    reserve_used: bool = False
    proxy: bool = False
    pact: PowerId | None = None

    @property
    def is_neutral_proxy(self) -> bool:
        return self.proxy and self.pact is None


@frozen
class Impulse(Record):
    """An impulse that has begun and not yet ended."""

    nation: PowerId
    card: Literal["cp", "event"] | None = None  # how its card was played, once it has been
    plus: Literal["resource", "reserve"] | None = None
    cp: Count = 0
    final: bool = False  # no other nation had cards when it began


@frozen
class ImpulseGame:
    powers: Mapping[Nation, Power]
    year: Ordinal = 1805
    turn: Ordinal = 1
    round: Ordinal = 1
    phase: Literal["impulses", "attrition"] = "impulses"
    scheduled: PowerId | None = None
    impulse: Impulse | None = None
    last_impulse: PowerId | None = None
    preempted_by: PowerId | None = None  # until the scheduled nation has had its impulse
    loses_impulse: PowerId | None = None  # unless another nation plays first
    top_discard: str | None = None

    @property
    def hands(self) -> dict[Nation, int]:
        return {nation: power.cards for nation, power in self.powers.items()}

    @property
    def holding_cards(self) -> list[Nation]:
        return [nation for nation, power in self.powers.items() if power.cards]


def _check(game: ImpulseGame) -> Iterator[Problem]:
    if not game.powers:
        yield Problem(("powers",), "list at least one nation.")
    for nation, power in game.powers.items():
        if power.pact and not power.proxy:
            yield Problem(("powers", nation, "pact"), "only a proxy has a pact; add proxy: true.")
        elif power.pact and game.powers[power.pact].proxy:
            yield Problem(("powers", nation, "pact"), "must be a nation that is not a proxy.")


GAME_TYPE = GameType(ImpulseGame, frozenset(NATIONS), _check)
