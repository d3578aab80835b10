"""What the objectives and capitals are worth to a side, and what it will risk for them."""

from nap_cli.engine.cached import cached_property
from nap_cli.games.campaign.machine.estimate import Host
from nap_cli.games.campaign.machine.situation import Situation
from nap_cli.games.campaign.rules import capitals
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.state.diplomacy import is_major, members, nation_of, side_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import capital_regions, capitals_of
from nap_cli.rulebook.rulebook import Rulebook

_CAPITAL = 15.0  # for a nation's last capital,
_EACH_UNIT, _MOST_UNITS = 0.8, 25  # and more for each unit that its surrender takes out of the war
_ONE_OF_SEVERAL = 8.0
_DECISIVE = 40.0  # more, where its fall ends the game
_TIME_TO_RETAKE = 0.88  # what is left of an objective's worth for each turn still to come
_EARLY = 0.33  # and at least
# The chance at which it attacks: as a rule, when behind near the end, and with nothing to lose.
_LEAST_ODDS, _LOSING_ODDS, _DESPERATE_ODDS = 0.56, 0.3, 0.1
_WORTH_A_RISK = 8  # the enemy's units, and the points of their place
_CALM_UNTIL = 9  # the turns from the end before which only a large deficit matters
_ROUTED, _PRESSING = 80, 0.5  # the deficit that would leave no hope, and the most urgency from one
_LAST_TURNS, _SMALL_DEFICIT = 2, 3  # with no more turns left, and more points to gain, it must win
_NOTHING_TO_LOSE = 0.2  # the share of its own losses that then counts
_HEEDLESS = 0.5  # and the most that urgency takes off before that
_URGENT_FROM = 3  # the turns from the end at which a side that is behind risks most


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


class Stakes(Situation):
    """In points of the score."""

    @cached_property
    def points(self) -> dict[str, float]:
        """The places that decide the game, each with what it is worth to take it from the enemy."""
        # An objective counts only at the end, and there may be time to lose it or win it back.
        swing = 2 * max(_EARLY, _TIME_TO_RETAKE**self.turns_left)
        prizes = self.play.prizes(self.game)
        points = {at: swing * value for at, value in prizes.items() if value > 0}
        for at, worth in self._capitals.items():
            points[at] = points.get(at, 0) + worth * self._can_surrender(at)
        return points

    @cached_property
    def _capitals(self) -> dict[str, float]:
        return {at: capital_points(self.game, self.rules, at) for at in capital_regions(self.game)}

    def _can_surrender(self, at: str) -> bool:
        """Whether the game will last long enough for the fall of this capital to tell."""
        homeland = (self.game.regions or {})[at].homeland or ""
        if nation_of(self.game, homeland).capital_lost:
            return True
        turns = self.turns_left if self.is_home(at) else self.enemy_turns
        return turns >= self.turns_to_retake(at)

    def could_end_war(self, at: str) -> bool:
        """Whether this is a last capital, and there is time for its nation to surrender."""
        return self.is_last_capital(at) and self._can_surrender(at)

    def is_last_capital(self, at: str) -> bool:
        """Whether its fall would put a nation out of the war."""
        return self._capitals.get(at, 0) >= _CAPITAL

    def turns_to_retake(self, at: str) -> int:
        """The turns that a nation has to retake its last capital, and 1 for any other place."""
        homeland = (self.game.regions or {})[at].homeland or ""
        return self.rules[capitals.Rules].turns_for(homeland) if self.is_last_capital(at) else 1

    def turns_before_surrender(self, at: str) -> int | None:
        """The turns to come in which a last capital could be retaken; None if the side has it."""
        if not self.is_last_capital(at):
            return None
        game, is_home = self.game, self.is_home(at)
        last = capitals.deadline(game, (game.regions or {})[at].homeland or "", self.rules)
        if not (last and game.date):
            return None if is_home else min(self.turns_to_retake(at), self.enemy_turns)
        turns = min(self.turns_left, last.since(game.date) // self.rules[Calendar].months_per_turn)
        return turns if is_home else turns + self.enemy_turns - self.turns_left

    @cached_property
    def deficit(self) -> int:
        """The points that the side must gain to win."""
        scores = {one.side: one.score for one in self.play.standing(self.game, self.rules)}
        own = scores.pop(self.side or "", 0)
        return max(0, max(scores.values()) + 1 - own)

    @cached_property
    def urgency(self) -> float:
        """From 0 for a side that is ahead to 1 for one that is about to lose."""
        far_behind = min(_PRESSING, self.deficit / _ROUTED)
        if self.turns_left > _CALM_UNTIL or not self.deficit:
            return far_behind * (self.deficit > _ROUTED / 4)
        return max(far_behind, min(1.0, _URGENT_FROM / (self.turns_left + 1)))

    @cached_property
    def is_last_chance(self) -> bool:
        """Whether only a victory in the field can still save the side, or one of its nations."""
        if self.turns_left <= _LAST_TURNS and self.deficit > _SMALL_DEFICIT:
            return True
        return bool(self.last_hopes)

    @cached_property
    def last_hopes(self) -> list[str]:
        """The capitals that the side must retake this turn, or their nations surrender."""
        homes = filter(self.is_home, self._capitals)
        return [at for at in homes if self.turns_before_surrender(at) == 0]

    def is_decisive(self, at: str) -> bool:
        """Whether this is a capital whose fall ends the game."""
        return self._capitals.get(at, 0) >= _CAPITAL + _DECISIVE

    @cached_property
    def own_unit(self) -> float:
        """What the loss of one of its own units costs. Defeat is defeat, by however much."""
        share = _NOTHING_TO_LOSE if self.is_last_chance else 1 - _HEEDLESS * self.urgency
        return self.unit * share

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
            return wins >= _DESPERATE_ODDS or self.is_decisive(at)
        enemy = self.enemies.get(at)
        if not (enemy and enemy.host.units + self.points.get(at, 0) >= _WORTH_A_RISK):
            return False  # it would not turn the game
        if self.is_last_chance:
            return wins >= _DESPERATE_ODDS
        return wins >= _LEAST_ODDS - self.urgency * (_LEAST_ODDS - _LOSING_ODDS)
