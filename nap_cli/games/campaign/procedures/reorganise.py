"""Forces split, merge and are upgraded."""

from typing import Annotated, Literal

from attrs import evolve, frozen

from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal, UsageError
from nap_cli.games.campaign.bookkeeping import Changed, OnGame, bookkeeping
from nap_cli.games.campaign.pieces import ArmySize, Pieces
from nap_cli.games.campaign.select_pieces import describe_pieces, detachment, pick_pieces
from nap_cli.games.campaign.state.armies import combined, with_force, with_units, without_units
from nap_cli.games.campaign.state.battles import ForceId
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.occupation import why_busy
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.common.user_keys import clashes, merged_keys
from nap_cli.records.annotations import Between
from nap_cli.records.load import is_players_own
from nap_cli.text.english import counted, listed, quoted
from nap_cli.text.matching import slug


@frozen
class Organised(Changed):
    force: str
    units: int | None


def _check_free(game: Campaign, keys: list[str], referee: Referee, *reasons: str) -> None:
    """Not even the umpire may take a force from under a fight that names its pieces."""
    bars = [reason for key in keys for reason in why_busy(game, key)]
    fighting = {key for battle in game.battles.values() if battle.fight for key in battle.forces}
    at_sea = {battle.convoy for battle in game.sea_battles.values()}
    if (fighting | at_sea) & set(keys):
        raise Refusal("\n".join([*bars, *reasons]))
    referee.refuse(*bars, *reasons)


@frozen
class SplitNames:
    force: Annotated[ForceId, "the force that divides"]
    new: Annotated[str, "a name for the new force"]
    pieces: Annotated[tuple[str, ...], 'what leaves, such as Murat "2 light cavalry"']


def split(facts: OnGame[SplitNames], rules: None, referee: Referee) -> Organised:
    game, key, typed = facts.game, facts.names.force, facts.names.new.strip()
    force, name, new = game.forces[key], name_in(game.forces, key), slug(typed)
    if is_players_own(new):
        raise UsageError(
            f"{quoted(new)} is kept for the players' own keys: pick a name that is free."
        )
    if not new or new in map(slug, game.forces):
        raise UsageError(f"The new force needs a name that is free, and {quoted(typed)} is not.")
    pick = pick_pieces(force, name, facts.names.pieces, referee.rules[Pieces])
    leaving = evolve(detachment(force, pick), name=None if typed == new else typed)
    left = evolve(
        force,
        units=force.units and without_units(force.units, pick.units),
        generals=force.generals
        and tuple(one for n, one in enumerate(force.generals) if n not in pick.generals),
        supply_trains=force.supply_trains - pick.supply_trains,
    )
    if not (pick.units or pick.generals) or (left.size == 0 and not left.generals):
        raise Refusal("Each part of a split needs a unit or a general.")
    size = referee.rules[ArmySize]
    too_large = size.excess(game, leaving, typed)
    if not size.excess(game, force, name):  # one that is too large may come down by stages
        too_large += size.excess(game, left, name)
    _check_free(game, [key], referee, *too_large)
    referee.title("{} divides", name)
    referee.say("{} is formed with {}.", typed, describe_pieces(leaving))
    game = with_force(with_force(game, key, left), new, leaving)
    return Organised(new, leaving.size, game=game)


@frozen
class MergeNames:
    force: Annotated[ForceId, "the force that keeps its name"]
    others: Annotated[tuple[ForceId, ...], "the forces that join it"]


def merge(facts: OnGame[MergeNames], rules: None, referee: Referee) -> Organised:
    game, key = facts.game, facts.names.force
    keys = list(dict.fromkeys([key, *facts.names.others]))
    forces, names = [game.forces[k] for k in keys], [name_in(game.forces, k) for k in keys]
    first, name = forces[0], names[0]
    if len(keys) == 1:
        raise Refusal(f"{name} cannot merge with itself.")
    if any(force.units for force in forces) and any(force.units is None for force in forces):
        raise Refusal("The game lists the units of only some of these forces: list them all first.")
    whole = evolve(
        combined(forces),
        moved=any(force.moved for force in forces),
        forced_march=any(force.forced_march for force in forces),
        own=merged_keys([force.own for force in forces]),
    )
    reasons = referee.rules[ArmySize].excess(game, whole, name)
    for force, other in zip(forces[1:], names[1:], strict=True):
        if force.nation != first.nation:
            reasons.append(f"{other} and {name} are of different nations.")
        if force.at != first.at:
            reasons.append(f"{other} is not in the same region as {name}.")
        elif (force.attacking or first.attacking) and (force.from_, force.forced_march) != (
            first.from_,
            first.forced_march,
        ):
            reasons.append(f"{other} and {name} march to the battle as separate groups.")
    _check_free(game, keys, referee, *reasons)
    referee.title("{} takes in {}", name, listed(names[1:]))
    for clash in clashes(names, [force.own for force in forces]):
        referee.warn(clash)
    referee.say("{} now has {}.", name, describe_pieces(whole))
    for other in keys[1:]:
        game = with_force(game, other, None)
    return Organised(key, whole.size, game=with_force(game, key, whole))


@frozen
class UpgradeNames:
    force: Annotated[ForceId, "the force"]
    upgrade: Annotated[Literal["skirmishers", "horse-artillery"], "skirmishers or horse-artillery"]


@frozen(kw_only=True)
class UpgradeFacts(OnGame[UpgradeNames]):
    count: Annotated[int, Between(1, 999), "How many units; the best go first"] = 1


def upgrade(facts: UpgradeFacts, rules: None, referee: Referee) -> Organised:
    game, key, horse = facts.game, facts.names.force, facts.names.upgrade == "horse-artillery"
    force, name = game.forces[key], name_in(game.forces, key)
    if force.units is None:
        raise Refusal(f"The game does not list the units of {name}: upgrade them on your board.")
    units, pieces = force.units, referee.rules[Pieces]
    eligible = [
        index
        for index, unit in enumerate(units)
        if (unit.type == "light-artillery" if horse else unit.type == "infantry")
        and (horse or not unit.skirmishers)
        for _ in range(unit.count)
    ]
    kind = "light artillery" if horse else "line infantry without skirmishers"
    if len(eligible) < facts.count:
        raise Refusal(f"{name} has {len(eligible)} {kind}, so {facts.count} cannot be upgraded.")
    _check_free(game, [key], referee)
    chosen = sorted(eligible, key=lambda index: -pieces.cv_of(units[index]))[: facts.count]
    better = [
        evolve(units[index], count=1, type="horse-artillery")
        if horse
        else evolve(units[index], count=1, skirmishers=True)
        for index in chosen
    ]
    referee.title("{} is upgraded", name)
    gain = "horse artillery from light" if horse else "line infantry with skirmishers"
    referee.say("{} gains {} of {}.", name, counted(facts.count, "unit"), gain)
    force = evolve(force, units=with_units(without_units(units, chosen), better))
    return Organised(key, force.size, game=with_force(game, key, force))


SPLIT = bookkeeping("campaign.split", split, facts=OnGame, outcome=Organised, names=SplitNames)
MERGE = bookkeeping("campaign.merge", merge, facts=OnGame, outcome=Organised, names=MergeNames)
UPGRADE = bookkeeping(
    "campaign.upgrade", upgrade, facts=UpgradeFacts, outcome=Organised, names=UpgradeNames
)
