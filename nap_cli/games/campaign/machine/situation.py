"""What one side sees on the map: the enemy's troops and reach, and who holds each place."""

from collections.abc import Callable
from functools import cache
from math import fsum
from statistics import fmean
from typing import NamedTuple

from nap_cli.engine.cached import cached_property
from nap_cli.games.campaign.logistics.doctrine import chance_to_fall
from nap_cli.games.campaign.machine.estimate import (
    NOBODY,
    SECOND_GROUP,
    Host,
    host_of,
    unit_strength,
)
from nap_cli.games.campaign.machine.temper import USUAL, CampaignTemper, Style
from nap_cli.games.campaign.machine.ways import Stance, Ways, chart_of, stance_of, ways_of
from nap_cli.games.campaign.procedures import move
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.rules.pieces import Pieces
from nap_cli.games.campaign.state.diplomacy import nation_of, side_of
from nap_cli.games.campaign.state.game import SIDES, Campaign
from nap_cli.games.campaign.state.geography import home_regions
from nap_cli.games.campaign.state.logistics import fort_against, fort_for
from nap_cli.games.campaign.state.occupation import holder
from nap_cli.games.campaign.state.pieces import Unit
from nap_cli.games.campaign.state.seats import major_nations
from nap_cli.games.common.map_play import MapPlay
from nap_cli.rulebook.rulebook import Rulebook

_REMNANT = 0.7  # what is left of an enemy who is beaten or slips away, to join a counterattack
_PROVINCE = 0.4  # for any region: its income, and the supply that passes through it
_DEPOT = 1.0
_UNIT_A_TURN, _UNIT_AT_MOST = 0.15, 0.7  # what a unit is worth for the turns that it could serve
_SIEGES = (1, 2, 4)  # the lengths of siege whose chances it averages
_WEIGHT_A_BATTERY = 6  # in a usual army
_BATTERIES = 2  # the most that a siege needs
_NOT_FAR = 3  # in moves
_WARNING = 5  # the months before a war that is to come in which it moves up
_LINE = Unit("infantry")
_RAISED, _CAPITAL_YIELDS = 0.1, 5  # units a turn for each home region; a capital is so many more


class Enemy(NamedTuple):
    """All the enemy's troops in one region."""

    nation: str
    host: Host
    marching: Host  # those of them that have a general


class Prize(NamedTuple):
    points: float  # what its land and its depot are worth
    is_ours: bool
    holder: str
    is_capital: bool = False


class Situation:
    """The map as a side's move of this turn ends.

    With `a_turn_ago` its last move was in the turn before, and the enemy has yet to answer it.
    """

    def __init__(
        self,
        play: MapPlay[Campaign],
        game: Campaign,
        rules: Rulebook,
        nation: str,
        style: Style = USUAL,
        *,
        a_turn_ago: bool = False,
    ) -> None:
        self.play, self.game, self.rules, self.nation = play, game, rules, nation
        self.style = style
        self.side, self.chart, temper = side_of(game, nation), chart_of(game), rules[CampaignTemper]
        self.aggression = style.aggression * temper.aggression / 100
        self.caution = style.caution * temper.caution / 100
        self.turns_left = play.turns_left(game) // rules[Calendar].months_per_turn + a_turn_ago
        self.enemy_turns = self.turns_left + (self.side == SIDES[0])
        per_loss = max(0, game.victory.per_loss) if game.victory else 0
        self.unit = per_loss + min(_UNIT_AT_MOST, _UNIT_A_TURN * self.turns_left)
        self._stances: dict[str, Stance] = {}
        self._ways: dict[str, Ways] = {}
        self._prizes: dict[str, Prize | None] = {}
        self._threats: dict[str, list[tuple[Host, float]]] = {}
        self._forts: dict[str, int] = {}
        self._majors = tuple(major_nations(game))
        self.friends = self.stance(nation).friends
        majors = [key for key in self.friends if key in self._majors] or [nation]
        self.foes = {foe: None for key in majors for foe in self.stance(key).enemies}

    def stance(self, nation: str) -> Stance:
        if nation not in self._stances:
            self._stances[nation] = stance_of(self.game, nation, self._majors)
        return self._stances[nation]

    def ways(self, nation: str) -> Ways:
        if nation not in self._ways:
            stance = self.stance(nation)
            self._ways[nation] = ways_of(self.game, self.rules, self.chart, nation, stance)
        return self._ways[nation]

    @cached_property
    def enemies(self) -> dict[str, Enemy]:
        """The enemy's troops, by region."""
        game, pieces, found = self.game, self.rules[Pieces], dict[str, Enemy]()
        led = {(one.nation, one.at) for one in game.forces.values() if one.generals}
        for force in game.forces.values():
            if force.nation in self.foes and force.at and force.units:
                host = host_of(game, pieces, force)
                marching = host if (force.nation, force.at) in led else NOBODY
                if there := found.get(force.at):
                    host, marching = there.host.plus(host), there.marching.plus(marching)
                found[force.at] = Enemy(there.nation if there else force.nation, host, marching)
        return found

    @cached_property
    def marching_enemies(self) -> list[tuple[str, Host, Ways]]:
        """Those that can move in the enemy's next turn, the strongest first."""
        return sorted(
            (
                (at, enemy.marching, self.ways(enemy.nation))
                for at, enemy in self.enemies.items()
                if enemy.marching.units
            ),
            key=lambda one: -one[1].strength,
        )

    @cached_property
    def forced_march(self) -> float:
        """The chance that a forced march reaches its second region."""
        march = self.rules[move.Rules]
        return max(0.0, min(1.0, (march.die - march.forced_march_on + 1) / march.die))

    def is_home(self, at: str) -> bool:
        return (self.game.regions or {})[at].homeland in self.friends

    def must_sail(self, nation: str, at: str) -> bool:
        """Whether the nation has the ships to leave a land in which it has nobody to fight."""
        landmass = self.chart.landmass
        is_quiet = all(landmass[at] != landmass[enemy] for enemy in self.enemies)
        return is_quiet and self.ways(nation).commands_sea

    def coming_foe(self, nation: str) -> str | None:
        """A nation that the scenario's events will soon set against this one."""
        soon = self.game.date and self.game.date.plus(_WARNING)
        due = (one for one in self.game.schedule if soon and not one.done and one.date <= soon)
        for event in due:
            for one, others in event.wars.items():
                if nation in (one, *others):
                    return one if one != nation else next(iter(others), None)
        return None

    def recruits(self, at: str) -> float:
        """The weight that a capital's nation raises in a turn, roughly."""
        nation = (self.game.regions or {})[at].homeland or ""
        each = unit_strength(
            _LINE, self.rules[Pieces], nation_of(self.game, nation).en_grandes_bandes
        )
        return each * _RAISED * (len(home_regions(self.game, nation)) + _CAPITAL_YIELDS)

    def may_fight_in(self, nation: str, at: str) -> bool:
        """Whether the nation is at war with whoever holds the region against its side."""
        return (opponent := self.opponent(at)) is None or opponent in self.stance(nation).enemies

    def may_enter(self, nation: str, start: str, to: str) -> bool:
        return to in self.ways(nation).marches[start] and self.may_fight_in(nation, to)

    def prize(self, at: str) -> Prize | None:
        """What a region is worth, if the side or its enemy holds it."""
        if at not in self._prizes:
            holding, region = holder(self.game, at) or "", (self.game.regions or {})[at]
            points = _PROVINCE + _DEPOT * bool(region.depots)
            prize = Prize(points, holding in self.friends, holding, region.capital)
            self._prizes[at] = prize if prize.is_ours or holding in self.foes else None
        return self._prizes[at]

    def opponent(self, at: str) -> str | None:
        """The nation that a force must be at war with to fight in this region, or to take it."""
        if enemy := self.enemies.get(at):
            return enemy.nation
        prize = self.prize(at)
        return prize.holder if prize and not prize.is_ours else None

    def fort_against(self, at: str) -> int:
        if at not in self._forts:
            region, enemy = (self.game.regions or {})[at], 0
            if region.fortification and region.owner in self.foes:
                enemy = max(fort_against(self.game, key, at) for key in self.friends)
            self._forts[at] = enemy
        return self._forts[at]

    def own_fort(self, at: str) -> int:
        return fort_for(self.game, self.nation, at)

    def falls_soon(self, at: str) -> Callable[[float], float]:
        """From the besiegers' weight to their chance of taking the enemy's fort before long."""

        @cache
        def chance(batteries: int) -> float:
            rolls = (min(turns, self.turns_left + 1) for turns in _SIEGES)
            return fmean(chance_to_fall(self.game, self.rules, at, batteries, n) for n in rolls)

        return lambda weight: chance(min(_BATTERIES, int(weight / _WEIGHT_A_BATTERY)))

    def threats(self, at: str) -> list[tuple[Host, float]]:
        """What could attack here in the enemy's next turn: surely, and then with luck."""
        if at not in self._threats:
            sure, lucky, luck = NOBODY, NOBODY, 0.0
            for start, host, ways in self.marching_enemies if self.enemy_turns else ():
                chance = ways.reach(start).get(at)
                if chance is None:
                    continue
                if chance == 1:
                    share = _REMNANT if start == at else SECOND_GROUP if sure.units else 1
                    sure = sure.plus(host, share)
                else:
                    # Each must have its own luck, so only the strongest counts in full.
                    lucky = lucky.plus(host, self.forced_march if lucky.units else 1)
                    luck = luck or chance or self.forced_march
            waves = (sure, 1.0), (sure.plus(lucky), luck)
            self._threats[at] = [(host, chance) for host, chance in waves if host.units and chance]
        return self._threats[at]

    def pressure(self, at: str, within: int = _NOT_FAR) -> float:
        """The enemy's weight within so many moves of a place."""
        return fsum(
            host.weight
            for start, host, ways in self.marching_enemies
            if ways.steps_at_worst(start, at) <= within
        )

    def raiders(self, at: str, within: int) -> float:
        """The weight of the largest enemy within so many moves, his main army on land apart."""
        landmass, weights = self.chart.landmass, [0.0]
        for rank, (start, host, ways) in enumerate(self.marching_enemies):
            is_main_army = not rank and landmass[start] == landmass[at]
            if not is_main_army and ways.steps_at_worst(start, at) <= within:
                weights.append(host.weight)
        return max(weights)

    def can_invade(self, nation: str) -> bool:
        """Whether any sea is open to a land that the nation cannot march to."""
        return any(self.ways(nation).crossings.values())
