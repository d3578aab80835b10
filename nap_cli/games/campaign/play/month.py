"""The month's sequence: what the rules do next by themselves, or who must decide."""

from collections.abc import Callable
from functools import partial
from typing import Any

from attrs import evolve

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.decision import Advance
from nap_cli.engine.dice_source import DiceSource, no_randomness
from nap_cli.engine.order import Order, order
from nap_cli.engine.play.progress import progress
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.diplomacy.procedures import peace, points
from nap_cli.games.campaign.economy import rounds
from nap_cli.games.campaign.economy.legal_orders import can_spend
from nap_cli.games.campaign.land import play as land
from nap_cli.games.campaign.logistics import due
from nap_cli.games.campaign.naval import play as naval
from nap_cli.games.campaign.naval import ports
from nap_cli.games.campaign.play.battles import LandBattle, SeaFight, battle_step
from nap_cli.games.campaign.play.moment import Moment
from nap_cli.games.campaign.play.moves import Moves
from nap_cli.games.campaign.play.politics import AtTheCongress, Politics, SuingForPeace
from nap_cli.games.campaign.play.spending import Spending
from nap_cli.games.campaign.play.turns import RULE, OrderOfPlay, after_moves, next_move, silent_step
from nap_cli.games.campaign.procedures import alliances, capitals
from nap_cli.games.campaign.rules.calendar import Calendar, events_due
from nap_cli.games.campaign.rules.consequences import with_consequences
from nap_cli.games.campaign.rules.homecoming import all_home
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.diplomacy import DIPLOMACY, are_enemies, is_major, nation_of
from nap_cli.games.campaign.state.fleets import SeaBattle
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import with_nation
from nap_cli.games.campaign.state.political_points import has_points
from nap_cli.games.campaign.state.turn_order import (
    all_movers,
    fighting_nations,
    month_so_far,
    movers_of,
)
from nap_cli.games.common.map_play import MapPlay
from nap_cli.games.common.state_updates import name_in, with_entry
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted

Step = Order | Advance | Moment


class MonthsSequence:
    """Finds the next step from the game alone, so it holds after a forced ruling or an edit."""

    def __init__(self, play: MapPlay[Campaign], game: Campaign, rules: Rulebook) -> None:
        self.play, self.game, self.rules, self.now = play, game, rules, progress(game)
        self.nation = self.now.nation or ""

    def step(self) -> Step:
        """The next step. Battles, sorties and congresses break into any phase."""
        if self.game.game_over:  # by an edit: any step brings the result
            return silent_step()
        if interruption := self._fighting() or self._business():
            return interruption
        now = month_so_far(self.game)
        is_mover = self.nation in movers_of(self.game, now.side)
        if now.phase in ("politics", "moves", "battles") and not is_mover:
            return after_moves(self.game)
        phases: dict[str | None, Callable[[], Step]] = {
            "politics": self._politics,
            "moves": self._moves,
            "battles": lambda: battle_step(self.game, self.rules, self.nation),
            "sieges": self._sieges,
            "production": self._production,
            "attrition": self._attrition,
            "capitals": self._capitals,
            "peace": self._peace,
        }
        return phases.get(self.now.phase, self._opening)()

    def _fighting(self) -> Step | None:
        game, rules = self.game, self.rules
        if area := land.battle_under_way(game):
            return LandBattle(game, rules, area)
        for sea, battle in game.sea_battles.items():
            if not _is_sea_battle(game, battle):
                return _called_off("sea_battles", sea, sea_map.name_of(game, sea))
            if choice := naval.next_choice(game, sea, rules):
                return SeaFight(game, rules, sea, choice)
            return order("naval.battle", sea) if battle.fight else naval.open_battle(sea)
        for port in ports.ports_to_clear(game):
            if port in sea_map.sea_lanes(game):
                return order("naval.sortie", port)
        for area in game.battles:
            if not _is_battle(game, area):
                return _called_off("battles", area, name_in(game.regions, area))
        begun = (
            area for area in game.battles if area != self.now.battle or game.battles[area].size
        )
        return next(map(land.open_battle, begun), None)

    def _business(self) -> Step | None:
        game = self.game
        if game.congress and game.congress.waiting:
            return AtTheCongress(game, self.rules, game.congress.waiting[0])
        for key, nation in game.nations.items():
            if nation.taken_over and self._can_spend(key):
                return Spending(game, self.rules, key)
        return None

    def _can_spend(self, nation: str) -> bool:
        return self.game.lists("economy") and can_spend(self.game, self.rules, nation)

    def _opening(self) -> Step:
        game = self.game
        if events_due(game):
            return order("campaign.schedule")
        return (
            due.weather_due(game)
            or next(iter(points.rolls_due(game)), None)
            or next_move(self.game)
        )

    def _politics(self) -> Step:
        politics = Politics(self.game, self.rules, self.nation)
        return politics if politics.options else silent_step(phase="moves")

    def _moves(self) -> Step:
        game, nation = self.game, self.nation
        if nation_of(game, nation).activations is not None:
            moves = Moves(self.play, game, self.rules, nation)
            return moves if moves.options else after_moves(game)
        if is_major(game, nation):
            return order("campaign.activations", nation)
        count = self.rules[OrderOfPlay].minor_activations
        sentence = f"With no major nation, the side moves on {counted(count, 'activation')}"
        return Advance(RULE, sentence, lambda game: with_nation(game, nation, activations=count))

    def _sieges(self) -> Step:
        return next(
            iter(due.sieges_due(self.game, fighting_nations(self.game))), None
        ) or next_move(self.game)

    def _production(self) -> Step:
        game, rules = self.game, self.rules
        if game.lists("economy") and game.date and rules[Calendar].has_production(game.date):
            if roll := rounds.order_due(game, rules):
                return roll
            for key in all_movers(game):
                if key not in self.now.finished and has_points(game, key) and self._can_spend(key):
                    return Spending(game, rules, key)
        return silent_step(phase="attrition")

    def _attrition(self) -> Step:
        return next(iter(due.attrition_due(self.game, self.rules)), None) or silent_step(
            phase="capitals"
        )

    def _capitals(self) -> Step:
        is_any_lost = capitals.facts_of(self.game, self.rules).lost
        return order(capitals.PROCEDURE.id) if is_any_lost else silent_step(phase="peace")

    def _peace(self) -> Step:
        game, rules = self.game, self.rules
        for key, nation in game.nations.items():
            if nation.defeated and game.lists(DIPLOMACY):
                return order(peace.PROCEDURE.id, key)
            if nation.defeated:
                sentence = (
                    f"{name_in(game.nations, key)} is defeated, and leaves its wars and its side"
                )
                return Advance(RULE, sentence, partial(self._left_the_war, key))
        for key in all_movers(game) if game.lists(DIPLOMACY) else ():
            if key not in self.now.finished and not peace.why_not(game, rules, key):
                return SuingForPeace(game, rules, key)
        return order(Calendar.RULE)

    def _left_the_war(self, nation: str, game: Campaign) -> Campaign:
        referee = Referee(self.rules, DiceSource(no_randomness), PlayerInputs())
        game = all_home(alliances.out_of_the_war(game, nation, referee), nation, referee)
        return with_consequences(with_nation(game, nation, defeated=False), self.rules)[0]


def _is_battle(game: Campaign, area: str) -> bool:
    """Whether enemies still meet there. Only an edit parts them."""
    battle = game.battles[area]
    attacker, defender = game.forces[battle.attacker], game.forces[battle.defender]
    is_there = all(game.forces[key].at == area for key in battle.forces)
    return is_there and are_enemies(game, attacker.nation, defender.nation)


def _is_sea_battle(game: Campaign, battle: SeaBattle) -> bool:
    one, other = (sea_map.fleet_of(game, key) for key in (battle.attacker, battle.defender))
    return bool(one.squadrons and other.squadrons) and are_enemies(game, one.nation, other.nation)


def _called_off(section: str, key: str, place: str) -> Advance:
    def without_it(game: Campaign) -> Campaign:
        left: dict[str, Any] = {section: with_entry(getattr(game, section), key, None)}
        return evolve(game, **left)

    return Advance(RULE, f"The battle in {place} is called off", without_it)
