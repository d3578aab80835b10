"""A meeting in which one side or both have only generals."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.dice.die import d
from nap_cli.engine.execute import perform
from nap_cli.engine.procedure import GameProcedure, Known, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.campaign.procedures import retreat
from nap_cli.games.campaign.procedures.battle_size import Names, units_in
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.rules.losses import reduced
from nap_cli.games.campaign.rules.meeting import (
    Sides,
    check_meeting,
    main_body,
    possible_leaders,
    sides,
)
from nap_cli.games.campaign.state.battles import Battle, Role
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.common.state_updates import name_in, with_entry
from nap_cli.records.annotations import CONTEXT, Between, Count
from nap_cli.text.english import counted


@frozen
class Side:
    units: Annotated[Count, "Its units; 0 for generals alone"] = 0
    generals: Annotated[int, Between(0, 99), "Its generals"] = 1
    forces: Annotated[tuple[str, ...], CONTEXT] = ()


@frozen
class Facts:
    attacker: Side = Side()
    defender: Side = Side()
    met: Annotated[Sides | None, CONTEXT] = None


@frozen
class Outcome:
    loser: Role
    generals_lost: int


@frozen
class Rules:
    RULE: ClassVar[str] = "campaign.small-action"
    die: Annotated[int, Between(2, 100)]
    general_lost: Annotated[int, Between(0, 100)]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    loser, lost = _clash(facts, None, rules, referee)
    return Outcome(loser, len(lost))


def change(
    scene: Scene[Campaign, Names], facts: Facts, referee: Referee
) -> tuple[Outcome, Campaign]:
    """Settle the action on the map: generals are lost, and the loser retreats."""
    assert facts.met
    loser, lost = _clash(facts, scene.game, referee.rules[Rules], referee)
    game = _with_loser_retreated(scene.game, facts.met, loser, getattr(facts, loser), lost, referee)
    return Outcome(loser, len(lost)), apply_consequences(scene, game)


def _clash(
    facts: Facts, game: Campaign | None, rules: Rules, referee: Referee
) -> tuple[Role, list[int]]:
    """The loser, and the places in its staff of the generals that it lost."""
    both = {"attacker": facts.attacker, "defender": facts.defender}
    names = {
        role: name_in(game.forces, side.forces[0]) if game else role.capitalize()
        for role, side in both.items()
    }
    referee.title("Small action: {} against {}", *names.values())
    if facts.attacker.units and facts.defender.units:
        raise Refusal("Both sides have troops, so this is a battle and no small action.")

    lost: list[int] = []
    loser: Role
    if facts.attacker.units or facts.defender.units:
        loser = "defender" if facts.attacker.units else "attacker"
        referee.say("{} has only generals, and loses to the troops.", names[loser])
        for index, name in enumerate(_generals(game, both[loser])):
            if referee.at_most(d(100), rules.general_lost, "loses {}", name):
                lost.append(index)
            referee.say("{} is lost." if index in lost else "{} gets away.", name)
    else:
        loser = _lower_roller(names["attacker"], names["defender"], rules, referee)
    referee.say("{} is beaten, with {} lost.", names[loser], counted(len(lost), "general"))
    return loser, lost


def _lower_roller(attacker: str, defender: str, rules: Rules, referee: Referee) -> Role:
    def lead(_: int) -> int:
        first, second = (referee.roll(d(rules.die), 1, "{}", name) for name in (attacker, defender))
        return (first > second) - (first < second)

    return "defender" if referee.rounds(0, lead, bool) > 0 else "attacker"


def _general_slots(game: Campaign, forces: Sequence[str]) -> list[tuple[str, int]]:
    """Each general of these forces, as his force and his place in its staff."""
    return [(key, n) for key in forces for n in range(len(game.forces[key].generals or ()))]


def _generals(game: Campaign | None, side: Side) -> list[str]:
    staff = [g for key in side.forces for g in game.forces[key].generals or ()] if game else []
    known = {index: general.name for index, general in enumerate(staff)}
    return [known.get(index) or f"General {index + 1}" for index in range(side.generals)]


def _with_loser_retreated(
    game: Campaign, met: Sides, loser: Role, side: Side, lost: list[int], referee: Referee
) -> Campaign:
    game = with_battle(game, met)
    fallen = [post for index, post in enumerate(_general_slots(game, side.forces)) if index in lost]
    for key in dict(fallen):
        game = reduced(game, key, (), [n for force, n in fallen if force == key], referee)
    return retreat_loser(game, met.key, loser, referee)


def with_battle(game: Campaign, met: Sides) -> Campaign:
    """The game with all these forces in the battle, so that it follows their losses."""
    battle = Battle(met.attackers[0], met.defenders[0], met.attackers[1:], met.defenders[1:])
    return evolve(game, battles=with_entry(game.battles, met.key, battle))


def retreat_loser(game: Campaign, key: str, loser: Role, referee: Referee) -> Campaign:
    """The loser retreats, unless the losses have left a side with nothing."""
    if key not in game.battles:
        return game
    # Napoleon's loss may just have ended the game, but the battle is still played out.
    playing = evolve(game, game_over=None)
    _, after = perform(referee, retreat.PROCEDURE, playing, Names(key), beaten=loser)
    return evolve(after, game_over=game.game_over or after.game_over)


def gather(scene: Scene[Campaign, Names]) -> Known:
    game = scene.game
    met = sides(game, scene.names.where, scene.names.defender)
    check_meeting(scene, met.attackers[0], met.defenders[0])
    main = main_body(game, met.attackers, possible_leaders(game, met.attackers)[0])
    both = {"attacker": main, "defender": met.defenders}
    return {"met": met} | {
        role: {
            "units": units_in(game, keys),
            "generals": len(_general_slots(game, keys)),
            "forces": keys,
        }
        for role, keys in both.items()
    }


PROCEDURE = GameProcedure(
    Rules.RULE,
    rules=Rules,
    resolve=resolve,
    choices=[retreat.TO],
    headline="loser",
    gather=gather,
    change=change,
)
