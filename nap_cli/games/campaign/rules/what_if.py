"""A battle between forces or fleets that have not met, fought where the defender stands."""

from attrs import evolve

from nap_cli.engine.order import Order, order
from nap_cli.engine.what_if import Attack
from nap_cli.errors import Refusal
from nap_cli.games.campaign.state.armies import out_of_battle
from nap_cli.games.campaign.state.diplomacy import are_enemies
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import land_borders
from nap_cli.games.campaign.state.occupation import forces_in
from nap_cli.games.common.approach import came_from
from nap_cli.games.common.state_updates import name_in, with_fields

_BATTLE, _AT_SEA, _AVOIDING = "land.battle", "naval.battle", "campaign.avoid-battle"
_ON_LAND = (
    *(_BATTLE, _AVOIDING, "campaign.engage", "campaign.battle-size"),
    *("campaign.initiative", "campaign.small-action"),
)


def staged(game: Campaign, attack: Attack) -> tuple[Campaign, Order] | None:
    fleets, name = game.fleets or {}, attack.procedure
    if name == _AVOIDING and attack.defender in game.forces:  # it names the defender first
        evader, attacker = attack.attackers[0], str(attack.defender)
        attack = Attack((attacker,), game.forces[evader].at or attack.place, evader, name)
    if name in ("", *_ON_LAND) and all(key in game.forces for key in attack.attackers):
        return _on_land(game, attack)
    if name in ("", _AT_SEA) and all(key in fleets for key in attack.attackers):
        if attack.place in (game.regions or ()):
            raise Refusal(
                f"No battle is fought in port, and {name_in(game.regions, attack.place)} is one."
            )
        for key in attack.attackers:
            fleets = with_fields(fleets, key, at=attack.place, from_=fleets[key].at, halted=False)
        game = evolve(game, fleets=fleets, sea_battles={})
        return game, order(_AT_SEA, attack.place, attacker=attack.attackers[0])
    return None


def _on_land(game: Campaign, attack: Attack) -> tuple[Campaign, Order]:
    place, leader = attack.place, attack.attackers[0]
    there, nation = forces_in(game, place), game.forces[leader].nation
    enemies = [key for key in there if are_enemies(game, nation, there[key].nation)]
    largest = max(enemies, key=lambda key: there[key].size or 0, default=None)
    if (defender := attack.defender if attack.defender in there else largest) is None:
        name = name_in(game.forces, leader)
        raise Refusal(f"{name} has no enemy in {name_in(game.regions, place)}.")
    for key in attack.attackers:
        if (start := game.forces[key].at) != place:
            game, origin = out_of_battle(game, key), came_from(land_borders(game), start, place)
            forces = with_fields(
                game.forces, key, at=place, from_=origin, attacking=True, forced_march=False
            )
            game = evolve(game, forces=with_fields(forces, defender, attacking=False))
    names = (defender, leader) if attack.procedure == _AVOIDING else (leader, defender)
    return game, order(attack.procedure or _BATTLE, *names)
