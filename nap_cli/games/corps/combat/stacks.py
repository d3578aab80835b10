"""The two stacks of a combat, from flags or from the game."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from attrs import asdict, evolve, frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.hidden import withhold
from nap_cli.engine.procedure import Known, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError, Refusal
from nap_cli.games.corps.combat.hit_allocation import Fighter, Limits, Owner
from nap_cli.games.corps.state import Bonus, Combat, CorpsGame, Nation, Pile, standing
from nap_cli.records.annotations import CONTEXT, Between
from nap_cli.text.english import listed, titled

Role = Literal["attacker", "defender"]
ROLES: tuple[Role, ...] = ("attacker", "defender")

PLACING = {
    role: (
        Choice(
            f"{role}_fatigue_on",
            f"The {role}'s corps to take an odd fatigue point",
            True,
            says="tire {}",
        ),
        Choice(
            f"{role}_loss_on", f"The {role}'s corps to take an odd loss", True, says="loss on {}"
        ),
        Choice(
            f"{role}_loss_from",
            f"infantry or cavalry, where the {role} may choose",
            True,
            says="lose {}",
        ),
    )
    for role in ROLES
}


@frozen
class Stack:
    corps: Annotated[
        tuple[Fighter, ...], Between(0, 20), "A corps: infantry=5,cavalry=1,fatigue=0,bonus=0"
    ] = ()
    deck: Annotated[Nation, "The deck it draws from"] = "france"
    commander: Annotated[Bonus, "The bonus of a commander in the stack"] = 0
    events: Annotated[Bonus, "Cards that events add or take"] = 0
    ids: Annotated[tuple[str, ...], CONTEXT] = ()
    names: Annotated[tuple[str, ...], CONTEXT] = ()
    commander_name: Annotated[str, CONTEXT] = "Commander"
    pile: Annotated[Pile, CONTEXT] = Pile()

    @property
    def is_in_game(self) -> bool:
        return len(self.ids) == len(self.corps)


def owner_of(stack: Stack, role: Role, referee: Referee) -> Owner:
    limits = referee.rules[Limits]
    if not stack.corps:
        raise FactError(
            f"The {role} has no corps. Give each as --{role}-corps infantry=5,cavalry=1."
        )
    if stack.is_in_game:
        owner = Owner(stack.ids, stack.names, stack.deck, *PLACING[role])
    else:
        numbers = [str(number) for number in range(1, len(stack.corps) + 1)]
        owner = Owner(
            numbers, [f"Corps {number}" for number in numbers], stack.deck, *PLACING[role]
        )
    for corps, name in zip(stack.corps, owner.names, strict=True):
        if corps.is_gone(limits) or corps.strength > limits.most_strength:
            raise FactError(
                f"{name} of the {role} must have 1 to {limits.most_strength} strength points "
                f"and at most {limits.most_fatigue} fatigue."
            )
    return owner


def tell_what_is_left(
    stack: Stack, after: Sequence[Fighter], owner: Owner, fog: bool, referee: Referee
) -> None:
    """A game's own corps show in the list of changes, so only their removal is told."""
    rows = list(zip(owner.names, stack.corps, after, strict=True))
    # The file's order and the cause both belong to the order of battle.
    for name, was, now in sorted(rows, key=lambda row: row[0]) if fog else rows:
        if now.is_gone(referee.rules[Limits]):
            cause = "" if fog else "exhausted and " if now.strength else "destroyed and "
            referee.say("{} is {}removed.", name, cause)
        elif now != was and not stack.is_in_game:
            old, new = asdict(was), asdict(now)
            changes = (f"{key} {old[key]} → {new[key]}" for key in old if old[key] != new[key])
            referee.say("{}: {}", name, ", ".join(changes))


def nation_of(game: CorpsGame, combat: Combat, role: Role) -> Nation:
    return combat.attacker if role == "attacker" else game.enemy_of(combat.attacker)


def fighting(game: CorpsGame, combat: Combat, nation: Nation) -> list[str]:
    """Its corps and commanders that are still in the combat, in the file's order."""
    return [k for k, p in game.pieces.items() if k in combat.fighting and p.nation == nation]


def everyone_at(game: CorpsGame, area: str, nation: Nation) -> list[str]:
    return standing(game.commanders, area, nation) + standing(game.corps, area, nation)


def revealed(game: CorpsGame, combat: Combat) -> tuple[str, ...]:
    """What each side turns face up under fog, as a sentence."""
    told = []
    for nation in (nation_of(game, combat, role) for role in ROLES if game.fog_of_war):
        if names := sorted(map(game.name, standing(game.pieces, combat.area, nation))):
            told.append(f"{titled(nation)} reveals {listed(names)}.")
    return tuple(told)


def without_corps(game: CorpsGame, combat: Combat) -> list[Nation]:
    """The sides whose corps a correction has all taken away, before the cards were drawn."""
    corps = [one for key, one in game.corps.items() if key in combat.fighting]
    present = {one.nation for one in corps if one.at == combat.area}
    return [one for one in game.sides if one not in present] if combat.stage == "events" else []


def still_there(game: CorpsGame, combat: Combat) -> Combat:
    """Without those that a correction has taken away since it was declared."""
    for nation in without_corps(game, combat):
        raise Refusal(
            f"{titled(nation)} has no corps left in the combat at {game.place(combat.area)}. "
            "To drop it: nap set combat null"
        )
    if combat.stage != "events":
        return combat
    there = [key for key, piece in game.pieces.items() if piece.at == combat.area]
    return evolve(combat, fighting=tuple(key for key in combat.fighting if key in there))


def declared(
    scene: Scene[CorpsGame, Any], area: str, attacker: Nation, named: Sequence[str] = ()
) -> Combat:
    """A new combat: the corps named, or else all that are ready, against everyone there."""
    game, where = scene.game, scene.game.place(area)
    for nation in attacker, game.enemy_of(attacker):
        # A refusal would tell a side that must choose by its view what the block is.
        may_be_corps = (
            game.commanders if game.play and game.fog_of_war and nation != attacker else game.blocks
        )
        if not standing({**game.corps, **game.blocks, **may_be_corps}, area, nation):
            raise Refusal(f"There is no combat at {where}: {titled(nation)} has no corps there.")
    present = standing(game.corps, area, attacker)
    chiefs = standing(game.commanders, area, attacker)
    for key in named:
        if key not in present + chiefs:
            raise Refusal(f"{game.name(key)} is no corps of {titled(attacker)} at {where}.")
        if game.pieces[key].spent:
            scene.refuse(f"{game.name(key)} is spent, and only ready corps attack.")
    chiefs = [key for key in chiefs if key in named or not game.commanders[key].spent]
    attacking = [key for key in present if key in named]
    attacking = attacking or [key for key in present if not game.corps[key].spent]
    if not attacking:
        scene.refuse(f"{titled(attacker)} cannot attack at {where}: all its corps there are spent.")
    defending = everyone_at(game, area, game.enemy_of(attacker))
    return Combat(area, attacker, (*chiefs, *(attacking or present), *defending))


def facts_of(scene: Scene[CorpsGame, Any], combat: Combat) -> Known:
    game = scene.game
    area = (game.areas or {}).get(combat.area)
    unmapped = Unknown("The game does not describe this area")
    defender = nation_of(game, combat, "defender")
    return {
        "woods": area.woods if area else unmapped,
        "citadel": area.citadel and area.control == defender if area else unmapped,
        "where": f" at {game.place(combat.area)}",
        "fog": game.fog_of_war,
        **{role: _stack(scene, combat, role) for role in ROLES},
    }


def _stack(scene: Scene[CorpsGame, Any], combat: Combat, role: Role) -> Known:
    game, nation = scene.game, nation_of(scene.game, combat, role)
    pieces = fighting(game, combat, nation)
    corps = {key: game.corps[key] for key in pieces if key in game.corps}
    known: Known = {
        "deck": nation,
        "ids": tuple(corps),
        "names": tuple(map(game.name, corps)),
        "pile": game.cards.get(nation, Pile()),
    }
    if game.view_of not in (None, nation):
        enemy = titled(game.enemy_of(nation))
        why = f"{titled(nation)}'s order of battle is hidden from {enemy}"
        withhold(scene, why, [f"{role}.corps"], [f"{role}.commander"])
        return known | {"corps": Unknown(why, decides=True)}
    chiefs = {key: game.commanders[key].bonus for key in pieces if key in game.commanders}
    chief = max(chiefs, key=lambda key: chiefs[key], default=None)
    fighters = [
        Fighter(c.infantry or 0, c.cavalry or 0, c.fatigue, c.bonus) for c in corps.values()
    ]
    why = f"The game does not give the strength of {titled(nation)}'s corps"
    is_counted = all(c.is_counted for c in corps.values())
    return known | {
        "corps": fighters if is_counted else Unknown(why, decides=True),
        "commander": chiefs[chief] if chief else 0,
        "commander_name": game.name(chief) if chief else "Commander",
    }
