"""One unit's action: whether the phase allows it, any test, and what it leaves behind."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, ClassVar, Literal

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError, Refusal
from nap_cli.games.battalion.procedures import discipline
from nap_cli.games.battalion.procedures.command import InRangeOf
from nap_cli.games.battalion.procedures.units import unit_in_play
from nap_cli.games.battalion.state import (
    PHASES,
    BattalionGame,
    Description,
    Facing,
    Formation,
    Phase,
    RosterEntry,
    UnitId,
    Vigour,
    piece_names,
)
from nap_cli.games.battalion.turns import check_order_of_moves, check_turn
from nap_cli.games.common.distance import Point
from nap_cli.games.common.unit_descriptions import check_different
from nap_cli.records.annotations import CONTEXT, FLAG, Refers
from nap_cli.text.english import listed

Action = Literal[
    "move",
    "charge",
    "shoot",
    "change-formation",
    "change-facing",
    "fall-back",
    "countercharge",
    "advance",
    "pass-through",
    "leave-town",
]
CHARGES = ("charge", "countercharge")


@frozen
class Facts:
    action: Annotated[Action | None, "Such as shoot, charge or fall-back; else move"] = None
    phase: Annotated[Phase | None, "The phase; else the one that the action belongs in"] = None
    unit: Annotated[Description, "The unit, in words"] = Description()
    command: InRangeOf = "subcommander"
    vigour: Annotated[Vigour, "Its subcommander's vigour"] = 0
    independent: Annotated[bool, "It belongs to no brigade"] = False
    charged: Annotated[bool | None, "An enemy has charged it; assumed for a reaction"] = None
    smoke: Annotated[bool | None, "It is artillery that has fired this turn"] = None
    test: Annotated[bool | None, "Your rules ask for a discipline test here"] = None
    formation: Annotated[Formation | None, "The formation that it changes to"] = None
    to: Annotated[Point | None, "Where the middle of its front ends, as 60,25"] = None
    facing: Annotated[Facing | None, "Its new facing, in degrees clockwise from north"] = None
    name: Annotated[str, CONTEXT] = "A unit"


@frozen
class Outcome:
    done: bool
    tested: bool
    smoke: bool


@frozen
class Rules:
    RULE: ClassVar[str] = "battalion.act"
    allowed: Mapping[Phase, tuple[Action, ...]]
    tested: Mapping[Phase, tuple[Action, ...]]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    action = facts.action or ("change-formation" if facts.formation else "move")
    referee.revise(facts := evolve(facts, action=action))
    phases = [phase for phase in PHASES if action in rules.allowed[phase]]
    phase = facts.phase or _usual_phase(facts, phases)
    referee.title("{}: {}, in the {} phase", facts.name, action.replace("-", " "), phase)
    if facts.formation and action != "change-formation":
        raise FactError("--formation goes with --action change-formation.")
    if action == "shoot" and (facts.to or facts.facing is not None):
        raise FactError("A unit that shoots stays where it is: leave out --to and --facing.")
    if facts.formation and (reason := facts.unit.why_not_in(facts.formation)):
        raise Refusal(f"{reason} (battalion.units).")
    referee.refuse(*_objections(facts, phase, phases))

    out_of_command = action == "change-formation" and facts.command == "none"
    tested = (
        action in rules.tested[phase] or out_of_command or (bool(facts.test) and action != "shoot")
    )
    if tested:
        test = discipline.Facts(
            facts.unit.discipline, facts.vigour, facts.command, facts.independent, name=facts.name
        )
        if not referee.call(discipline.PROCEDURE, test, with_umpires=True).passed:
            referee.say("It stays as it is.")
            return Outcome(False, True, bool(facts.smoke))
    smoke = action == "shoot" and facts.unit.arm == "artillery"
    referee.say(
        "It may{}.{}",
        "" if tested else ", with no test",
        " Mark it with smoke: it cannot move this turn." if smoke else "",
    )
    return Outcome(True, tested, smoke or bool(facts.smoke))


def _usual_phase(facts: Facts, phases: list[Phase]) -> Phase:
    if not phases or ("activation" in phases and not facts.charged):
        return "activation"
    return phases[0]


def _objections(facts: Facts, phase: Phase, phases: list[Phase]) -> Iterator[str]:
    name, action = facts.name, str(facts.action).replace("-", " ")
    if phase not in phases:
        when = f"only in the {listed(phases, 'or')} phase" if phases else "in no phase"
        yield f"{name} may {action} {when} (battalion.phase)."
    elif phase == "reaction" and action != "shoot" and facts.charged is False:
        yield f"{name} has not been charged, so it may only shoot (battalion.phase)."
    if phase == "activation" and facts.smoke:
        yield f"{name} has fired and is marked with smoke, so it cannot move (battalion.phase)."
    if action in CHARGES and facts.command == "none":
        yield f"{name} cannot {action} out of command (battalion.command)."


@frozen
class Names:
    unit: Annotated[str, Refers(among=piece_names), "the unit, or an officer who moves"]
    target: Annotated[UnitId | None, FLAG, "The unit that it charges"] = None


def gather(scene: Scene[BattalionGame, Names]) -> Known:
    game, key, now = scene.game, scene.names.unit, scene.game.sequence
    action = scene.given.get("action", "charge" if scene.names.target else "move")
    if "formation" in scene.given and "action" not in scene.given:
        action = "change-formation"
    known: Known = {"action": action, "phase": now and now.phase}
    check_order_of_moves(scene, key)
    if scene.names.target and action != "charge":
        raise FactError("--target goes with --action charge.")
    if not game.find(key):
        if action != "move" or scene.given.get("test"):
            raise Refusal(f"{piece_names(game)[key]} is an officer, who only moves, with no test.")
        check_turn(scene, _army_of_officer(game, key), None)
        alone = {"unit": Description(), "vigour": 0, "command": "commander", "independent": True}
        return known | alone | {"name": piece_names(game)[key]}
    entry = unit_in_play(scene, key)
    # Either side's units advance or fall back after a combat.
    check_turn(scene, None if now and now.phase == "combat" else entry.army, None)
    _check_action(scene, entry, action)
    known |= discipline.unit_facts(scene, entry)
    if isinstance(known["command"], Unknown) and not _needs_command(scene, action):
        del known["command"]
    if now and "charged" not in scene.given:
        known["charged"] = bool(game.chargers_of(entry))
    return known | {"unit": entry.unit.is_, "smoke": entry.unit.smoke}


def _needs_command(scene: Scene[BattalionGame, Names], action: object) -> bool:
    """Whether being out of command could bar the action or change its test."""
    now, tested = scene.game.sequence, scene.rules[Rules].tested
    phases = [now.phase] if now else PHASES
    return (
        action in (*CHARGES, "change-formation")
        or bool(scene.given.get("test"))
        or any(action in tested[phase] for phase in phases)
    )


def _check_action(scene: Scene[BattalionGame, Names], entry: RosterEntry, action: object) -> None:
    now, target = scene.game.sequence, scene.names.target
    if now and entry.key in (now.fired if action == "shoot" else now.reacted):
        verb = "fired" if action == "shoot" else "reacted"
        scene.refuse(f"{entry.name} has already {verb} in this phase (battalion.act).")
    if now and entry.key in now.halted:
        scene.refuse(f"{entry.name} failed a test, which ended its move (battalion.act).")
    if now and now.phase == "activation" and entry.unit.charging:
        scene.refuse(f"{entry.name} has charged, which ended its move (battalion.act).")
    if "to" in scene.given and "facing" not in scene.given and entry.unit.facing is None:
        raise FactError(f"{entry.name} has no facing yet, so --to needs --facing.")
    if action == "charge" and not target:
        raise FactError("Name the unit that it charges with --target.")
    if action == "change-formation" and "formation" not in scene.given:
        raise FactError("Name the formation that it changes to with --formation.")
    check_different(entry.key, target)
    if target and unit_in_play(scene, target).army == entry.army:
        scene.refuse(f"{scene.game[target].name} is a friend (battalion.act).")


def _army_of_officer(game: BattalionGame, key: str) -> str:
    return next(side for side, army in game.armies.items() if key == side or key in army.brigades)


def apply(scene: Scene[BattalionGame, Names], facts: Facts, outcome: Outcome) -> BattalionGame:
    game, key = scene.game, scene.names.unit
    if facts.action == "shoot":
        game = game.with_action_noted("fired", key)
    elif facts.phase in ("reaction", "activation"):
        game = game.with_action_noted("reacted" if facts.phase == "reaction" else "moved", key)
    if not outcome.done:
        return game.with_action_noted("halted", key) if facts.phase == "activation" else game
    if game.find(key):
        return _unit_after(game, scene.names, facts, outcome)
    if facts.to is None:
        return game
    side = _army_of_officer(game, key)
    if key == side:
        return game.with_army(side, at=facts.to)
    return game.with_brigade(side, key, at=facts.to)


def _unit_after(game: BattalionGame, names: Names, facts: Facts, outcome: Outcome) -> BattalionGame:
    entry = game[names.unit]
    if facts.formation and (reason := entry.unit.is_.why_not_in(facts.formation)):
        raise Refusal(f"{reason} (battalion.units).")
    if facts.action == "fall-back" and facts.phase == "reaction":
        for charger in game.chargers_of(entry):
            game = game.with_unit(charger.key, charging=None)
    if facts.formation:
        game = game.with_unit(names.unit, formation=facts.formation, frontage=None)
    fields: dict[str, Any] = {
        "at": facts.to,
        "facing": facts.facing,
        "charging": names.target if facts.action == "charge" else None,
        # Smoke lifts in the status phase, so a game with no sequence would never lose it.
        "smoke": outcome.smoke if game.sequence else None,
    }
    return game.with_unit(names.unit, **{k: v for k, v in fields.items() if v is not None})


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="done", gather=gather, apply=apply)
