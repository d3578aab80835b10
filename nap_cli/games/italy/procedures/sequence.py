"""The order of play: one side hands over to the other, and the turn ends."""

from attrs import evolve, frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import GameProcedure, Known, NoFacts, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.arrivals import with_arrivals
from nap_cli.games.common.state_updates import name_in, with_pieces
from nap_cli.games.italy.queries import check_phase, combats_due, retreats_due
from nap_cli.games.italy.state import ItalyGame, Nation, Phase
from nap_cli.text.english import titled

INITIATIVE = Choice(
    "initiative",
    "Who has the initiative in the new turn",
    among=Nation,
    says="initiative to {}",
)


@frozen
class Passed:
    active: Nation | None  # None once both sides have moved


@frozen
class Ended:
    turn: int
    initiative: Nation | None


def hand_over(
    scene: Scene[ItalyGame, None], facts: NoFacts, referee: Referee
) -> tuple[Passed, ItalyGame]:
    """End the moving side's part of the turn."""
    game, side, following = scene.game, scene.game.moving_side, None
    referee.title("{} has finished moving and fighting", titled(side) if side else "A side")
    if side is None:
        referee.say("Every piece may move, or march to the guns, again.")
    elif game.phase and side != game.initiative:
        referee.say("Both sides may now rally.")
    else:
        following = game.enemy_of(side)
        referee.say("{} moves next.", titled(following))
    phase: Phase = "movement" if following else "rally"
    after = evolve(_ready_to_move(game), active=following, phase=phase if game.phase else None)
    return Passed(following), after


def end_turn(
    scene: Scene[ItalyGame, None], facts: NoFacts, referee: Referee
) -> tuple[Ended, ItalyGame]:
    """Begin the next turn, with the initiative where its holder says."""
    game, holder = scene.game, scene.game.initiative
    referee.title("Turn {} ends", game.turn)
    if holder or referee.is_given(INITIATIVE):
        holder = referee.choose(INITIATIVE, game.sides, holder or "", "Initiative:", owner=holder)
    referee.say("Turn {} begins with the check of command.", game.turn + 1)
    after = evolve(
        with_pieces(_ready_to_move(game), game.units, out_of_command=False, tried_rally=False),
        turn=game.turn + 1,
        initiative=holder,
        phase="command" if game.phase else None,
        active=holder if game.active and not game.phase else None,
    )
    return Ended(after.turn, holder), with_arrivals(after)


def _ready_to_move(game: ItalyGame) -> ItalyGame:
    """Clear the marks that one side's moves and combats have left."""
    return evolve(with_pieces(game, game.pieces, from_=None, tried_guns=False), combats={})


def _check_combats(scene: Scene[ItalyGame, None]) -> None:
    game = scene.game
    for area in combats_due(game, scene.rules):
        scene.refuse(f"The combat at {name_in(game.areas, area)} is still to be fought.")
    for area in retreats_due(game):
        scene.refuse(f"The loser at {name_in(game.areas, area)} is still to retreat.")


def gather_pass(scene: Scene[ItalyGame, None]) -> Known:
    check_phase(scene, "pass", "movement", "combat")
    _check_combats(scene)
    return {}


def gather_end(scene: Scene[ItalyGame, None]) -> Known:
    check_phase(scene, "end the turn", "rally")
    _check_combats(scene)
    return {}


PASS = GameProcedure("italy.pass", change=hand_over, headline="active", gather=gather_pass)
END_TURN = GameProcedure(
    "italy.end-turn", change=end_turn, choices=[INITIATIVE], headline="turn", gather=gather_end
)
