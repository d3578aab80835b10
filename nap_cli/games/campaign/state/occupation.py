"""Who holds what: contested regions, occupied ones and lost capitals."""

from nap_cli.games.campaign.state.diplomacy import are_enemies
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import captured_capitals
from nap_cli.games.campaign.state.pieces import Force
from nap_cli.games.common.state_updates import name_in


def forces_in(game: Campaign, region: str) -> dict[str, Force]:
    return {key: force for key, force in game.forces.items() if force.at == region}


def faces_enemy(game: Campaign, force: Force) -> bool:
    others = forces_in(game, force.at).values() if force.at else ()
    return any(are_enemies(game, force.nation, other.nation) for other in others)


def is_partisan_band(force: Force) -> bool:
    return not force.generals and {unit.type for unit in force.units or ()} == {"partisans"}


def battles_pending(game: Campaign) -> list[str]:
    """Recorded battles, then regions that hold enemies. Partisans fight the turn after rising."""
    just_risen = game.date is not None and game.partisans_rose == game.date
    nations: dict[str, list[str]] = {}
    for force in game.forces.values():
        if force.at and not (just_risen and is_partisan_band(force)):
            nations.setdefault(force.at, []).append(force.nation)
    contested = [
        region
        for region, there in nations.items()
        if any(are_enemies(game, one, other) for one in there for other in there)
    ]
    return list(dict.fromkeys([*game.battles, *contested]))


def invaders(game: Campaign, nation: str, region: str) -> list[Force]:
    """The nation's enemies that have troops in the region."""
    there = forces_in(game, region).values()
    return [one for one in there if one.size != 0 and are_enemies(game, nation, one.nation)]


def occupier(game: Campaign, nation: str, region: str) -> str | None:
    """The enemy of this nation whose troops stand unopposed in the region."""
    unopposed = (one for one in invaders(game, nation, region) if not faces_enemy(game, one))
    return next((force.nation for force in unopposed), None)


def captor(game: Campaign, nation: str, region: str) -> str | None:
    """The enemy that holds a region of this nation: as its owner, with troops, or by capture."""
    owner = (game.regions or {})[region].owner
    if owner and are_enemies(game, nation, owner):
        liberator = _holder(game, owner, region)
        if liberator is None or are_enemies(game, nation, liberator):
            return owner
    return _holder(game, nation, region)


def _holder(game: Campaign, nation: str, region: str) -> str | None:
    captured_by = (game.regions or {})[region].captured_by
    still_lost = captured_by and region in captured_capitals(game, nation)
    return occupier(game, nation, region) or (captured_by if still_lost else None)


def home_regions(game: Campaign, nation: str) -> list[str]:
    return [key for key, region in (game.regions or {}).items() if region.homeland == nation]


def is_invaded(game: Campaign, nation: str) -> bool:
    return any(captor(game, nation, region) for region in home_regions(game, nation))


def why_busy(game: Campaign, key: str) -> list[str]:
    """The reason that a force cannot march or be reorganised just now, if there is one."""
    name = name_in(game.forces, key)
    if any(battle.convoy == key for battle in game.sea_battles.values()):
        return [f"{name} is at sea, waiting on its escort's battle."]
    if any(key in battle.forces for battle in game.battles.values()):
        return [f"{name} has a battle to fight first."]
    return []
