"""Recording who holds an objective."""

from typing import Annotated

from attrs import frozen

from nap_cli.engine.procedure import GameProcedure, Known, NoFacts, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.state_updates import with_entry
from nap_cli.games.multitable.state import Holder, MultitableGame
from nap_cli.games.multitable.timetable import check_in_time
from nap_cli.records.annotations import Aliases, Refers
from nap_cli.text.english import titled

_HOLDERS = {"allied": "allies", "france": "french", "nobody": "none"}


@frozen
class Outcome:
    holder: Holder


def _tables(game: MultitableGame) -> dict[str, str]:
    """The table of each objective."""
    return {key: table for table, board in game.boards.items() for key in board.objectives}


@frozen
class Names:
    objective: Annotated[
        str, Refers(among=lambda game: {key: key for key in _tables(game)}), "the objective"
    ]
    holder: Annotated[Holder, Aliases(_HOLDERS), "allies, french or none"]


def gather(scene: Scene[MultitableGame, Names]) -> Known:
    check_in_time(scene, _tables(scene.game)[scene.names.objective])
    return {}


def hold(
    scene: Scene[MultitableGame, Names], _: NoFacts, referee: Referee
) -> tuple[Outcome, MultitableGame]:
    game, objective, holder = scene.game, scene.names.objective, scene.names.holder
    referee.title("Objective: {}", titled(objective))
    holds = {"allies": "The allies hold", "french": "The French hold", "none": "Nobody holds"}
    referee.say("{} it.", holds[holder])
    table = _tables(game)[objective]
    held = with_entry(game.boards[table].objectives, objective, holder)
    return Outcome(holder), game.with_board(table, objectives=held)


PROCEDURE = GameProcedure("multitable.objective", change=hold, headline="holder", gather=gather)
