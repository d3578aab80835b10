"""Who holds what: contested regions, occupied ones and lost capitals."""

from nap_cli.games.campaign.state.diplomacy import are_enemies, are_friends, enemies_of, is_major
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import (
    capital_regions,
    forces_by_region,
    holds_enemy,
    home_regions,
    is_captured,
    marked_as_captured,
    with_region,
)
from nap_cli.games.campaign.state.logistics import fort_against, without_lost_depots
from nap_cli.games.campaign.state.pieces import Force
from nap_cli.games.common.state_updates import name_in, with_fields
from nap_cli.records.evolve import evolve


def forces_in(game: Campaign, region: str) -> dict[str, Force]:
    return dict(forces_by_region(game).get(region, ()))


def faces_enemy(game: Campaign, force: Force) -> bool:
    """Whether an enemy of the force stands in its region."""
    return force.at is not None and holds_enemy(game, force.nation, force.at)


def is_partisan_band(force: Force) -> bool:
    """Whether the force has nothing but partisans."""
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
    if not (there := forces_by_region(game).get(region)):
        return []
    enemies = enemies_of(game, nation)
    return [one for one in there.values() if one.nation in enemies and one.size != 0]


def occupier(game: Campaign, nation: str, region: str) -> str | None:
    """The enemy of this nation whose troops stand in the region, opposed by no force or fort."""
    for force in invaders(game, nation, region):
        if not faces_enemy(game, force) and not fort_against(game, force.nation, region):
            return force.nation
    return None


def captor(game: Campaign, nation: str, region: str) -> str | None:
    """The enemy that holds a region of this nation: as its owner, with troops, or by capture."""
    owner = (game.regions or {})[region].owner
    if owner and are_enemies(game, nation, owner):
        liberator = _taken_by(game, owner, region)
        if liberator is None or are_enemies(game, nation, liberator):
            return owner
    return _taken_by(game, nation, region)


def holder(game: Campaign, region: str) -> str | None:
    """The nation that occupies the region, or else its owner. Marching in does not retake it."""
    owner, by = (place := (game.regions or {})[region]).owner, place.captured_by
    if owner and by and are_enemies(game, owner, by) and invaders(game, owner, region):
        return by
    return owner and (_taken_by(game, owner, region) or owner)


def _taken_by(game: Campaign, nation: str, region: str) -> str | None:
    captured_by = (game.regions or {})[region].captured_by
    if not captured_by and region not in forces_by_region(game):
        return None
    still_lost = captured_by and is_captured(game, nation, region)
    return occupier(game, nation, region) or (captured_by if still_lost else None)


def occupied_homeland(game: Campaign, nation: str) -> list[str]:
    """The home regions that the nation owns and an enemy occupies."""
    owned = (key for key in home_regions(game, nation) if (game.regions or {})[key].owner == nation)
    return [key for key in owned if captor(game, nation, key)]


def invaded_regions(game: Campaign, nation: str) -> list[str]:
    """The nation's home regions that enemy troops have entered or taken, or that were annexed.

    Land that the scenario gives another owner, such as Gibraltar, is not among them.
    """
    regions, entered = game.regions or {}, forces_by_region(game)
    return [
        key
        for key in home_regions(game, nation)
        if key in entered or regions[key].captured_by or regions[key].annexed
        if (
            invaders(game, nation, key) or is_captured(game, nation, key)
            if regions[key].owner == nation
            else regions[key].annexed
        )
    ]


def with_captors(game: Campaign) -> Campaign:
    """Mark each capital with the enemy that took it, until it is retaken, ceded or given back.

    In a led game every region is marked so.
    """
    regions, changed = game.regions or {}, {}
    entered = [key for key in forces_by_region(game) if key and key in regions]
    for key in (*marked_as_captured(game), *(entered if game.is_led else capital_regions(game))):
        region = regions[key]
        owner, by = region.owner, region.captured_by
        if not (owner and (region.capital or game.is_led)):
            by = None
        elif not (by and are_enemies(game, owner, by) and invaders(game, owner, key)):
            by = _taken_by(game, owner, key)
        if by != region.captured_by:
            changed[key] = evolve(region, captured_by=by)
    return evolve(game, regions={**regions, **changed}) if changed else game


def why_busy(game: Campaign, key: str) -> list[str]:
    """The reason that a force cannot march or be reorganised just now, if there is one."""
    name = name_in(game.forces, key)
    if any(battle.convoy == key for battle in game.sea_battles.values()):
        return [f"{name} is at sea, waiting on its escort's battle."]
    if any(key in battle.forces for battle in game.battles.values()):
        return [f"{name} has a battle to fight first."]
    return []


def with_owner(game: Campaign, key: str, nation: str) -> Campaign:
    """The game once a region has a new owner. It stays the home of the nation that first had it."""
    region = (game.regions or {})[key]
    home = None if region.homeland == nation else region.homeland
    annexed = False
    if home and is_major(game, home):
        annexed = not are_friends(game, home, nation) and (region.annexed or region.owner == home)
    fields = {"owner": nation, "home": home, "annexed": annexed, "captured_by": None}
    return without_lost_depots(game, with_region(game, key, **fields))


def arrived(game: Campaign, key: str, region: str, *, forced_march: bool = False) -> Campaign:
    """The force after its move. It attacks any enemy there, unless it joins a defence."""
    force = game.forces[key]
    there = [other for name, other in forces_in(game, region).items() if name != key]
    enemies = [other for other in there if are_enemies(game, force.nation, other.nation)]
    forces = with_fields(
        game.forces,
        key,
        at=region,
        from_=force.at,
        moved=True,
        forced_march=forced_march,
        attacking=bool(enemies) and not any(enemy.attacking for enemy in enemies),
    )
    return evolve(game, forces=forces)
