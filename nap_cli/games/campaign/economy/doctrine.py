"""How the machine spends a nation's points."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import inf
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.engine.decision import OrderSteps
from nap_cli.games.campaign.economy.catalogue import Piece
from nap_cli.games.campaign.economy.legal_orders import (
    END,
    Market,
    path_to_buy,
    path_to_subsidise,
    receivers,
)
from nap_cli.games.campaign.rules.pieces import ArmySize
from nap_cli.games.campaign.state.diplomacy import are_friends, is_major, wars_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import capitals_of, land_borders, maps_owners
from nap_cli.games.campaign.state.logistics import LOGISTICS
from nap_cli.games.campaign.state.pieces import Arm
from nap_cli.games.common.graph import steps_from
from nap_cli.records.annotations import Between, Count
from nap_cli.rulebook.rulebook import Rulebook


@frozen
class Temper:
    RULE: ClassVar[str] = "economy.doctrine"
    aggression: Count
    caution: Count
    shares: Mapping[Arm, Annotated[int, Between(1, 99)]]
    favourites: Mapping[Arm, tuple[Piece, ...]]
    units_for_a_general: Count
    units_for_a_train: Count
    sea_powers: tuple[str, ...]


def preferences(game: Campaign, rules: Rulebook, nation: str) -> Iterator[OrderSteps]:
    """The nation's sensible orders in the production round, the best first."""
    if maps_owners(game):
        yield from _PurchasePlanner(game, rules, nation).purchases()
    yield from _subsidies(game, rules, nation)
    yield (END,)


class _PurchasePlanner:
    """Looks at one nation's needs, and orders what it can afford."""

    def __init__(self, game: Campaign, rules: Rulebook, nation: str) -> None:
        self.game, self.nation, self.book = game, nation, rules
        self.temper, self.market = rules[Temper], Market(game, rules, nation)
        self.forces = [force for force in game.forces.values() if force.nation == nation]
        self.enemies = wars_of(game, nation)
        self.from_enemy = _steps_from_enemy(game, nation)
        self.capitals = capitals_of(game, nation)
        self.threatened = [
            key for key in self.capitals if self.from_enemy.get(key, inf) <= self.temper.caution
        ]

    def purchases(self) -> Iterator[OrderSteps]:
        """What it lacks most comes first, and then units with whatever is left."""
        needs = (self._fort, self._general, self._political_point, self._squadron, self._train)
        for need in needs:
            yield from need()
        yield from self._units()

    def _fort(self) -> Iterator[OrderSteps]:
        """A fort for a threatened capital that has none."""
        regions = self.game.regions or {}
        bare = [key for key in self.threatened if not regions[key].fortification]
        if bare and self.game.lists(LOGISTICS):
            yield from self._in_one_of("fortification", bare)

    def _general(self) -> Iterator[OrderSteps]:
        """A general for units that have gathered with nobody to lead them."""
        led = {force.at for force in self.forces if force.generals}
        waiting = Counter[str]()
        for force in self.forces:
            if force.at and force.at not in led:
                waiting[force.at] += force.size or 0
        enough = self.temper.units_for_a_general if led else 1
        places = [key for key, units in waiting.most_common() if units >= enough]
        yield from self._in_one_of("general", places)

    def _political_point(self) -> Iterator[OrderSteps]:
        """One a round, while there is a neutral to court or a war to join."""
        game, entry = self.game, self.game.nations[self.nation]
        if not game.lists("diplomacy") or self.threatened:
            return
        is_short = entry.political_points < self.temper.aggression
        if not is_short or entry.political_debt or "political-action-point" in entry.bought:
            return
        has_neutral = any(
            is_major(game, key) and not (one.side or one.controlled or one.eliminated)
            for key, one in game.nations.items()
        )
        # A nation at war needs units too, so it spends no more than half on politics.
        spare = self.market.treasury >= 2 * self.market.cost("political-action-point")
        is_wanted = (has_neutral and spare) or not self.enemies
        if is_wanted and self.market.sells("political-action-point"):
            yield path_to_buy("political-action-point", 1, None)

    def _squadron(self) -> Iterator[OrderSteps]:
        """A sea power keeps at least as many squadrons as its enemies have."""
        if self.nation not in self.temper.sea_powers:
            return
        fleets = (self.game.fleets or {}).values()
        own = sum(one.squadrons or 0 for one in fleets if one.nation == self.nation)
        if own < sum(one.squadrons or 0 for one in fleets if one.nation in self.enemies):
            yield from self._in_one_of("squadron", list(self.market.places("squadron")))

    def _train(self) -> Iterator[OrderSteps]:
        """A supply train for a large army that is about to march abroad."""
        if not self.game.lists(LOGISTICS) or self.threatened or not self.enemies:
            return
        supplied = {force.at for force in self.forces if force.supply_trains}
        places = [
            force.at
            for force in self.forces
            if force.at and force.at not in supplied and force.generals
            if (force.size or 0) >= self.temper.units_for_a_train
        ]
        yield from self._in_one_of("supply-train", places)

    def _units(self) -> Iterator[OrderSteps]:
        """The best unit on sale in each arm, the arm that is furthest below its share first."""
        market, shares = self.market, self.temper.shares
        have = Counter[Arm]()
        for force in self.forces:
            for unit in force.units or ():
                have[unit.arm] += unit.count
        arms = sorted(shares, key=lambda arm: Fraction(have[arm], shares[arm]))
        for arm in arms:
            piece = next(filter(market.sells, self.temper.favourites.get(arm, ())), None)
            if piece and (place := self._muster(piece)):
                level = max(Fraction(have[other], shares[other]) for other in arms)
                count = max(1, int(level * shares[arm]) - have[arm])
                while not market.sells(piece, count):
                    count -= 1
                yield path_to_buy(piece, count, place)

    def _muster(self, piece: Piece) -> str | None:
        """Where new units go: a threatened capital, an army with room, or other recruits."""
        size = self.book[ArmySize]
        armies = {
            force.at
            for force in self.forces
            if force.generals and (force.size or 0) < size.limit(self.game, force)
        }
        gathering = {force.at for force in self.forces if force.size and not force.generals}

        preferred = (self.threatened, armies, gathering, self.capitals)

        def rank(key: str) -> list[float]:
            return [*(key not in places for places in preferred), self.from_enemy.get(key, inf)]

        return min(self.market.places(piece), key=rank, default=None)

    def _in_one_of(self, piece: Piece, wanted: list[str]) -> Iterator[OrderSteps]:
        """One of the piece, in the first of these regions that can take it."""
        if wanted and self.market.sells(piece):
            legal = set(self.market.places(piece))
            if place := next((key for key in wanted if key in legal), None):
                yield path_to_buy(piece, 1, place)


def _steps_from_enemy(game: Campaign, nation: str) -> dict[str, int]:
    enemies = wars_of(game, nation)
    places = [f.at for f in game.forces.values() if f.at and f.size != 0 and f.nation in enemies]
    return steps_from(places, land_borders(game))


def _subsidies(game: Campaign, rules: Rulebook, nation: str) -> Iterator[OrderSteps]:
    """What is left goes to an ally at war that can spend it, the one in most danger first."""
    entry = game.nations[nation]
    if entry.produced != game.date:
        return
    danger = {}
    for key in receivers(game, rules, nation):
        if are_friends(game, nation, key) and game.nations[key].controlled and wars_of(game, key):
            steps = _steps_from_enemy(game, key)
            distances = [steps.get(capital, inf) for capital in capitals_of(game, key)]
            if not (game.nations[key].capital_lost or game.nations[key].defeated):
                danger[key] = min(distances, default=inf)
    for key in sorted(danger, key=danger.__getitem__):
        yield path_to_subsidise(key, entry.treasury)
