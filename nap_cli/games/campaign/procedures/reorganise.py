"""Forces split, merge and are upgraded."""

from typing import Annotated

from attrs import evolve, frozen

from nap_cli.engine.procedure import GameProcedure, NoFacts, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal, UsageError
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.rules.pieces import ArmySize, Pieces
from nap_cli.games.campaign.rules.select_pieces import (
    describe_pieces,
    detachment,
    pick_pieces,
    remainder,
)
from nap_cli.games.campaign.state.armies import combined, with_force, with_units, without_units
from nap_cli.games.campaign.state.battles import ForceId
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import while_playing
from nap_cli.games.campaign.state.occupation import why_busy
from nap_cli.games.campaign.state.pieces import Force, Upgrade
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.common.user_keys import clashes, merged_keys
from nap_cli.records.annotations import Between
from nap_cli.records.load import is_players_own
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, listed, quoted
from nap_cli.text.matching import slug


@frozen
class Organised:
    force: str
    units: int | None


def _check_free(game: Campaign, keys: list[str], referee: Referee, *reasons: str) -> None:
    """Refuse forces that are busy. One in a fight or at sea is refused even under --force."""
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


def split(
    scene: Scene[Campaign, SplitNames], facts: NoFacts, referee: Referee
) -> tuple[Organised, Campaign]:
    game, key, typed = scene.game, scene.names.force, scene.names.new.strip()
    force, name, new = game.forces[key], name_in(game.forces, key), slug(typed)
    if is_players_own(new):
        raise UsageError(
            f"{quoted(new)} is kept for the players' own keys: pick a name that is free."
        )
    if not new or new in map(slug, game.forces):
        raise UsageError(f"The new force needs a name that is free, and {quoted(typed)} is not.")
    pick = pick_pieces(force, name, scene.names.pieces, referee.rules[Pieces])
    leaving = evolve(detachment(force, pick), name=None if typed == new else typed)
    left = remainder(force, pick)
    if not (pick.units or pick.generals) or is_empty(left):
        raise Refusal("Each part of a split needs a unit or a general.")
    too_large = why_too_large(game, referee.rules, force, (leaving, typed), (left, name))
    _check_free(game, [key], referee, *too_large)
    referee.title("{} divides", name)
    referee.say("{} is formed with {}.", typed, describe_pieces(leaving))
    game = with_force(with_force(game, key, left), new, leaving)
    return Organised(new, leaving.size), apply_consequences(scene, game)


def is_empty(part: Force) -> bool:
    """Whether it has neither a unit nor a general."""
    return part.size == 0 and not part.generals


def why_too_large(
    game: Campaign,
    rules: Rulebook,
    whole: Force,
    leaving: tuple[Force, str],
    left: tuple[Force, str],
) -> list[str]:
    """Why the two parts of a split, each with its name, break the limit on an army's size."""
    size = rules[ArmySize]
    reasons = size.excess(game, *leaving)
    # A force that is too large already may come down by stages.
    return reasons if size.excess(game, whole, "") else reasons + size.excess(game, *left)


@frozen
class MergeNames:
    force: Annotated[ForceId, "the force that keeps its name"]
    others: Annotated[tuple[ForceId, ...], "the forces that join it"]


def merge(
    scene: Scene[Campaign, MergeNames], facts: NoFacts, referee: Referee
) -> tuple[Organised, Campaign]:
    game, key = scene.game, scene.names.force
    keys = list(dict.fromkeys([key, *scene.names.others]))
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
    return Organised(key, whole.size), apply_consequences(scene, with_force(game, key, whole))


@frozen
class UpgradeNames:
    force: Annotated[ForceId, "the force"]
    upgrade: Annotated[Upgrade, "skirmishers or horse-artillery"]


@frozen
class UpgradeFacts:
    count: Annotated[int, Between(1, 999), "How many units; the best go first"] = 1


def upgrade(
    scene: Scene[Campaign, UpgradeNames], facts: UpgradeFacts, referee: Referee
) -> tuple[Organised, Campaign]:
    game, key, horse = scene.game, scene.names.force, scene.names.upgrade == "horse-artillery"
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
    return Organised(key, force.size), apply_consequences(scene, with_force(game, key, force))


SPLIT = GameProcedure("campaign.split", change=split, gather=while_playing)
MERGE = GameProcedure("campaign.merge", change=merge, gather=while_playing)
UPGRADE = GameProcedure("campaign.upgrade", change=upgrade, gather=while_playing)
