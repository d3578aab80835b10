"""Recording a division's losses, and what they do to its corps and army."""

from typing import Annotated

from attrs import frozen

from nap_cli.engine.procedure import GameProcedure, Known, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.multitable.procedures import morale
from nap_cli.games.multitable.state import MultitableGame, OneDivision, Points
from nap_cli.games.multitable.timetable import check_on_table
from nap_cli.text.english import counted


@frozen
class Facts:
    points: Annotated[Points, "The morale points that it loses now"] = 0
    broken: Annotated[bool, "The division breaks"] = False


@frozen
class Outcome:
    lost: int
    broken: bool
    corps: morale.State | None
    army: morale.State | None


def lose(
    scene: Scene[MultitableGame, OneDivision], facts: Facts, referee: Referee
) -> tuple[Outcome, MultitableGame]:
    if not facts.points and not facts.broken:
        raise FactError("Give the morale points lost with --points, or --broken, or both.")
    game, key = scene.game, scene.names.division
    division = game.divisions[key]
    lost = division.lost + facts.points
    if division.morale and lost > division.morale:
        referee.warn(f"It had only {division.morale - division.lost} points left to lose.")
        lost = division.morale
    broken = facts.broken or division.broken or lost == division.morale
    name = game.name(key)
    loss = f"loses {counted(lost - division.lost, 'morale point')}" if facts.points else "breaks"
    referee.title("{} {}", name, loss)
    game, states = game.with_division(key, lost=lost), []
    for force in (division.corps, game.side_of(key)):
        totals = morale.morale_facts(game, force)
        states.append(referee.call(morale.PROCEDURE, totals).state if totals else None)
    of = f" of {division.morale}" if division.morale else ""
    referee.say(
        "{} has lost {}{}, and is broken." if broken else "{} has lost {}{}.", name, lost, of
    )
    return Outcome(lost, broken, *states), game.with_division(key, broken=broken)


def gather(scene: Scene[MultitableGame, OneDivision]) -> Known:
    check_on_table(scene, scene.names.division, "multitable.losses")
    return {}


PROCEDURE = GameProcedure("multitable.losses", change=lose, headline="broken", gather=gather)
