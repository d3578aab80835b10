"""A sea battle's place in the campaign: who fights, where they can go, and what is left."""

from collections import Counter
from collections.abc import Sequence
from shlex import quote

from attrs import evolve

from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.naval.battle_phases import Rules, prizes_of
from nap_cli.games.campaign.naval.battle_state import Fight
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.battles import OTHER, ROLES, Role
from nap_cli.games.campaign.state.diplomacy import are_friends
from nap_cli.games.campaign.state.fleets import Prize, SeaBattle
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.sea_map import with_fleet
from nap_cli.games.common.state_updates import name_in, with_entry, with_fields
from nap_cli.records.load import Invalid, Problem, read
from nap_cli.text.english import quoted
from nap_cli.text.matching import slug


def sides(game: Campaign, sea: str, battle: SeaBattle) -> dict[Role, tuple[str, ...]]:
    """Each side's fleets: its leader, and the friends in that sea who are the other's enemies."""

    def side(leader: str, opponent: str) -> tuple[str, ...]:
        nation, enemy = (sea_map.fleet_of(game, key).nation for key in (leader, opponent))
        hostile = sea_map.enemy_fleets(game, enemy, sea)
        friends = [key for key, f in hostile.items() if are_friends(game, nation, f.nation)]
        return tuple(key for key in dict.fromkeys([leader, *friends]) if key != opponent)

    return {
        "attacker": side(battle.attacker, battle.defender),
        "defender": side(battle.defender, battle.attacker),
    }


def under_way(game: Campaign, sea: str, battle: SeaBattle) -> Fight | None:
    """The saved fight, if any. Raises Invalid, with paths from the top of the game."""
    ashore = [place for place in battle.route if sea_map.is_port(game, place)]
    if battle.convoy and (len(ashore) != 1 or ashore[0] != battle.route[-1]):
        fault = "a convoy's route is any seas still to cross, and then the region to land in."
        raise Invalid([Problem(("sea_battles", sea, "route"), fault)])
    if battle.fight is None:
        return None
    under = ("sea_battles", sea, "fight")
    try:
        fight: Fight = read(Fight, battle.fight)
    except Invalid as invalid:
        problems = [problem._replace(path=(*under, *problem.path)) for problem in invalid.problems]
        raise Invalid(problems) from None
    fight.fleets = {role: fight.fleets.get(role) or (getattr(battle, role),) for role in ROLES}
    if gone := [
        Problem((*under, "fleets", role), f"{quoted(key)} is not in fleets.")
        for role, keys in fight.fleets.items()
        for key in keys
        if key not in (game.fleets or {})
    ]:
        raise Invalid(gone)
    return fight


def havens(game: Campaign, sea: str, battle: SeaBattle, role: Role, within: int) -> list[str]:
    """Where a side may withdraw to, doctrine's pick first."""
    nation = sea_map.fleet_of(game, getattr(battle, role)).nation
    origin = sea_map.fleet_of(game, battle.attacker).from_
    if role == "attacker" and origin and origin != sea and sea_map.is_open_to(game, nation, origin):
        return [origin]
    beside = [p for p in sea_map.sea_lanes(game).get(sea, ()) if not sea_map.is_port(game, p)]
    if game.is_led and role == "attacker" and origin and sea_map.is_port(game, origin):
        return sea_map.safest_first(game, nation, beside)  # it was driven from that port
    return sea_map.nearest_ports(game, nation, sea, within) or sea_map.safest_first(
        game, nation, [other for other in beside if other != origin]
    )


def settled(game: Campaign, sea: str, fight: Fight, loser: Role, referee: Referee) -> Campaign:
    """The game after the battle: fleets repaired and moved, and prizes sent to port."""
    rules, winner = referee.rules[Rules], OTHER[loser]
    captor = sea_map.fleet_of(game, fight.fleets[winner][0]).nation
    taken = Counter({captor: prizes_of(fight, winner)})
    serving = {
        loser: Counter(s.nation for s in fight.afloat(loser).values() if s.state != "disabled"),
        winner: Counter(squadron.nation for squadron in fight.afloat(winner).values()),
    }
    if retaken := [s.nation for s in fight.side(winner).values() if s.state == "captured"]:
        (taken if rules.retaken_refit else serving[winner]).update(retaken)

    game = evolve(game, sea_battles=with_entry(game.sea_battles, sea, None))
    game = evolve(game, fleets=with_fields(game.fleets, fight.fleets["attacker"][0], halted=True))
    for role in ROLES:
        game = _with_survivors(game, fight.fleets[role], serving[role])
    for key in fight.fleets[loser]:
        if fleet := (game.fleets or {}).get(key):
            moved = evolve(fleet, at=fight.haven, from_=sea)
            game = with_fleet(game, key, moved)
            if fight.haven is None:
                name, path = name_in(game.fleets, key), quote(f"fleets.{key}.at")
                referee.warn(f"The map cannot say where {name} goes: nap set {path} PLACE")
    prizes = [
        Prize(nation, rules.refit_turns, count, fight.prize_port)
        for nation, count in taken.items()
        if count
    ]
    if prizes and game.is_led and fight.prize_port is None:
        referee.say("With no friendly port to go to, the prizes are scuttled.")
        return game
    return evolve(game, prizes=(*game.prizes, *prizes))


def _with_survivors(game: Campaign, keys: Sequence[str], serving: Counter[str]) -> Campaign:
    """A nation's survivors make up its fleets in order, so its losses fall on the leader last."""
    left = Counter(map(slug, serving.elements()))  # a flag may have spelled a nation otherwise
    fleets = {key: sea_map.fleet_of(game, key) for key in keys}
    kept: dict[str, int] = {}
    for key, fleet in fleets.items():
        kept[key] = min(left[slug(fleet.nation)], fleet.squadrons or 0)
        left[slug(fleet.nation)] -= kept[key]
    # Squadrons beyond the game's count, which a flag supplied, go to a fleet that has none.
    for key in sorted(keys, key=lambda key: fleets[key].squadrons is not None):
        kept[key] += left.pop(slug(fleets[key].nation), 0)

    for key, fleet in fleets.items():
        after = evolve(fleet, squadrons=kept[key]) if kept[key] else None
        game = game if after else sea_map.out_of_battle(game, key)
        game = with_fleet(game, key, after)
    return game
