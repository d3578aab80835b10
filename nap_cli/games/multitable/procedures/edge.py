"""Whether a unit may move up to a table's edge."""

from typing import Annotated, Literal

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.distance import Distance
from nap_cli.games.common.scale import centimetres, with_conversion
from nap_cli.games.common.yes_no import permits, upheld
from nap_cli.games.multitable.procedures import flank_entry
from nap_cli.games.multitable.state import MultitableGame, OneDivision, enemy_of
from nap_cli.games.multitable.timetable import check_on_table
from nap_cli.records.annotations import CONTEXT


@frozen
class Facts:
    distance: Annotated[Distance, "From the edge to where the unit would end its move"]
    announced: Annotated[bool, "An enemy entry by that edge is known"] = True
    already_there: Annotated[bool, "The unit was that near before it was known"] = False
    picket: Annotated[bool, "The unit would be a picket along the edge"] = False
    edge: Annotated[Literal["west", "east"] | None, "Which edge; else either"] = None
    name: Annotated[str, CONTEXT] = "A unit"


@frozen
class Outcome:
    allowed: bool


def resolve(facts: Facts, _: None, referee: Referee) -> Outcome:
    rules, clear = referee.rules, referee.rules[flank_entry.Rules].clear_of_enemy
    referee.title(
        "{} moves to {} from the edge", facts.name, with_conversion(facts.distance, rules)
    )
    excuses = {
        "no enemy entry by that edge is known": not facts.announced,
        f"it stays beyond {clear}": centimetres(facts.distance, rules) > centimetres(clear, rules),
        "it was already there": facts.already_there,
    }
    excuse = next((excuse for excuse, holds in excuses.items() if holds), None)
    objections = {
        "Pickets along the edges are forbidden": facts.picket,
        f"Once an entry is known, no enemy moves to within {clear} of that edge": not excuse,
    }
    if not permits(referee, upheld(objections, "multitable.edge")):
        return Outcome(False)
    referee.say("Yes: {}.", excuse or "the umpire allows it")
    return Outcome(True)


def gather(scene: Scene[MultitableGame, OneDivision]) -> Known:
    game, key = scene.game, scene.names.division
    table, edge = game.table_of(key), str(scene.given.get("edge", ""))[:1]
    check_on_table(scene, key, "multitable.edge")
    entries = (d.entry for d in game.of_side(enemy_of(game.side_of(key))).values() if not d.broken)
    sectors = [entry.sector for entry in entries if entry and entry.flank and entry.table == table]
    announced = any(sector is None or sector.endswith(edge) for sector in sectors)
    lacking = Unknown(f"The game does not say which table {game.name(key)} is on")
    return {"announced": announced if table else lacking, "name": game.name(key)}


PROCEDURE = Procedure("multitable.edge", resolve=resolve, headline="allowed", gather=gather)
