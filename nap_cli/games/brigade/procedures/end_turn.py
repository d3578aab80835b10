"""The end of a turn, when recruits who failed to form line count as formed again."""

from typing import Annotated

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.brigade.state import BrigadeGame, Member
from nap_cli.records.annotations import CONTEXT


@frozen
class Facts:
    turn: Annotated[int, CONTEXT] = 1
    recruits: Annotated[tuple[Member, ...], CONTEXT] = ()


@frozen
class Outcome:
    turn: int
    formed: tuple[str, ...]


def resolve(facts: Facts, _: None, referee: Referee) -> Outcome:
    referee.title("Turn {} ends", facts.turn)
    for member in facts.recruits:
        referee.say("{} counts as formed, and may try to form line again.", member.name)
    referee.say("Turn {} begins.", facts.turn + 1)
    return Outcome(facts.turn + 1, tuple(member.key for member in facts.recruits))


def gather(scene: Scene[BrigadeGame, None]) -> Known:
    members = list(scene.game.members())
    for member in (member for member in members if member.unit.test_due):
        scene.warn(f"{member.name} still owes a formation test.")
    return {"turn": scene.game.turn, "recruits": tuple(m for m in members if m.unit.failed_line)}


def apply(scene: Scene[BrigadeGame, None], _: Facts, outcome: Outcome) -> BrigadeGame:
    game = evolve(scene.game, turn=outcome.turn)
    for key in outcome.formed:
        game = game.with_unit(key, failed_line=False)
    return game


PROCEDURE = Procedure(
    "brigade.end-turn",
    facts=Facts,
    outcome=Outcome,
    resolve=resolve,
    headline="turn",
    gather=gather,
    apply=apply,
    needs_game=True,
)
