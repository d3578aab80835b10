"""What a side's troops would gain or risk by halting in a place."""

from nap_cli.engine.cached import cached_property
from nap_cli.games.campaign.logistics.doctrine import attrition_risk
from nap_cli.games.campaign.machine.estimate import Host, battle
from nap_cli.games.campaign.machine.situation import Enemy
from nap_cli.games.campaign.machine.stakes import Stakes
from nap_cli.games.campaign.machine.ways import FAR
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.state.logistics import LOGISTICS

AN_ARMY = 4.0  # the strength below which an enemy is only a raider
CAUGHT = 0.75  # the share of a battle's losses to count, as the weaker side may slip away
_STRIKES = 0.85  # the chance that an enemy who would gain by an attack makes it
_ON_THE_BORDER = 2  # in steps from the side's land
_ROUND_TO_COME, _ROUND_FAR_OFF = 0.25, 0.1  # what counts of attrition a turn before, and earlier
_NO_MANS_LAND = 0.03  # for each unit, to halt where no supply line can follow


class Survey(Stakes):
    """One side's whole reading of the map, in points of the score."""

    @cached_property
    def field_armies(self) -> dict[str, Enemy]:
        """The enemy's armies near the side's land, or in or next to a place that counts."""
        lands, land = [self.chart.from_land_of(key) for key in self.friends], self.chart.land
        return {
            at: enemy
            for at, enemy in self.enemies.items()
            if enemy.marching.strength >= AN_ARMY
            if any(steps.get(at, FAR) <= _ON_THE_BORDER for steps in lands)
            or any(near in self.points for near in (at, *land[at]))
        }

    def is_threatened(self, at: str) -> bool:
        """Whether this is one of the places that decide the game, and an army is not far off."""
        return at in self.points and self.pressure(at) >= AN_ARMY

    def danger(self, at: str, host: Host) -> float:
        """What the enemy's next turn may cost a host that stands here."""
        worst = 0.0
        for enemy, chance in self.threats(at):
            wins, lost, inflicted = battle(enemy, host, self.own_fort(at))
            cost = wins * host.stake - CAUGHT * self.balance(lost, inflicted)
            worst = max(worst, chance * cost * min(1.0, 2 * wins))
        return _STRIKES * self.caution * worst

    def standing(self, at: str, host: Host) -> float:
        """What this host may win and lose by ending the side's moves here, apart from the races."""
        if (value := self._standings.get((at, host))) is None:
            value = self._standings[at, host] = self._standing(at, host)
        return value

    def _standing(self, at: str, host: Host) -> float:
        prize, enemy = self.prize(at), self.enemies.get(at)
        land = prize.points if prize and not prize.is_ours and not self.fort_against(at) else 0.0
        if not enemy:
            return land - self.danger(at, host)
        wins, lost, inflicted = battle(host, enemy.host, self.fort_against(at))
        # Win or lose, what is left of it stands here or next door when the enemy moves.
        left = host.plus(host._replace(stake=0), -lost / host.units)
        spoils = wins * (land + self.gamble(enemy.host)) - (1 - wins) * host.stake
        return spoils + CAUGHT * self.balance(inflicted, lost) - self.danger(at, left)

    @cached_property
    def _wasting(self) -> float:
        game = self.game
        if not (game.lists(LOGISTICS) and game.date):
            return 0.0
        calendar = self.rules[Calendar]
        if calendar.has_production(game.date):
            return 1.0
        is_near = calendar.has_production(game.date.plus(calendar.months_per_turn))
        return _ROUND_TO_COME if is_near else _ROUND_FAR_OFF

    def wastage(self, key: str, at: str) -> float:
        """What attrition and bad roads may cost for each unit of this force that halts here."""
        force = self.game.forces[key]
        like = force.nation, at, force.supply_trains > 0
        if (cost := self._wastage.get(like)) is None:
            cost = 0.0 if self.prize(at) else _NO_MANS_LAND
            if self._wasting:
                cost += self._wasting * self.unit * attrition_risk(self.game, self.rules, force, at)
            self._wastage[like] = cost
        return cost

    @cached_property
    def _standings(self) -> dict[tuple[str, Host], float]:
        return {}

    @cached_property
    def _wastage(self) -> dict[tuple[str, str, bool], float]:
        return {}
