"""The order of play: one side hands over to the other, and the turn ends."""

from typing import Annotated, Any

from attrs import evolve, frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.italy.queries import check_phase, combats_due, retreats_due, with_pieces
from nap_cli.games.italy.state import ItalyGame, Nation, enemy_of
from nap_cli.records.annotations import CONTEXT
from nap_cli.text.english import titled

INITIATIVE = Choice(
    "initiative", "Who has the initiative in the new turn: france or austria", among=Nation
)


@frozen
class Facts:
    game: Annotated[ItalyGame, CONTEXT] = ItalyGame()


@frozen
class Passed:
    active: Nation | None  # None once both sides have moved


@frozen
class Ended:
    turn: int
    initiative: Nation | None


def hand_over(facts: Facts, rules: None, referee: Referee) -> Passed:
    game, side = facts.game, facts.game.moving_side
    referee.title("{} has finished moving and fighting", titled(side) if side else "A side")
    if side is None:
        referee.say("Every piece may move, or march to the guns, again.")
        return Passed(None)
    if game.phase and side != game.initiative:
        referee.say("Both sides may now rally.")
        return Passed(None)
    referee.say("{} moves next.", titled(enemy_of(side)))
    return Passed(enemy_of(side))


def end_turn(facts: Facts, rules: None, referee: Referee) -> Ended:
    game, holder = facts.game, facts.game.initiative
    referee.title("Turn {} ends", game.turn)
    if holder or referee.is_given(INITIATIVE):
        answer = referee.choose(INITIATIVE, ["france", "austria"], holder or "", "Initiative:")
        holder = "france" if answer == "france" else "austria"
    referee.say("Turn {} begins with the check of command.", game.turn + 1)
    return Ended(game.turn + 1, holder)


def _settled(scene: Scene[ItalyGame, Any]) -> Known:
    game = scene.game
    for area in combats_due(game, scene.rules):
        scene.refuse(f"The combat at {name_in(game.areas, area)} is still to be fought.")
    for area in retreats_due(game):
        scene.refuse(f"The loser at {name_in(game.areas, area)} is still to retreat.")
    return {"game": game}


def gather_pass(scene: Scene[ItalyGame, None]) -> Known:
    check_phase(scene, "pass", "movement", "combat")
    return _settled(scene)


def gather_end(scene: Scene[ItalyGame, None]) -> Known:
    check_phase(scene, "end the turn", "rally")
    return _settled(scene)


def _cleared(game: ItalyGame) -> ItalyGame:
    return evolve(with_pieces(game, game.pieces, from_=None, tried_guns=False), combats={})


def apply_pass(scene: Scene[ItalyGame, None], facts: Facts, outcome: Passed) -> ItalyGame:
    game = evolve(_cleared(scene.game), active=outcome.active)
    return evolve(game, phase="movement" if outcome.active else "rally") if game.phase else game


def apply_end(scene: Scene[ItalyGame, None], facts: Facts, outcome: Ended) -> ItalyGame:
    game = _cleared(scene.game)
    return evolve(
        with_pieces(game, game.units, out_of_command=False, tried_rally=False),
        turn=outcome.turn,
        initiative=outcome.initiative,
        phase="command" if game.phase else None,
        active=outcome.initiative if game.active and not game.phase else None,
    )


PASS = Procedure(
    "italy.pass",
    facts=Facts,
    outcome=Passed,
    resolve=hand_over,
    headline="active",
    gather=gather_pass,
    apply=apply_pass,
    needs_game=True,
)
END_TURN = Procedure(
    "italy.end-turn",
    facts=Facts,
    outcome=Ended,
    resolve=end_turn,
    choices=[INITIATIVE],
    headline="turn",
    gather=gather_end,
    apply=apply_end,
    needs_game=True,
)
