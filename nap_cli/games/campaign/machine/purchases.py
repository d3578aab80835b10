"""How the machine spends a nation's points: on what its plan for the next turn lacks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from math import fsum

from nap_cli.engine.decision import OrderSteps
from nap_cli.games.campaign.economy.catalogue import Piece
from nap_cli.games.campaign.economy.legal_orders import (
    END,
    Market,
    path_to_buy,
    path_to_subsidise,
    receivers,
)
from nap_cli.games.campaign.economy.temper import Temper
from nap_cli.games.campaign.machine.fleets import SeaPlan
from nap_cli.games.campaign.machine.marches import LandPlan
from nap_cli.games.campaign.machine.missions import AMPLE, FADE, Mission, Task
from nap_cli.games.campaign.machine.plan import variation
from nap_cli.games.campaign.machine.politics import courtable
from nap_cli.games.campaign.machine.survey import AN_ARMY, Survey
from nap_cli.games.campaign.machine.ways import FAR
from nap_cli.games.campaign.state.diplomacy import are_friends, wars_of
from nap_cli.games.campaign.state.geography import capitals_of, maps_owners
from nap_cli.games.campaign.state.logistics import LOGISTICS
from nap_cli.games.campaign.state.pieces import Arm

_UNLED = 0.5  # what recruits are worth where they must wait for a general, or have one bought
_EXPOSED = 0.3  # and where the enemy could overwhelm them
_MANNED = 0.3  # the share of its worth that counts of a mission that has enough troops
_TOO_MANY_TO_IDLE = 2  # a garrison gets a general once it has so many times the usual units
_MOST_WANTS = 3
_WORTH_ONE = 3  # the units that it must still afford, to buy a general for new recruits


def preferences(survey: Survey) -> Iterator[OrderSteps]:
    """The nation's sensible orders in the production round, the best first."""
    buyer = _Buyer(survey)
    if not survey.turns_left:  # nothing that it bought would ever move
        yield (END,)
    if maps_owners(survey.game):
        yield from buyer.purchases()
    yield from buyer.subsidies()
    yield (END,)


class _Buyer:
    """Looks at one nation's needs, and orders what it can afford."""

    def __init__(self, survey: Survey) -> None:
        game, nation = self.game, self.nation = survey.game, survey.nation
        self.survey, self.temper = survey, survey.rules[Temper]
        self.market = Market(game, survey.rules, nation)
        self.forces = [force for force in game.forces.values() if force.nation == nation]
        self.enemies = wars_of(game, nation)
        self.led = {force.at for force in self.forces if force.generals}

    @cached_property
    def threatened(self) -> list[str]:
        """Its capitals that the enemy is near."""
        capitals, most = capitals_of(self.game, self.nation), self.temper.caution
        return [at for at in capitals if self.survey.pressure(at, most) >= AN_ARMY]

    @cached_property
    def _next_turn(self) -> tuple[list[Task], list[tuple[float, Mission]]]:
        plan = LandPlan(self.survey, variation(None), next_turn=True)
        return list(plan.tasks()), plan.lacking

    @cached_property
    def wants(self) -> list[tuple[float, Mission]]:
        """The missions that most need troops, each with its worth. A guard ties troops down."""
        tasks, lacking = self._next_turn
        manned = [
            (task.worth * (_MANNED if task.wins >= AMPLE else 1), task.mission)
            for task in tasks
            if task.team
        ]
        return sorted([*lacking, *manned], key=lambda want: -want[0])[:_MOST_WANTS]

    def _use(self, nation: str, place: str) -> float:
        """What a nation's troops in this place could do for the plan."""
        ways = self.survey.ways(nation)
        return fsum(
            worth * FADE ** ways.steps_to(mission.place).get(place, FAR)
            for worth, mission in self.wants
        )

    def _is_guard(self, place: str) -> bool:
        """Whether troops here are wanted where they stand, and so need no general."""
        return self.survey.is_threatened(place) or any(
            mission.holds and mission.place == place for _, mission in self.wants[:1]
        )

    @cached_property
    def muster(self) -> str | None:
        """Where new units can do most for the plan, safely and with a general to lead them."""
        survey, standing = self.survey, {force.at for force in self.forces if force.units}

        def worth(at: str) -> tuple[float, bool]:
            use = self._use(self.nation, at)
            if not (at in self.led or self._is_guard(at)):
                use *= _UNLED
            if at not in standing and not (self.game.regions or {})[at].capital:
                use *= _UNLED  # so that recruits are not scattered
            if at not in standing and survey.threats(at) and not self._is_guard(at):
                use *= _EXPOSED
            return use, at in self.led

        return max(self.market.places("infantry"), key=worth, default=None)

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
        """A general for units that have gathered with nobody to lead them, or are about to."""
        market, waiting = self.market, Counter[str]()
        if not market.sells("general"):
            return
        for force in self.forces:
            if force.at and force.at not in self.led:
                waiting[force.at] += sum(u.count for u in force.units or () if u.type != "militia")
        enough = self.temper.units_for_a_general if self.led else 1
        places = [
            at
            for at, units in waiting.most_common()
            if units >= enough * (_TOO_MANY_TO_IDLE if self.survey.is_threatened(at) else 1)
        ]
        is_rich = market.treasury >= market.cost("general") + market.cost("infantry", _WORTH_ONE)
        if is_rich and self.enemies and self.muster and self.muster not in self.led:
            places += [] if self._is_guard(self.muster) else [self.muster]
        yield from self._in_one_of("general", places)

    def _political_point(self) -> Iterator[OrderSteps]:
        """One a round, while there is a neutral to court or a war to join."""
        game, entry = self.game, self.game.nations[self.nation]
        if not game.lists("diplomacy") or self.threatened:
            return
        is_short = entry.political_points < self.temper.aggression
        if not is_short or entry.political_debt or "political-action-point" in entry.bought:
            return
        has_neutral = bool(courtable(game, self.survey.rules, self.nation))
        # A nation at war needs units too, so it spends no more than a quarter on politics.
        spare = self.market.treasury >= 4 * self.market.cost("political-action-point")
        is_wanted = (has_neutral and spare) if self.enemies else entry.side
        if is_wanted and self.market.sells("political-action-point"):
            yield path_to_buy("political-action-point", 1, None)

    def _squadron(self) -> Iterator[OrderSteps]:
        """A sea power builds while it is outnumbered, or cannot close a sea to invasion."""
        if self.nation not in self.temper.sea_powers or not self.market.sells("squadron"):
            return
        fleets, plan = (self.game.fleets or {}).values(), SeaPlan(self.survey)
        own = sum(one.squadrons or 0 for one in fleets if one.nation == self.nation)
        enemy = sum(one.squadrons or 0 for one in fleets if one.nation in self.enemies)
        if own < enemy or plan.leaves_coast_open():
            yield from self._in_one_of("squadron", list(self.market.places("squadron")))

    def _train(self) -> Iterator[OrderSteps]:
        """A supply train for a large army that is about to march into the enemy's land."""
        if not self.game.lists(LOGISTICS):
            return
        supplied = {force.at for force in self.forces if force.supply_trains}
        places = [
            force.at
            for force in self.forces
            if force.at and force.at not in supplied and force.generals
            if (force.size or 0) >= self.temper.units_for_a_train
        ]
        if places and self.market.sells("supply-train"):
            invading = {
                column.at
                for task in self._next_turn[0]
                if self.survey.chart.owners[task.mission.place] in self.enemies
                for column in task.team
            }
            yield from self._in_one_of("supply-train", [at for at in places if at in invading])

    def _units(self) -> Iterator[OrderSteps]:
        """The best unit on sale in each arm, the arm that is furthest below its share first."""
        market, shares = self.market, self.temper.shares
        have = Counter[Arm]()
        for force in self.forces:
            for unit in force.units or ():
                have[unit.arm] += unit.count
        arms = sorted(shares, key=lambda arm: Fraction(have[arm], shares[arm]))
        for arm in arms:
            favourites = self.temper.favourites.get(arm, ())
            piece = next(filter(market.sells, favourites), None)
            if piece and self._is_worth_buying(piece, favourites) and (place := self.muster):
                level = max(Fraction(have[other], shares[other]) for other in arms)
                count = int(level * shares[arm]) - have[arm] + shares[arm]
                while not market.sells(piece, count):
                    count -= 1
                yield path_to_buy(piece, count, place)

    def _is_worth_buying(self, piece: Piece, favourites: Sequence[Piece]) -> bool:
        """It saves up for a favourite that it cannot afford, unless a capital is in danger."""
        better = favourites[: favourites.index(piece)]
        return not any(map(self.market.allows, better)) or bool(self.threatened)

    def _in_one_of(self, piece: Piece, wanted: list[str]) -> Iterator[OrderSteps]:
        """One of the piece, in the first of these regions that can take it."""
        if wanted and self.market.sells(piece):
            legal = set(self.market.places(piece))
            if place := next((key for key in wanted if key in legal), None):
                yield path_to_buy(piece, 1, place)

    def subsidies(self) -> Iterator[OrderSteps]:
        """What is left goes to the ally at war whose troops could do most for the plan."""
        game, entry, uses = self.game, self.game.nations[self.nation], dict[str, float]()
        if entry.produced != game.date:
            return
        for key in receivers(game, self.survey.rules, self.nation):
            ally = game.nations[key]
            can_spend = ally.controlled and not (ally.capital_lost or ally.defeated)
            if can_spend and are_friends(game, self.nation, key) and wars_of(game, key):
                uses[key] = max((self._use(key, at) for at in capitals_of(game, key)), default=0)
        for key in sorted(uses, key=lambda key: -uses[key]):
            yield path_to_subsidise(key, entry.treasury)
