"""Where armies and fleets may go, and how they fight there."""

from nap_cli.games.cardless.state import CardlessGame
from nap_cli.games.common.state_updates import name_in


def command_for(game: CardlessGame, place: str) -> str:
    return "sea-battle" if game.provinces[place].sea else "battle"


def why_no_step(game: CardlessGame, start: str, end: str, by_sea: bool) -> str | None:
    """Why one step is not possible. A province with no borders in the file may adjoin any."""
    here, there = name_in(game.provinces, start), name_in(game.provinces, end)
    near = game.borders[start]
    if start == end:
        return f"it is in {here} already"
    if (near or game.provinces[start].adjacent is not None) and end not in near:
        return f"{there} does not adjoin {here}"
    if game.provinces[end].sea and not by_sea:
        return f"{there} is a sea"
    if by_sea and not (game.provinces[start].sea or game.provinces[end].sea):
        return f"a fleet cannot cross land from {here} to {there}"
    return None


def enemy_holding(game: CardlessGame, place: str, power: str) -> str | None:
    """What bars a forced march from this province."""
    where, garrison = name_in(game.provinces, place), game.provinces[place].garrison
    if any(game.are_enemies(power, other) for other in game.powers_in(place)):
        return f"{where} holds an enemy army"
    if garrison and game.are_enemies(power, garrison):
        return f"{where} holds an enemy garrison"
    return None
