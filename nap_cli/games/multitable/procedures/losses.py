"""Recording a division's losses, and what they do to its corps and army."""

from typing import Annotated

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.multitable.procedures import morale
from nap_cli.games.multitable.state import MultitableGame, OneDivision, Points
from nap_cli.games.multitable.timetable import check_on_table
from nap_cli.records.annotations import CONTEXT
from nap_cli.text.english import counted


@frozen
class Facts:
    points: Annotated[Points, "The morale points that it loses now"] = 0
    broken: Annotated[bool, "The division breaks"] = False
    game: Annotated[MultitableGame, CONTEXT] = MultitableGame()
    division: Annotated[str, CONTEXT] = ""


@frozen
class Outcome:
    lost: int
    broken: bool
    corps: morale.State | None
    army: morale.State | None


def resolve(facts: Facts, _: None, referee: Referee) -> Outcome:
    if not facts.points and not facts.broken:
        raise FactError("Give the morale points lost with --points, or --broken, or both.")
    key, division = facts.division, facts.game.divisions[facts.division]
    lost = division.lost + facts.points
    if division.morale and lost > division.morale:
        referee.warn(f"It had only {division.morale - division.lost} points left to lose.")
        lost = division.morale
    broken = facts.broken or division.broken or lost == division.morale
    name = facts.game.name(key)
    loss = f"loses {counted(lost - division.lost, 'morale point')}" if facts.points else "breaks"
    referee.title("{} {}", name, loss)
    game, states = facts.game.with_division(key, lost=lost), []
    for force in (division.corps, game.side_of(key)):
        tracked = morale.tracked(game, force)
        states.append(referee.call(morale.PROCEDURE, tracked).state if tracked else None)
    of = f" of {division.morale}" if division.morale else ""
    referee.say("{} has lost {}{}{}.", name, lost, of, ", and is broken" * broken)
    return Outcome(lost, broken, *states)


def gather(scene: Scene[MultitableGame, OneDivision]) -> Known:
    check_on_table(scene, scene.names.division, "multitable.losses")
    return {"game": scene.game, "division": scene.names.division}


def apply(scene: Scene[MultitableGame, OneDivision], _: Facts, outcome: Outcome) -> MultitableGame:
    return scene.game.with_division(scene.names.division, lost=outcome.lost, broken=outcome.broken)


PROCEDURE = Procedure(
    "multitable.losses",
    facts=Facts,
    outcome=Outcome,
    resolve=resolve,
    headline="broken",
    names=OneDivision,
    gather=gather,
    apply=apply,
    needs_game=True,
)
