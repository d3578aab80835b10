"""How the machine spends a nation's points: on what its plan for the next turn lacks."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction

from nap_cli.engine.cached import cached_property
from nap_cli.engine.decision import OrderSteps
from nap_cli.games.campaign.economy.catalogue import Piece
from nap_cli.games.campaign.economy.legal_orders import (
    END,
    market_of,
    path_to_buy,
    path_to_subsidise,
    receivers,
)
from nap_cli.games.campaign.economy.temper import Temper
from nap_cli.games.campaign.machine.columns import Column, columns_of
from nap_cli.games.campaign.machine.estimate import Host
from nap_cli.games.campaign.machine.fleets import SeaPlan
from nap_cli.games.campaign.machine.outlook import Halts, Outlook, Placement
from nap_cli.games.campaign.machine.plan import variation
from nap_cli.games.campaign.machine.politics import courtable
from nap_cli.games.campaign.machine.races import FADE
from nap_cli.games.campaign.machine.rallying import front, lacks_guards
from nap_cli.games.campaign.machine.survey import AN_ARMY, Survey
from nap_cli.games.campaign.machine.ways import FAR
from nap_cli.games.campaign.state.diplomacy import are_friends, wars_of
from nap_cli.games.campaign.state.geography import capitals_of, maps_owners
from nap_cli.games.campaign.state.logistics import LOGISTICS
from nap_cli.games.campaign.state.pieces import Arm, General

_UNLED = 0.5  # what recruits are worth where they must wait for a general, or have one bought
_RECRUITS = Host(5.0, 4.0)  # a usual round's worth
_AT_THE_FRONT = 2.0  # what they are worth next to the enemy, if no race needs them
_GUARDS = 0.6  # the share of their worth that they must have without a general, to need none
_TOO_MANY_TO_IDLE = 2  # a garrison gets a general once it has so many times the usual units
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
        self.market = market_of(game, survey.rules, nation)
        self.forces = [force for force in game.forces.values() if force.nation == nation]
        self.enemies = wars_of(game, nation)
        self.led = {force.at for force in self.forces if force.generals}

    @cached_property
    def threatened(self) -> list[str]:
        """Its capitals that the enemy is near."""
        capitals, most = capitals_of(self.game, self.nation), self.temper.caution
        return [at for at in capitals if self.survey.pressure(at, most) >= AN_ARMY]

    @cached_property
    def _halts(self) -> Halts:
        return {column: column.at for column in columns_of(self.survey)}

    @cached_property
    def _placement(self) -> Placement:
        return Placement(Outlook(self.survey, variation(None)), self._halts)

    def _recruits(self, nation: str, place: str, *, led: bool) -> Column:
        generals = (General(),) * led
        return Column((), nation, place, self.survey.ways(nation), _RECRUITS, generals, ())

    def _use(self, nation: str, place: str, *, led: bool = True) -> float:
        """What a nation's recruits in this place would add to the side's races, or to its front."""
        recruits = self._recruits(nation, place, led=led)
        use = self._placement.value_with({recruits: place}) - self._value
        rally = front(self.survey, recruits) if led else None
        return use + (_AT_THE_FRONT * FADE ** rally.steps.get(place, FAR) if rally else 0)

    @cached_property
    def _value(self) -> float:
        return self._placement.value()

    @cached_property
    def _unguarded(self) -> str | None:
        """A capital of its own that can take recruits, and could not stand against a raider."""
        halts, places = self._halts, set(self.market.places("infantry"))
        homes = (at for at in capitals_of(self.game, self.nation) if at in places)
        return next((at for at in homes if lacks_guards(self.survey, at, halts)), None)

    def _is_guard(self, place: str) -> bool:
        """Whether troops here are wanted where they stand, and so need no general."""
        if place == self._unguarded:
            return True
        stays, marches = (self._use(self.nation, place, led=led) for led in (False, True))
        return stays > _GUARDS * marches > 0

    @cached_property
    def muster(self) -> str | None:
        """Where new units can do most for the plan, safely and with a general to lead them."""
        if self._unguarded:
            return self._unguarded
        standing = {force.at for force in self.forces if force.units}

        def worth(at: str) -> tuple[float, bool]:
            use = self._use(self.nation, at)
            if at not in self.led:
                use = max(self._use(self.nation, at, led=False), min(use, _UNLED * use))
            return use, at in self.led

        # Recruits are not scattered over the country.
        places, regions = list(self.market.places("infantry")), self.game.regions or {}
        likely = [at for at in places if at in standing or regions[at].capital] or places
        return max(likely, key=worth) if likely[1:] else next(iter(likely), None)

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
        """A supply train for a large army that stands next to the enemy's land."""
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
            owners, marches = self.survey.chart.owners, self.survey.ways(self.nation).marches
            on_the_border = [
                at for at in places if any(owners[to] in self.enemies for to in marches[at])
            ]
            yield from self._in_one_of("supply-train", on_the_border)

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
