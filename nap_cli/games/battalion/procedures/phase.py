"""Beginning the next phase, with the status phase's chores."""

from typing import Annotated

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.battalion.procedures import act, army_morale, bonus_turn
from nap_cli.games.battalion.procedures.units import Units
from nap_cli.games.battalion.state import PHASES, BattalionGame, Phase, RosterEntry, Sequence, Turn
from nap_cli.games.battalion.turns import check_turn
from nap_cli.records.annotations import CONTEXT
from nap_cli.text.english import listed


@frozen
class Facts:
    phase: Annotated[Phase, "The phase that begins; in a game, the next"] = "reaction"
    turn: Annotated[Turn, "The turn that it belongs to"] = 1
    side: Annotated[str | None, CONTEXT] = None
    army: Annotated[army_morale.Facts | None, CONTEXT] = None
    smoking: Annotated[tuple[RosterEntry, ...], CONTEXT] = ()
    arriving: Annotated[tuple[RosterEntry, ...], CONTEXT] = ()


@frozen
class Outcome:
    turn: int
    phase: Phase
    side: str | None
    allows: tuple[str, ...]
    over: bool = False
    army_broken: bool = False


def resolve(facts: Facts, _: None, referee: Referee) -> Outcome:
    phase, turn = facts.phase, facts.turn
    referee.title("Turn {}{}: {} phase", turn, f", {facts.army.name}" if facts.army else "", phase)
    if phase == "reaction" and turn > referee.rules[bonus_turn.Rules].turns:
        ended = bonus_turn.Facts(turn - 1)
        if not referee.call(bonus_turn.PROCEDURE, ended, with_umpires=True).plays_on:
            return Outcome(turn - 1, "status", None, (), over=True)
    allows = referee.rules[act.Rules].allowed[phase]
    if phase == "status":
        holds = _status(facts, referee)
        return Outcome(turn, phase, facts.side, allows, over=not holds, army_broken=not holds)
    words = [action.replace("-", " ") for action in allows]
    if phase == "reaction":
        reactions = listed((word for word in words if word != "shoot"), "or")
        referee.say("Charged units may {}.", reactions)
        referee.say("Any unit may shoot, with no test. Artillery that does is marked with smoke.")
    elif phase == "combat":
        referee.say("Fight each combat. Units then {}.", listed(words, "or"))
    else:
        referee.say("Units without smoke may {}.", listed(words, "or"))
        referee.say("Finish each unit, then each brigade, its subcommander last. Then recover.")
    return Outcome(
        turn, phase, facts.side, (*allows, "recover") if phase == "activation" else allows
    )


def _status(facts: Facts, referee: Referee) -> bool:
    if facts.army is None:
        referee.say("Remove smoke.")
    elif facts.smoking:
        referee.say("Remove the smoke from {}.", listed(unit.name for unit in facts.smoking))
    if referee.rules[Units].advanced_rules:
        referee.say("Engineers do their work.")
    if facts.army is None:
        referee.say("Bring on reinforcements, then check morale with nap battalion army-morale.")
        return True
    if facts.arriving:
        referee.say("Reinforcements arrive: {}.", listed(unit.name for unit in facts.arriving))
    return referee.call(army_morale.PROCEDURE, facts.army, with_umpires=True).holds


def _next_phase(game: BattalionGame) -> tuple[int, str, Phase]:
    now, sides = game.sequence, list(game.armies)
    if now is None:
        return 1, sides[0], PHASES[0]
    if now.phase != PHASES[-1]:
        return now.turn, now.side, PHASES[PHASES.index(now.phase) + 1]
    return now.turn + 1, sides[sides.index(now.side) - 1], PHASES[0]


def gather(scene: Scene[BattalionGame, None]) -> Known:
    game = scene.game
    if len(game.armies) < 2:
        raise Refusal("The sides take turns, so list two under armies, or use --no-game.")
    check_turn(scene, None, None)
    turn, side, phase = _next_phase(game)
    roster = list(game.roster())
    if phase == "activation":
        for entry in (entry for entry in roster if entry.unit.charging):
            scene.warn(f"nap did not rule on the charge of {entry.name}; it is now over.")
    return {
        "phase": phase,
        "turn": turn,
        "side": side,
        "army": army_morale.Facts(**army_morale.army_losses(game, side)),
        "smoking": tuple(entry for entry in roster if entry.unit.smoke),
        "arriving": tuple(
            entry
            for entry in roster
            if entry.army == side and entry.unit.arrives and entry.unit.arrives <= turn
        ),
    }


def apply(scene: Scene[BattalionGame, None], facts: Facts, outcome: Outcome) -> BattalionGame:
    game, side = scene.game, str(facts.side)
    before = game.sequence or Sequence(outcome.turn, side, outcome.phase)
    if outcome.side is None:
        return evolve(game, sequence=evolve(before, over=True))
    if outcome.phase == "activation":
        for entry in scene.game.roster():
            game = game.with_unit(entry.key, charging=None) if entry.unit.charging else game
    if outcome.phase == "status":
        for entry in facts.smoking:
            game = game.with_unit(entry.key, smoke=False)
        for entry in facts.arriving:
            game = game.with_unit(entry.key, arrives=None)
    if outcome.army_broken:
        game = game.with_army(side, broken=True)
    return evolve(game, sequence=Sequence(outcome.turn, side, outcome.phase, own=before.own))


PROCEDURE = Procedure(
    "battalion.phase", resolve=resolve, headline="over", gather=gather, apply=apply
)
