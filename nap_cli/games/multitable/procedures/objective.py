"""Recording who holds an objective."""

from typing import Annotated

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.state_updates import with_entry
from nap_cli.games.multitable.state import Holder, MultitableGame
from nap_cli.games.multitable.timetable import check_in_time
from nap_cli.records.annotations import CONTEXT, Aliases, Refers
from nap_cli.text.english import titled

_HOLDERS = {"allied": "allies", "france": "french", "nobody": "none"}


@frozen
class Facts:
    objective: Annotated[str, CONTEXT] = ""
    holder: Annotated[Holder, CONTEXT] = "none"


@frozen
class Outcome:
    holder: Holder


def resolve(facts: Facts, _: None, referee: Referee) -> Outcome:
    referee.title("Objective: {}", titled(facts.objective))
    holds = {"allies": "The allies hold", "french": "The French hold", "none": "Nobody holds"}
    referee.say("{} it.", holds[facts.holder])
    return Outcome(facts.holder)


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
    return {"objective": scene.names.objective, "holder": scene.names.holder}


def apply(scene: Scene[MultitableGame, Names], facts: Facts, outcome: Outcome) -> MultitableGame:
    table = _tables(scene.game)[facts.objective]
    held = with_entry(scene.game.boards[table].objectives, facts.objective, outcome.holder)
    return scene.game.with_board(table, objectives=held)


PROCEDURE = Procedure(
    "multitable.objective",
    facts=Facts,
    outcome=Outcome,
    resolve=resolve,
    headline="holder",
    names=Names,
    gather=gather,
    apply=apply,
    needs_game=True,
)
