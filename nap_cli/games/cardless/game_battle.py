"""A declared battle in the game: who takes part, and what it leaves behind."""

from collections.abc import Mapping
from typing import Annotated

from attrs import evolve, frozen

from nap_cli.engine.play.progress import with_progress
from nap_cli.engine.procedure import Scene
from nap_cli.errors import Refusal
from nap_cli.games.cardless.battle_result import ATTACKER, Combatant, Outcome
from nap_cli.games.cardless.movement import command_for, why_no_step
from nap_cli.games.cardless.state import Army, CardlessGame, Declaration, Fleet, PowerId, ProvinceId
from nap_cli.games.cardless.units import without
from nap_cli.games.common.state_updates import name_in, with_entry, with_fields, with_pieces
from nap_cli.records.annotations import FLAG

Pieces = Mapping[str, Army | Fleet]


@frozen
class Names:
    province: Annotated[ProvinceId, "where the battle was declared"]
    attacker_ally: Annotated[tuple[PowerId, ...], FLAG, "a power that helps the attacker"] = ()
    defender_ally: Annotated[tuple[PowerId, ...], FLAG, "a power that helps the defender"] = ()
    to: Annotated[ProvinceId | None, FLAG, "where a side that withdraws goes"] = None


def _declaration(game: CardlessGame, place: str) -> Declaration:
    """As declared. For an undeclared battle, the power that acts next is taken to attack."""
    if place in game.declared:
        return game.declared[place]
    start = game.order.index(game.acting)
    there = [p for p in game.order[start:] + game.order[:start] if p in game.powers_in(place)]
    pairs = (Declaration(p, q) for p in there for q in there if game.are_enemies(p, q))
    if battle := next(pairs, None):
        return battle
    raise Refusal(f"No enemies face each other in {name_in(game.provinces, place)}.")


def _sides(game: CardlessGame, names: Names) -> list[list[str]]:
    battle = _declaration(game, names.province)
    leaders = (battle.attacker, battle.defender)
    first = [p for p in names.attacker_ally if p not in leaders]
    second = [p for p in names.defender_ally if p not in (*leaders, *first)]
    return [[battle.attacker, *first], [battle.defender, *second]]


def _pieces(game: CardlessGame, place: str, powers: list[str]) -> Pieces:
    there = game.pieces_in(place).items()
    return {key: piece for power in powers for key, piece in there if piece.power == power}


def combatants(scene: Scene[CardlessGame, Names], command: str) -> list[tuple[Combatant, Pieces]]:
    """The attacker's side and the defender's, with what third powers lend them."""
    game, names, place = scene.game, scene.names, scene.names.province
    where = name_in(game.provinces, place)
    if command != command_for(game, place):
        raise Refusal(f"A battle in {where} is fought by nap cardless {command_for(game, place)}.")
    if place not in game.declared:
        scene.refuse(f"No battle is declared in {where}; sharing a province starts none.")
    sides = _sides(game, names)
    for lender in dict.fromkeys((*names.attacker_ally, *names.defender_ally)):
        name = name_in(game.powers, lender)
        if lender in (sides[0][0], sides[1][0]):
            scene.refuse(f"{name} is already fighting; only a third power lends its forces.")
        elif lender in names.attacker_ally and lender in names.defender_ally:
            scene.refuse(f"{name} cannot help both sides.")
        elif lender not in game.powers_in(place):
            scene.refuse(f"{name} has nothing in {where} to lend.")
    if names.to and (bar := why_no_step(game, place, names.to, game.provinces[place].sea)):
        scene.refuse(f"Nobody can withdraw there: {bar}.")
    found = []
    for powers in sides:
        pieces = _pieces(game, place, powers)
        holdings = {
            key: piece.units or () if isinstance(piece, Army) else ("fleet",)
            for key, piece in pieces.items()
        }
        if any(isinstance(piece, Army) and piece.units is None for piece in pieces.values()):
            holdings = {}
        labels = {key: name_in(pieces, key) for key in pieces}
        found.append((Combatant(name_in(game.powers, powers[0]), holdings, labels), pieces))
    return found


def apply(scene: Scene[CardlessGame, Names], facts: object, outcome: Outcome) -> CardlessGame:
    game, place, to = scene.game, scene.names.province, scene.names.to
    armies, navy = game.armies, game.navy
    sides = [_pieces(game, place, powers) for powers in _sides(game, scene.names)]
    for key, unit in outcome.losses:
        if key in navy:
            navy = with_entry(navy, key, None)
        else:
            armies = with_fields(armies, key, units=without(armies[key].units or (), [unit]))
    for pieces, left in zip(sides, (outcome.attacker_left, outcome.defender_left), strict=True):
        for key in pieces.keys() & armies.keys():
            if not left:
                armies = with_fields(armies, key, units=())
    after = evolve(game, armies=armies, navy=navy, declared=with_entry(game.declared, place, None))
    if outcome.withdrew:
        leaving = tuple(key for key in sides[outcome.withdrew != ATTACKER] if key in after.pieces)
        if to:
            after = with_pieces(after, leaving, at=to)
        elif after.play:
            after = with_progress(after, withdrawing=leaving)
    for pieces, left in zip(sides, (outcome.attacker_left, outcome.defender_left), strict=True):
        if _strength(after, pieces) != left:
            own = name_in(game.powers, next(iter(pieces.values())).power) if pieces else "a side"
            scene.warn(f"The game cannot show what {own} has left; the players keep count.")
    return after


def _strength(game: CardlessGame, pieces: Pieces) -> int | None:
    """The units or fleets that the game shows for these pieces; None if it does not list them."""
    units = [game.armies[key].units for key in pieces if key in game.armies]
    if None in units:
        return None
    return sum(map(len, filter(None, units))) + sum(key in game.navy for key in pieces)
