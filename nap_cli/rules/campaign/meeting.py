"""What two forces must be before any procedure sets one against the other."""

from typing import Any

from nap_cli.engine.procedure import Scene
from nap_cli.game.campaign.diplomacy import are_enemies
from nap_cli.game.campaign.state import Campaign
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
