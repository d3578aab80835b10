"""The battles of a side's turn: which comes next, whether a defender stays, and the fighting."""

from collections.abc import Iterable
from functools import partial
from random import Random

from attrs import evolve

from nap_cli.engine.decision import Advance, Decision, Option, OrderSteps
from nap_cli.engine.order import Order, order
from nap_cli.engine.play.progress import progress, with_progress
from nap_cli.games.campaign.land import play as land
from nap_cli.games.campaign.machine.plan import should_slip_away
from nap_cli.games.campaign.machine.survey import Survey
from nap_cli.games.campaign.naval import play as naval
from nap_cli.games.campaign.naval.procedures.battle import encounter
from nap_cli.games.campaign.play.moment import Moment
from nap_cli.games.campaign.play.planned import PlannedMoment
from nap_cli.games.campaign.play.turns import RULE, silent_step, with_finished
from nap_cli.games.campaign.rules import meeting
from nap_cli.games.campaign.rules.meeting import Sides, count_units
from nap_cli.games.campaign.state.armies import with_force
from nap_cli.games.campaign.state.battles import Role
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import retreats
from nap_cli.games.campaign.state.occupation import faces_enemy, forces_in
from nap_cli.games.campaign.state.seats import commanding_nation
from nap_cli.games.campaign.state.turn_order import fighting_nations
from nap_cli.games.common.map_play import MapPlay
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook


def contested(game: Campaign) -> list[str]:
    """The regions where the side has a battle to fight. A retreat brings about no new one."""
    nations, now = fighting_nations(game), progress(game)
    places = dict.fromkeys(
        str(force.at)
        for force in game.forces.values()
        if force.nation in nations and faces_enemy(game, force)
    )
    if now.battles_left is None:
        return list(places)
    return [place for place in places if place in (now.battle, *now.battles_left)]


def declared(game: Campaign, place: str) -> Campaign:
    """The game once this is the next battle. The side whose turn it is attacks."""
    nations, left = fighting_nations(game), tuple(at for at in contested(game) if at != place)
    for key, force in forces_in(game, place).items():
        attacks = force.nation in nations and faces_enemy(game, force)
        if attacks != force.attacking:
            # One that did not march in on the enemy came from nowhere, and has no way back.
            origin = None if attacks else force.from_
            game = with_force(game, key, evolve(force, attacking=attacks, from_=origin))
    return with_progress(game, battle=place, battles_left=left, finished=())


def battle_step(game: Campaign, rules: Rulebook, nation: str) -> "Order | Advance | Moment":
    """What comes next in the battles of a side's turn."""
    places, place = contested(game), progress(game).battle
    if place in places:
        assert place
        met, battle = meeting.sides(game, place), game.battles.get(place)
        for key in met.defenders:
            is_free = not meeting.is_too_late_to_avoid(battle, key)
            if is_free and key not in progress(game).finished and _has_exit(game, met, key):
                return Avoiding(game, rules, key, met)
        return land.open_battle(place)
    if not places:
        return silent_step(phase="sieges", battle=None, battles_left=None)
    if len(places) == 1:
        return Advance(RULE, "", partial(declared, place=places[0]))
    return NextBattle(game, rules, nation)


def nation_in_role(game: Campaign, given: Order, role: Role) -> str:
    """The nation that commands one side of the battle that an order is about."""
    if given.procedure == "campaign.avoid-battle":
        return game.forces[given.names[role == "attacker"]].nation
    if given.procedure != "naval.battle":
        return commanding_nation(game, meeting.sides(game, *given.names[:2]).forces_of(role))
    battle = game.sea_battles.get(given.names[0]) or encounter(
        game, given.names[0], str(given.flags.get("attacker", "")) or None
    )
    return (game.fleets or {})[getattr(battle, role)].nation


def _has_exit(game: Campaign, met: Sides, key: str) -> bool:
    return bool(retreats(game, game.forces[key].nation, met.key, meeting.origins(game, met)))


def _battle_in(game: Campaign, place: str) -> tuple[Campaign, Order]:
    return declared(game, place), order("land.battle", place)


def _numbers(game: Campaign, met: Sides) -> str:
    return f"{count_units(game, met.attackers)} against {count_units(game, met.defenders)}"


class NextBattle(Moment):
    """The side's first nation picks the order of its battles."""

    task = "choosing its next battle"

    def decision(self) -> Decision:
        options = []
        for place in contested(self.game):
            met = meeting.sides(declared(self.game, place), place)
            label = _numbers(self.game, met)
            sentence = f"The next battle is in {name_in(self.game.regions, place)}"
            attack = Advance(RULE, sentence, partial(declared, place=place))
            odds = partial(_battle_in, self.game, place)
            options.append(
                Option(f"fight in {place}", attack, label, alias=f"attack {place}", odds=odds)
            )
        return self.asking(f"which battle does {self.name}'s side fight next?", options)


class Avoiding(PlannedMoment):
    """A defender says whether it tries to avoid the battle."""

    task = "deciding whether to avoid battle"
    procedures = ("campaign.avoid-battle",)

    def __init__(self, game: Campaign, rules: Rulebook, key: str, met: Sides) -> None:
        super().__init__(game, rules, game.forces[key].nation)
        self.key, self.met = key, met

    def decision(self) -> Decision:
        game, key, met = self.game, self.key, self.met
        name, place = name_in(game.forces, key), name_in(game.regions, met.key)
        stands = Advance(RULE, f"{name} stands", lambda game: with_finished(game, key))
        slips = order("campaign.avoid-battle", key, met.attackers[0])
        odds = partial(_battle_in, game, met.key)
        options = [
            Option("stand", stands, alias="fight", odds=odds),
            Option("avoid battle", slips, alias="retreat"),
        ]
        return self.asking(f"{name} is attacked in {place}, {_numbers(game, met)}.", options)

    def why_not(self, given: Order) -> Iterable[str]:
        if given.names == (self.key, self.met.attackers[0]):
            return []
        return [f"It is for {name_in(self.game.forces, self.key)} to decide, against the leader."]

    def planned(
        self, play: MapPlay[Campaign], decision: Decision, random: Random | None
    ) -> Iterable[OrderSteps]:
        survey, met = Survey(play, self.game, self.rules, self.nation), self.met
        paths = [(option.text,) for option in decision.options]
        slips = should_slip_away(survey, met.key, met.attackers, met.defenders)
        return paths[::-1] if slips else paths


class LandBattle(Moment):
    """A land battle waits for one of its sides."""

    task = "fighting a battle"

    def __init__(self, game: Campaign, rules: Rulebook, area: str) -> None:
        forces = game.battles[area].forces_of(land.deciding_role(game, area))
        super().__init__(game, rules, commanding_nation(game, forces))
        self.area = area

    def decision(self) -> Decision:
        return land.battle_decision(self.game, self.area, self.rules).put_to(self.side)

    def refusals(self, given: Order) -> Iterable[str]:
        return land.battle_refusals(self.game, self.rules, given)

    def preferences(self, decision: Decision) -> Iterable[OrderSteps]:
        return land.battle_preferences(self.game, self.area, self.rules, decision)


class SeaFight(Moment):
    """A sea battle waits for one of its sides."""

    task = "fighting a battle at sea"

    def __init__(self, game: Campaign, rules: Rulebook, sea: str, choice: Decision) -> None:
        leader = getattr(game.sea_battles[sea], choice.side)
        super().__init__(game, rules, (game.fleets or {})[leader].nation)
        self.sea, self.choice = sea, choice

    def decision(self) -> Decision:
        return naval.battle_decision(self.game, self.sea, self.choice).put_to(self.side)

    def refusals(self, given: Order) -> Iterable[str]:
        return naval.battle_refusals(self.game, self.sea, self.choice.side, given)

    def preferences(self, decision: Decision) -> Iterable[OrderSteps]:
        return naval.PLAY.preferences(self.game, self.rules, decision)
