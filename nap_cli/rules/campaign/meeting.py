"""Forces that meet: what they must be, and who stands on each side."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from nap_cli.engine.procedure import Scene
from nap_cli.errors import Refusal
from nap_cli.game.campaign.diplomacy import are_enemies, are_friends
from nap_cli.game.campaign.geography import region_of
from nap_cli.game.campaign.state import Campaign, Region
from nap_cli.game.entries import name_in


def check_meeting(scene: Scene[Campaign, Any], attacker: str, defender: str) -> None:
    game = scene.game
    one, other = game.forces[attacker], game.forces[defender]
    names = name_in(game.forces, attacker), name_in(game.forces, defender)
    if attacker == defender:
        scene.refuse(f"{names[0]} cannot fight itself.")
    elif not are_enemies(game, one.nation, other.nation):
        nations = " with ".join(name_in(game.nations, force.nation) for force in (one, other))
        why = (
            "they are of one nation"
            if one.nation == other.nation
            else f"there is no war of {nations}"
        )
        scene.refuse(f"{names[0]} and {names[1]} are not enemies: {why}.")
    if one.at and other.at and one.at != other.at:
        here, there = name_in(game.regions, one.at), name_in(game.regions, other.at)
        scene.refuse(f"They are not together: {names[0]} is in {here}, {names[1]} in {there}.")


def meeting_place(game: Campaign, attacker: str, defender: str) -> str | None:
    return game.forces[defender].at or game.forces[attacker].at


def battle_key(game: Campaign, attacker: str, defender: str) -> str:
    """A battle is filed under its region, or under its forces in a game that has no places."""
    return meeting_place(game, attacker, defender) or "-v-".join(sorted((attacker, defender)))


class Sides(NamedTuple):
    """Every force in a battle, the leading one of each side first."""

    key: str
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]


def places(game: Campaign) -> Mapping[str, str]:
    """All that can name a battle: its region, its key, or a force in it."""
    regions = [*(game.regions or ()), *(f.at for f in game.forces.values() if f.at), *game.battles]
    names = {key: name_in(game.forces, key) for key in game.forces}
    return names | {key: name_in(game.regions, key) for key in regions}


def sides(game: Campaign, where: str, defender: str | None = None) -> Sides:
    """The battle in a region, or the one that a force is in or would start."""
    attacker, defender = _leaders(game, where, defender)
    key = battle_key(game, attacker, defender)
    attackers, defenders = [attacker], [defender]
    # A hand edit may have moved the forces of a battle from under its key.
    for filed, battle in game.battles.items():
        if attacker in battle.forces_of("attacker") and defender in battle.forces_of("defender"):
            key = filed
            attackers += battle.forces_of("attacker")
            defenders += battle.forces_of("defender")
    place = meeting_place(game, attacker, defender)
    if place and not (key in game.battles and game.battles[key].size):
        nations = game.forces[attacker].nation, game.forces[defender].nation
        for other, force in game.forces.items():
            if force.at == place and other not in (*attackers, *defenders):
                fights_attacker, fights_defender = (
                    are_enemies(game, force.nation, nation) for nation in nations
                )
                if fights_attacker != fights_defender:
                    (attackers if fights_defender else defenders).append(other)
    return Sides(key, tuple(dict.fromkeys(attackers)), tuple(dict.fromkeys(defenders)))


def main_body(game: Campaign, attackers: tuple[str, ...], leader: str) -> tuple[str, ...]:
    """The leader, and the attackers that came the same way."""
    way = game.forces[leader].from_, game.forces[leader].forced_march
    alike = (k for k in attackers if (game.forces[k].from_, game.forces[k].forced_march) == way)
    return tuple(dict.fromkeys([leader, *alike]))


def _leaders(game: Campaign, where: str, defender: str | None) -> tuple[str, str]:
    if defender:
        if where not in game.forces:
            raise Refusal("Name a region alone, or the attacking force and then the defending one.")
        if where == defender:
            raise Refusal(f"{name_in(game.forces, where)} cannot fight itself.")
        return where, defender
    is_place = where in game.battles or any(f.at == where for f in game.forces.values())
    named = None if is_place else game.forces.get(where)
    place = named.at if named else where
    for key, battle in game.battles.items():
        if key == place or (named and where in battle.forces):
            return battle.attacker, battle.defender

    there = {key: force for key, force in game.forces.items() if place and force.at == place}
    owner = (region_of(game, place) or Region()).owner

    def came_last(key: str) -> tuple[bool | int, ...]:
        force = there[key]
        abroad = not are_friends(game, force.nation, owner)
        return force.attacking, force.moved, bool(force.from_), abroad, force.size or 0

    for attacker in sorted(there, key=came_last, reverse=True):
        foes = [k for k in there if are_enemies(game, there[attacker].nation, there[k].nation)]
        if foes:
            return attacker, max(foes, key=lambda key: there[key].size or 0)
    if place is None:
        raise Refusal(f"The game does not place {name_in(game.forces, where)}: name its enemy too.")
    raise Refusal(f"No enemies meet in {name_in(game.regions, place)}.")
