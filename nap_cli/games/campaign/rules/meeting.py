"""Forces that meet: what they must be, and who stands on each side."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from nap_cli.engine.procedure import Scene, Unknown
from nap_cli.errors import Refusal
from nap_cli.games.campaign.state import geography
from nap_cli.games.campaign.state.battles import Battle, Role
from nap_cli.games.campaign.state.diplomacy import are_enemies, are_friends
from nap_cli.games.campaign.state.game import Campaign, Region
from nap_cli.games.campaign.state.pieces import Force
from nap_cli.games.common.state_updates import name_in, with_entry
from nap_cli.text.english import listed


def check_meeting(scene: Scene[Campaign, Any], attacker: str, defender: str) -> None:
    game = scene.game
    one, other = game.forces[attacker], game.forces[defender]
    names = name_in(game.forces, attacker), name_in(game.forces, defender)
    # `nations.check_playing` says the same, but is not worth its import on the commonest ruling.
    if game.game_over:
        scene.refuse(f"The game is over: {game.game_over}.")
    if attacker == defender:
        raise Refusal(f"{names[0]} cannot fight itself.")
    if not are_enemies(game, one.nation, other.nation):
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
    elif other.attacking and not one.attacking and not battle_between(game, attacker, defender):
        scene.refuse(f"{names[1]} marched in, so it is the attacker and {names[0]} the defender.")


def meeting_place(game: Campaign, attacker: str, defender: str) -> str | None:
    return game.forces[defender].at or game.forces[attacker].at


def battle_key(game: Campaign, attacker: str, defender: str) -> str:
    """A battle is filed under its region, or under its forces in a game that has no places."""
    return meeting_place(game, attacker, defender) or "-v-".join(sorted((attacker, defender)))


def battle_between(game: Campaign, attacker: str, defender: str) -> Battle | None:
    """The battle that is recorded where they meet."""
    return game.battles.get(battle_key(game, attacker, defender))


def is_too_late_to_avoid(battle: Battle | None, evader: str) -> bool:
    """Whether the force has been caught, or the battle has begun."""
    return bool(battle and (evader in battle.forces or battle.initiative or battle.size))


def count_units(game: Campaign, forces: Sequence[str]) -> int:
    """The units that the game lists for these forces."""
    return sum(game.forces[key].size or 0 for key in forces)


def brought_to_battle(game: Campaign, attacker: str, defender: str) -> Campaign:
    battle = battle_between(game, attacker, defender) or Battle(attacker, defender)
    if defender not in battle.forces:
        battle = evolve(battle, with_defender=(*battle.with_defender, defender))
    key = battle_key(game, attacker, defender)
    return evolve(game, battles=with_entry(game.battles, key, battle))


def in_place(game: Campaign, place: str | None) -> str:
    """` in Swabia`, to end a sentence; nothing in a game that has no places."""
    return f" in {name_in(game.regions, place)}" if place else ""


class ForceFacts:
    """Forces that stand together at a meeting. What the players do not track of them is Unknown."""

    def __init__(self, game: Campaign, keys: Sequence[str]) -> None:
        self.forces = [game.forces[key] for key in keys]
        self.name = listed(name_in(game.forces, key) for key in keys)
        self._generals = [one for force in self.forces for one in force.generals or ()]
        best = max(self._generals, key=lambda general: general.command or 0, default=None)
        self.general = best.name if best else None
        self._unlisted = Unknown(f"The game does not list the units of {self.name}")

    @property
    def command(self) -> int | Unknown:
        """The rating of the best general."""
        if all(force.generals is None for force in self.forces):
            return Unknown(f"The game lists no general for {self.name}")
        if any(general.command is None for general in self._generals):
            return Unknown(f"A general of {self.name} has no command rating", decides=True)
        return max((general.command or 0 for general in self._generals), default=0)

    @property
    def units(self) -> int | Unknown:
        sizes = [force.size for force in self.forces]
        return self._unlisted if None in sizes else sum(filter(None, sizes))

    @property
    def all_cavalry(self) -> bool | Unknown:
        if isinstance(self.units, Unknown):
            return self._unlisted
        return {unit.arm for force in self.forces for unit in force.units or ()} == {"cavalry"}


class Sides(NamedTuple):
    """Every force in a battle, the leading one of each side first."""

    key: str
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]

    def forces_of(self, role: Role) -> tuple[str, ...]:
        return self.attackers if role == "attacker" else self.defenders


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


def possible_leaders(game: Campaign, attackers: tuple[str, ...]) -> tuple[str, ...]:
    """Those that may lead the main body: any, if all came by forced march."""
    return tuple(key for key in attackers if not game.forces[key].forced_march) or attackers


def origins(game: Campaign, met: Sides) -> tuple[str, ...]:
    """The regions that the attack came from, the leading force's first."""
    place = meeting_place(game, met.attackers[0], met.defenders[0])
    roads = (game.forces[key].from_ for key in met.attackers)
    return tuple(road for road in roads if road and road != place)


def escape_routes(
    scene: Scene[Campaign, Any], attacker: str, evader: str, choice: str
) -> dict[str, str] | None:
    """The evader's exits by name, the best first, or the one chosen. None with no map of them."""
    game, place = scene.game, meeting_place(scene.game, attacker, evader)
    nation = game.forces[evader].nation
    roads = origins(game, sides(game, attacker, evader))
    if typed := scene.choices.get(choice):
        to = geography.region_named(game, typed[0])
        bar = geography.why_no_step(game, place, to)
        if bar := bar or geography.why_no_retreat(game, nation, to, roads):
            scene.refuse(f"It cannot escape there: {bar}.")
        return {to: name_in(game.regions, to)}
    if place is None or not geography.has_known_borders(game, place):
        return None
    return {to: name_in(game.regions, to) for to in geography.retreats(game, nation, place, roads)}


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
    owner = (geography.region_of(game, place) or Region()).owner

    def came_last(key: str) -> tuple[bool | int, ...]:
        force = there[key]
        abroad = not are_friends(game, force.nation, owner)
        leads = force.attacking and not force.forced_march
        return force.attacking, leads, force.moved, bool(force.from_), abroad, force.size or 0

    for attacker in sorted(there, key=came_last, reverse=True):
        foes = [k for k in there if are_enemies(game, there[attacker].nation, there[k].nation)]
        if foes:
            return attacker, max(foes, key=lambda key: there[key].size or 0)
    if place is None:
        raise Refusal(f"The game does not place {name_in(game.forces, where)}: name its enemy too.")
    raise Refusal(f"No enemies meet in {name_in(game.regions, place)}.")


def why_unfinished(game: Campaign, met: Sides) -> list[str]:
    """A battle that nap is fighting holds losses that the forces do not show yet."""
    where = in_place(game, meeting_place(game, met.attackers[0], met.defenders[0]))
    under_way = met.key in game.battles and game.battles[met.key].fight
    return [f"The battle{where} is under way in nap: finish it there."] if under_way else []


def units_of(forces: Iterable[Force]) -> int | Unknown:
    """The units of some forces in one region, where a roll cannot do without the count."""
    sizes = [force.size for force in forces]
    if None in sizes:
        return Unknown("The game does not list the units there", decides=True)
    return sum(filter(None, sizes))
