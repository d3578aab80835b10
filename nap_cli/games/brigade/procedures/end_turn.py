"""The end of a turn, when recruits who failed to form line count as formed again."""

from attrs import evolve, frozen

from nap_cli.engine.procedure import GameProcedure, NoFacts, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.brigade.state import BrigadeGame


@frozen
class Outcome:
    turn: int
    formed: tuple[str, ...]


def end_turn(
    scene: Scene[BrigadeGame, None], _: NoFacts, referee: Referee
) -> tuple[Outcome, BrigadeGame]:
    game, members = scene.game, list(scene.game.members())
    referee.title("Turn {} ends", game.turn)
    for member in members:
        if member.unit.test_due:
            scene.warn(f"{member.name} still owes a formation test.")
    recruits = [member for member in members if member.unit.failed_line]
    for member in recruits:
        referee.say("{} counts as formed, and may try to form line again.", member.name)
        game = game.with_unit(member.key, failed_line=False)
    turn = game.turn + 1
    referee.say("Turn {} begins.", turn)
    return Outcome(turn, tuple(member.key for member in recruits)), evolve(game, turn=turn)


PROCEDURE = GameProcedure("brigade.end-turn", change=end_turn, headline="turn")
