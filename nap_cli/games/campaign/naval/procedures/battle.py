"""A whole sea battle, from the first shot to the prizes and the withdrawal."""

from collections import Counter
from collections.abc import Mapping, Sequence
from shlex import quote
from typing import Annotated, NamedTuple

from attrs import evolve, field, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.status import CASUALTIES, Listing
from nap_cli.errors import FactError, FileError, Refusal
from nap_cli.games.campaign.logistics.admirals import has_admiral
from nap_cli.games.campaign.naval import aftermath
from nap_cli.games.campaign.naval.battle_phases import (
    CHOOSE,
    Rules,
    SeaBattleRunner,
    SideOnMap,
    prizes_of,
)
from nap_cli.games.campaign.naval.battle_state import Fight, new_fight
from nap_cli.games.campaign.rules import awards
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.battles import OTHER, ROLES, Players, Role, Winner
from nap_cli.games.campaign.state.diplomacy import are_enemies
from nap_cli.games.campaign.state.fleets import FleetId, SeaBattle
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import check_playing
from nap_cli.games.common.state_updates import name_in, with_entry
from nap_cli.records.annotations import CONTEXT, FLAG, IF_SET, Between, Count, Refers
from nap_cli.records.dump import saved
from nap_cli.records.load import Invalid
from nap_cli.text.english import counted, listed, titled
from nap_cli.text.matching import slug


@frozen
class Side:
    nation: Annotated[str, "The nation that leads the side"]
    squadrons: Annotated[int, Between(1, 999), "That nation's squadrons"] = 6
    allies: Annotated[
        Mapping[str, Count], Between(0, 9), "Other nations' squadrons, as spain=5"
    ] = field(factory=dict)
    cornered: Annotated[bool, "It has nowhere to withdraw to"] = False
    admiral: Annotated[bool, IF_SET, "With logistics: it has an admiral"] = False

    def __attrs_post_init__(self) -> None:
        if not all(slug(nation).strip("-") for nation, _ in self.navies):
            raise ValueError("A nation needs a name.")

    @property
    def navies(self) -> list[tuple[str, int]]:
        return [(self.nation, self.squadrons), *self.allies.items()]


class BattleSetting(NamedTuple):
    """The battle's place in a game."""

    game: Campaign
    sea: str
    battle: SeaBattle
    fleets: Mapping[Role, tuple[str, ...]]
    camps: Mapping[Role, SideOnMap]
    fight: Fight | None  # if it is under way


@frozen
class Facts:
    attacker: Side = Side("france")
    defender: Side = Side("britain")
    players: Annotated[Players | None, "The sides that nap waits for, even in a script"] = None
    theatre: Annotated[BattleSetting | None, CONTEXT] = None


@frozen
class Outcome:
    winner: Annotated[Winner, "None while the battle waits for a player"]
    finished: bool
    rounds: int
    attacker_losses: int
    defender_losses: int
    prizes: Annotated[int, "The squadrons that the winner takes"] = 0
    retaken: Annotated[int, "The winner's own, which the loser had captured"] = 0
    withdrew: bool = False
    to: Annotated[str | None, "Where the loser withdrew to"] = None
    convoy: Annotated[str | None, "What became of the convoy that was escorted"] = None
    game: Annotated[Campaign | None, CONTEXT] = field(default=None, eq=False)


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    theatre, camps = facts.theatre, _camps(facts)
    where = f" in {sea_map.name_of(theatre.game, theatre.sea)}" if theatre else ""
    referee.title("Sea battle{}: {} against {}", where, *(camp.name for camp in camps.values()))
    if theatre and theatre.fight:
        fight = theatre.fight.copy()
    else:
        fight = new_fight(facts.attacker.navies, facts.defender.navies)
        fight.fleets = theatre.fleets if theatre else {}
    fight.players = facts.players or fight.players
    action = SeaBattleRunner(fight, camps, referee)
    if not (theatre and theatre.fight):
        action.introduce()
    action.fight_on()
    if fight.loser is None or referee.paused:
        return _stopped(fight, theatre)
    return _ended(fight, fight.loser, theatre, camps, referee)


def _camps(facts: Facts) -> dict[Role, SideOnMap]:
    sides = dict(zip(ROLES, (facts.attacker, facts.defender), strict=True))
    if facts.theatre:
        return {
            role: facts.theatre.camps[role]._replace(cornered=side.cornered, admiral=side.admiral)
            for role, side in sides.items()
        }
    twins = slug(facts.attacker.nation) == slug(facts.defender.nation)
    return {
        role: SideOnMap(titled(role if twins else side.nation), side.cornered, {}, {}, side.admiral)
        for role, side in sides.items()
    }


def _stopped(fight: Fight, theatre: BattleSetting | None) -> Outcome:
    losses = [fight.count(role, "sunk", "captured") for role in ROLES]
    outcome = Outcome("none", False, fight.round, losses[0], losses[1])
    if theatre is None:
        return outcome
    fight.players = fight.players or "both"  # so that a script's --choose stops at the next choice
    battles = with_entry(
        theatre.game.sea_battles, theatre.sea, evolve(theatre.battle, fight=saved(fight))
    )
    return evolve(outcome, game=evolve(theatre.game, sea_battles=battles))


def _ended(
    fight: Fight,
    loser: Role,
    theatre: BattleSetting | None,
    camps: Mapping[Role, SideOnMap],
    referee: Referee,
) -> Outcome:
    winner = OTHER[loser]
    prizes, retaken = prizes_of(fight, winner), fight.count(winner, "captured")
    lost = {winner: fight.count(winner, "sunk"), loser: fight.count(loser, "sunk") + prizes}
    withdrew = bool(fight.afloat(loser))
    outcome = Outcome(
        winner, True, fight.round, lost["attacker"], lost["defender"], prizes, retaken, withdrew
    )
    referee.heading("After {}", counted(fight.round, "round"))
    _tell_of_loser(fight, loser, camps, referee)
    _tell_of_prizes(fight, winner, camps[winner], referee)
    if theatre:
        game = aftermath.settled(theatre.game, theatre.sea, fight, loser, referee)
        nations = [sea_map.fleet_of(theatre.game, key).nation for key in fight.fleets[winner]]
        game = awards.for_sea_battle(game, nations, len(fight.side(loser)), lost[loser], referee)
        outcome = evolve(outcome, to=fight.haven, game=game)
        if theatre.battle.convoy:
            from nap_cli.games.campaign.naval.procedures.convoy import after_battle

            afloat = (key for key in fight.fleets["attacker"] if key in (game.fleets or {}))
            escort = next(afloat, None) if winner == "attacker" else None
            result, game = after_battle(game, theatre.battle, escort, referee)
            outcome = evolve(outcome, convoy=result, game=game)
    if referee.explaining:
        referee.show(_casualties(fight, camps, loser, prizes))
    toll = ", ".join(f"{camps[role].name} {lost[role]}" for role in (winner, loser))
    referee.say("{} wins. Squadrons lost: {}.", camps[winner].name, toll)
    return outcome


def _casualties(fight: Fight, camps: Mapping[Role, SideOnMap], loser: Role, prizes: int) -> Listing:
    rows = [
        ["Fought", *(len(fight.side(role)) for role in ROLES)],
        ["Sunk", *(fight.count(role, "sunk") for role in ROLES)],
        ["Taken", *(prizes if role == loser else 0 for role in ROLES)],
    ]
    return Listing(CASUALTIES, ["Squadrons", *(camps[role].name for role in ROLES)], rows)


def _tell_of_loser(
    fight: Fight, loser: Role, camps: Mapping[Role, SideOnMap], referee: Referee
) -> None:
    camp, away = camps[loser], fight.count(loser, "intact", "heavy")
    disabled = fight.count(loser, "disabled")
    if away:
        to = f" to {camp.havens.get(fight.haven, fight.haven)}" if fight.haven else ""
        leaving = f", leaving {disabled} disabled" if disabled else ""
        referee.say("{} withdraws{} with {}{}.", camp.name, to, counted(away, "squadron"), leaving)
    elif disabled:
        referee.say("{} gives up its {}.", camp.name, counted(disabled, "disabled squadron"))
    else:
        referee.say("{} has no squadron left.", camp.name)


def _tell_of_prizes(fight: Fight, winner: Role, camp: SideOnMap, referee: Referee) -> None:
    if retaken := fight.count(winner, "captured"):
        referee.say("{} retakes {} of its own.", camp.name, counted(retaken, "squadron"))
    if prizes := prizes_of(fight, winner):
        port = camp.prize_ports.get(fight.prize_port or "", "the nearest friendly port")
        turns = counted(referee.rules[Rules].refit_turns, "turn")
        taken = counted(prizes, "prize")
        referee.say("{} takes {}, to refit for {} in {}.", camp.name, taken, turns, port)


def _seas(game: Campaign) -> dict[str, str]:
    named = sea_map.places(game) | {sea: sea_map.name_of(game, sea) for sea in game.sea_battles}
    return {key: name for key, name in named.items() if not sea_map.is_port(game, key)}


@frozen
class Names:
    sea: Annotated[str, Refers(among=_seas), "where the battle is"]
    attacker: Annotated[FleetId | None, FLAG, "The intruder, if no battle is recorded"] = None


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, sea = scene.game, scene.names.sea
    check_playing(scene)
    battle = game.sea_battles.get(sea) or encounter(game, sea, scene.names.attacker)
    if scene.names.attacker not in (None, battle.attacker):
        raise Refusal(f"The game has {name_in(game.fleets, battle.attacker)} as the attacker.")
    try:
        fight = aftermath.under_way(game, sea, battle)
    except Invalid as invalid:
        raise FileError(f"{invalid}\nnap check gives the lines.") from None
    fleets = fight.fleets if fight else aftermath.sides(game, sea, battle)
    camps = {role: _camp(scene, battle, role) for role in ROLES}
    known: Known = {"theatre": BattleSetting(game, sea, battle, fleets, camps, fight)}
    for role in ROLES:
        side = _resumed_side(scene, fight, role) if fight else _side(scene, fleets[role], role)
        known[role] = side | {"cornered": camps[role].cornered}
        if has_admiral(game, fleets[role]):
            known[role]["admiral"] = True
    return known


def encounter(game: Campaign, sea: str, attacker: str | None) -> SeaBattle:
    """A battle between fleets that are merely together. The last to arrive is the intruder."""
    there = {k: f for k, f in sea_map.fleets_at(game, sea).items() if f.squadrons != 0}
    if attacker and attacker not in there:
        name, place = name_in(game.fleets, attacker), sea_map.name_of(game, sea)
        raise Refusal(f"{name} has no squadrons in {place}.")
    arrivals = sorted(there, key=lambda key: (bool(there[key].sailed), bool(there[key].from_)))
    for key in [attacker] if attacker else reversed(arrivals):
        if holder := next(iter(sea_map.enemy_fleets(game, there[key].nation, sea)), None):
            return SeaBattle(key, holder)
    raise Refusal(f"No two fleets in {sea_map.name_of(game, sea)} are enemies.")


def _camp(scene: Scene[Campaign, Names], battle: SeaBattle, role: Role) -> SideOnMap:
    game, sea, leader = scene.game, scene.names.sea, getattr(battle, role)
    havens = aftermath.havens(game, sea, battle, role, scene.rules[Rules].port_within)
    ports = sea_map.nearest_ports(game, sea_map.fleet_of(game, leader).nation, sea)
    return SideOnMap(
        name_in(game.fleets, leader),
        not havens and sea_map.is_charted(game, sea),
        {place: sea_map.name_of(game, place) for place in havens},
        {place: sea_map.name_of(game, place) for place in ports},
    )


def _side(scene: Scene[Campaign, Names], keys: Sequence[str], role: Role) -> Known:
    game, sea = scene.game, scene.names.sea
    fleets = {key: sea_map.fleet_of(game, key) for key in keys}
    leader, name = fleets[keys[0]], name_in(game.fleets, keys[0])
    call_off = f"To call the battle off: nap remove sea-battle {quote(sea)}"
    if leader.at not in (sea, None):
        scene.refuse(f"{name} is no longer in {sea_map.name_of(game, sea)}. {call_off}")
    if leader.squadrons == 0:
        raise Refusal(f"{name} has no squadrons to fight with. {call_off}")
    if role == "attacker" and (battle := game.sea_battles.get(sea)):
        holder = sea_map.fleet_of(game, battle.defender)
        if not are_enemies(game, leader.nation, holder.nation):
            other = name_in(game.fleets, battle.defender)
            scene.refuse(f"{name} and {other} are not enemies. {call_off}")
    if slug(str(scene.given.get(f"{role}.nation", leader.nation))) != slug(leader.nation):
        raise FactError(f"{name} is not of that nation. To try another navy, leave the sea out.")
    counts: Counter[str] = Counter()
    uncounted = [key for key, fleet in fleets.items() if fleet.squadrons is None]
    for key, fleet in fleets.items():
        if key in uncounted and fleet.nation != leader.nation:
            path = quote(f"fleets.{key}.squadrons")
            raise FactError(f"The game does not count an allied fleet: nap set {path} N")
        counts[fleet.nation] += fleet.squadrons or 0
    own, names = counts.pop(leader.nation), listed(name_in(game.fleets, k) for k in uncounted)
    unknown = Unknown(f"The game does not count the squadrons of {names}", decides=True)
    return {"nation": leader.nation, "squadrons": unknown if uncounted else own, "allies": counts}


def _resumed_side(scene: Scene[Campaign, Names], fight: Fight, role: Role) -> Known:
    counts = Counter(squadron.nation for squadron in fight.side(role).values())
    in_game = [sea_map.fleet_of(scene.game, key).squadrons for key in fight.fleets[role]]
    if None not in in_game and sum(filter(None, in_game)) != counts.total():
        began = counted(counts.total(), "squadron")
        scene.warn(
            f"The {role} began the battle with {began}, and that count overrules the fleets'."
        )
    nation = next(iter(counts))
    side: Known = {"nation": nation, "squadrons": counts.pop(nation), "allies": dict(counts)}
    if any(scene.given.get(f"{role}.{fact}", value) != value for fact, value in side.items()):
        raise FactError(f"The battle has begun, so flags cannot change the {role}'s squadrons.")
    return side


PROCEDURE = Procedure(
    Rules.RULE,
    resolve=resolve,
    choices=[CHOOSE],
    headline="winner",
    gather=gather,
    apply=lambda scene, facts, outcome: outcome.game,
)
