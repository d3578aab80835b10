"""What each place is worth to a side, and what it would gain or risk by standing there."""

from functools import cached_property
from math import fsum
from typing import NamedTuple

from nap_cli.games.campaign.logistics.doctrine import attrition_risk, chance_to_fall
from nap_cli.games.campaign.machine.estimate import NOBODY, SECOND_GROUP, Host, battle, host_of
from nap_cli.games.campaign.machine.temper import USUAL, CampaignTemper, Style
from nap_cli.games.campaign.machine.ways import Stance, Ways, chart_of, stance_of, ways_of
from nap_cli.games.campaign.procedures import move
from nap_cli.games.campaign.rules import capitals
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.rules.pieces import Pieces
from nap_cli.games.campaign.state.diplomacy import is_major, members, nation_of, side_of
from nap_cli.games.campaign.state.game import SIDES, Campaign
from nap_cli.games.campaign.state.geography import capital_regions, capitals_of
from nap_cli.games.campaign.state.logistics import LOGISTICS, fort_against, fort_for
from nap_cli.games.campaign.state.occupation import holder
from nap_cli.games.campaign.state.seats import major_nations
from nap_cli.games.common.map_play import MapPlay
from nap_cli.rulebook.rulebook import Rulebook

AN_ARMY = 4.0  # the strength below which an enemy is only a raider

_CAPITAL = 15.0  # for a nation's last capital,
_EACH_UNIT, _MOST_UNITS = 0.8, 25  # and more for each unit that its surrender takes out of the war
_ONE_OF_SEVERAL = 8.0
_DECISIVE = 40.0  # more, where its fall ends the game
_TIME_TO_RETAKE = 0.88  # what is left of an objective's worth for each turn still to come
_EARLY = 0.4  # and at least
_REMNANT = 0.7  # what is left of an enemy who is beaten or slips away, to join a counterattack
_PROVINCE = 0.4  # for any other region: its income, and the supply that passes through it
_DEPOT = 1.0
_UNIT_A_TURN, _UNIT_AT_MOST = 0.15, 0.7  # what a unit is worth for the turns that it could serve
_STRIKES = 0.65  # the chance that an enemy who would gain by an attack makes it
_CAUGHT = 0.75  # the share of a battle's losses to count, as the weaker side may slip away
# The chance at which it attacks: as a rule, when behind near the end, and with nothing to lose.
_LEAST_ODDS, _LOSING_ODDS, _DESPERATE_ODDS = 0.52, 0.3, 0.1
_WORTH_A_RISK = 8  # the enemy's units, and the points of their place
_CALM_UNTIL = 9  # the turns from the end before which the score does not matter
_LAST_TURNS, _SMALL_DEFICIT = 2, 3  # with no more turns left, and more points to gain, it must win
_NOTHING_TO_LOSE = 0.2  # the share of its own losses that then counts
_URGENT_FROM = 3  # the turns from the end at which a side that is behind risks most
_UNITS_A_BATTERY, _BATTERIES = 5, 3  # in a usual army, and the most that a siege is thought to need
_NOT_FAR = 3
_ROUND_TO_COME = 0.25  # the share of attrition that counts in the turn before it


class Enemy(NamedTuple):
    """All the enemy's troops in one region."""

    nation: str
    host: Host
    marching: Host  # those of them that have a general


class Prize(NamedTuple):
    points: float  # what its changing hands is worth
    is_ours: bool
    holder: str
    is_capital: bool = False


def capital_points(game: Campaign, rules: Rulebook, at: str) -> float:
    """What the fall of this capital is worth, besides its points as an objective."""
    nation = (game.regions or {})[at].homeland or ""
    own, terms = capitals_of(game, nation), rules[capitals.Rules]
    if at not in own or not side_of(game, nation):
        return 0.0
    fallen = capitals.fallen_capitals(game, nation) if own[1:] else own
    if set(capitals.all_capitals(game, nation, terms)) - {at, *fallen}:
        return _ONE_OF_SEVERAL
    majors = [key for key in members(game, side_of(game, nation)) if is_major(game, key)]
    armies = (one.units or () for one in game.forces.values() if one.nation == nation)
    units = sum([unit.count for army in armies for unit in army])
    army = _EACH_UNIT * min(units, _MOST_UNITS)
    return _CAPITAL + army + _DECISIVE * (majors == [nation] or nation == "france")


class Survey:
    """One side's reading of the map, in points of the score."""

    def __init__(
        self,
        play: MapPlay[Campaign],
        game: Campaign,
        rules: Rulebook,
        nation: str,
        style: Style = USUAL,
    ) -> None:
        self.play, self.game, self.rules, self.nation = play, game, rules, nation
        self.side, self.chart, temper = side_of(game, nation), chart_of(game), rules[CampaignTemper]
        self.aggression = style.aggression * temper.aggression / 100
        self.caution = style.caution * temper.caution / 100
        self.turns_left = play.turns_left(game) // rules[Calendar].months_per_turn
        self.enemy_turns = self.turns_left + (self.side == SIDES[0])
        per_loss = max(0, game.victory.per_loss) if game.victory else 0
        self.unit = per_loss + min(_UNIT_AT_MOST, _UNIT_A_TURN * self.turns_left)
        self._stances: dict[str, Stance] = {}
        self._ways: dict[str, Ways] = {}
        self._prizes: dict[str, Prize | None] = {}
        self._threats: dict[str, list[tuple[Host, float]]] = {}
        self._wastage: dict[tuple[str, str, bool], float] = {}
        self._forts: dict[str, int] = {}
        self._sieges: dict[tuple[str, int, int], float] = {}
        self._majors = tuple(major_nations(game))
        self.friends = self.stance(nation).friends
        majors = [key for key in self.friends if key in self._majors] or [nation]
        self.foes = {foe: None for key in majors for foe in self.stance(key).enemies}
        self.beaten: set[str] = set()  # where the enemy is about to lose a battle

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
                if enemy.marching.units and at not in self.beaten
            ),
            key=lambda one: -one[1].strength,
        )

    @cached_property
    def forced_march(self) -> float:
        """The chance that a forced march reaches its second region."""
        march = self.rules[move.Rules]
        return max(0.0, min(1.0, (march.die - march.forced_march_on + 1) / march.die))

    @cached_property
    def points(self) -> dict[str, float]:
        """The places that decide the game, each with what it is worth to take it from the enemy."""
        # An objective counts only at the end, and there may be time to lose it or win it back.
        swing = 2 * max(_EARLY, _TIME_TO_RETAKE**self.turns_left)
        prizes = self.play.prizes(self.game)
        points = {at: swing * value for at, value in prizes.items() if value > 0}
        for at, worth in self._capitals.items():
            points[at] = points.get(at, 0) + worth
        return points

    @cached_property
    def _capitals(self) -> dict[str, float]:
        return {at: capital_points(self.game, self.rules, at) for at in capital_regions(self.game)}

    def is_last_capital(self, at: str) -> bool:
        """Whether its fall would put a nation out of the war."""
        return self._capitals.get(at, 0) >= _CAPITAL

    def prize(self, at: str) -> Prize | None:
        """What a region is worth, if the side or its enemy holds it."""
        if at not in self._prizes:
            holding, region = holder(self.game, at) or "", (self.game.regions or {})[at]
            points = self.points.get(at, 0) + _PROVINCE + _DEPOT * bool(region.depots)
            prize = Prize(points, holding in self.friends, holding, region.capital)
            self._prizes[at] = prize if prize.is_ours or holding in self.foes else None
        return self._prizes[at]

    def opponent(self, at: str) -> str | None:
        """The nation that a force must be at war with to fight in this region, or to take it."""
        if enemy := self.enemies.get(at):
            return enemy.nation
        prize = self.prize(at)
        return prize.holder if prize and not prize.is_ours else None

    @cached_property
    def deficit(self) -> int:
        """The points that the side must gain to win."""
        scores = {one.side: one.score for one in self.play.standing(self.game, self.rules)}
        own = scores.pop(self.side or "", 0)
        return max(0, max(scores.values()) + 1 - own)

    @cached_property
    def urgency(self) -> float:
        """From 0 for a side that is ahead to 1 for one that is about to lose."""
        if self.turns_left > _CALM_UNTIL or not self.deficit:
            return 0.0
        return min(1.0, _URGENT_FROM / (self.turns_left + 1))

    @cached_property
    def is_last_chance(self) -> bool:
        """Whether only a victory in the field can still save the side."""
        return self.turns_left <= _LAST_TURNS and self.deficit > _SMALL_DEFICIT

    @cached_property
    def own_unit(self) -> float:
        """What the loss of one of its own units costs. Defeat is defeat, by however much."""
        return self.unit * (_NOTHING_TO_LOSE if self.is_last_chance else 1)

    def balance(self, inflicted: float, lost: float) -> float:
        """What a battle with these losses is worth."""
        return (inflicted - lost) * (self.unit if inflicted > lost else self.own_unit)

    def gamble(self, enemy: Host) -> float:
        """What a victory over this host is worth besides, to a side that loses by doing nothing."""
        return self.urgency and self.urgency * min(self.deficit + enemy.units / 2, enemy.units)

    def dares(self, at: str, wins: float) -> bool:
        """Whether these odds are good enough for an attack. A side that is losing takes worse."""
        wins *= self.aggression
        if wins >= _LEAST_ODDS:
            return True
        region = (self.game.regions or {})[at]
        if region.homeland in self.friends and self.is_last_capital(at):
            if not nation_of(self.game, region.homeland or "").capital_lost:
                return wins >= _LOSING_ODDS
            return wins >= _DESPERATE_ODDS or self._capitals[at] >= _CAPITAL + _DECISIVE
        enemy = self.enemies.get(at)
        if not (enemy and enemy.host.units + self.points.get(at, 0) >= _WORTH_A_RISK):
            return False  # it would not turn the game
        if self.is_last_chance:
            return wins >= _DESPERATE_ODDS
        return wins >= _LEAST_ODDS - self.urgency * (_LEAST_ODDS - _LOSING_ODDS)

    def fort_against(self, at: str) -> int:
        if at not in self._forts:
            region, enemy = (self.game.regions or {})[at], 0
            if region.fortification and region.owner in self.foes:
                enemy = max(fort_against(self.game, key, at) for key in self.friends)
            self._forts[at] = enemy
        return self._forts[at]

    def own_fort(self, at: str) -> int:
        return fort_for(self.game, self.nation, at)

    def falls(self, at: str, host: Host, turns: int) -> float:
        """The chance that this host has the enemy's fort here within so many turns."""
        if not self.fort_against(at):
            return 1.0
        siege = at, min(_BATTERIES, int(host.units / _UNITS_A_BATTERY)), turns
        if siege not in self._sieges:
            self._sieges[siege] = chance_to_fall(self.game, self.rules, *siege)
        return self._sieges[siege]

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
        """The enemy's strength within so many moves of a place."""
        return fsum(
            host.strength
            for start, host, ways in self.marching_enemies
            if ways.steps_at_worst(start, at) <= within
        )

    def is_threatened(self, at: str) -> bool:
        """Whether this is one of the places that decide the game, and an army is not far off."""
        return at in self.points and self.pressure(at) >= AN_ARMY

    def danger(self, at: str, host: Host, points: float) -> float:
        """What the enemy's next turn may cost a host that stands here and guards these points."""
        worst = 0.0
        for enemy, chance in self.threats(at):
            fort = self.own_fort(at)
            wins, lost, inflicted = battle(enemy, host, fort)
            cost = wins * (points / (1 + fort) + host.stake)
            cost -= _CAUGHT * self.balance(lost, inflicted)
            worst = max(worst, chance * cost * min(1.0, 2 * wins))
        return _STRIKES * self.caution * worst

    def standing(self, at: str, host: Host) -> float:
        """What it is worth to end the side's moves with this host here."""
        prize, enemy = self.prize(at), self.enemies.get(at)
        points = prize.points if prize else 0.0
        if not host.units:
            is_kept = prize and prize.is_ours and not enemy
            return points - self.danger(at, host, points) if is_kept else 0.0
        if points and (fort := self.fort_against(at)):
            points *= self.falls(at, host, min(2, self.turns_left + 1))
        else:
            fort = 0
        if not enemy:
            return points - self.danger(at, host, points)
        wins, lost, inflicted = battle(host, enemy.host, fort)
        # Win or lose, what is left of it stands here or next door when the enemy moves.
        left = host.plus(host._replace(stake=0), -lost / host.units)
        spoils = wins * points - self.danger(at, left, wins * points) - (1 - wins) * host.stake
        spoils += wins * self.gamble(enemy.host)
        return spoils + _CAUGHT * self.balance(inflicted, lost)

    @cached_property
    def _wasting(self) -> float:
        game = self.game
        if not (game.lists(LOGISTICS) and game.date):
            return 0.0
        calendar = self.rules[Calendar]
        if calendar.has_production(game.date):
            return 1.0
        return _ROUND_TO_COME * calendar.has_production(game.date.plus(calendar.months_per_turn))

    def wastage(self, key: str, at: str) -> float:
        """What attrition may cost for each unit of this force that ends the turn here."""
        if not self._wasting:
            return 0.0
        force = self.game.forces[key]
        like = force.nation, at, force.supply_trains > 0
        if like not in self._wastage:
            risk = attrition_risk(self.game, self.rules, force, at)
            self._wastage[like] = self._wasting * self.unit * risk
        return self._wastage[like]
