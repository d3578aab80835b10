"""After attrition, the next turn's hands and its first nation."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.impulse.hands import dealt
from nap_cli.games.impulse.order import in_order
from nap_cli.games.impulse.procedures.ending import Standing, announced, the_game_after
from nap_cli.games.impulse.state import Nation, PowerId, Track
from nap_cli.records.annotations import CONTEXT, EMPTY, Count


@frozen
class Facts:
    game: Annotated[Track, CONTEXT]
    first: Annotated[Nation | None, CONTEXT]
    deal: Annotated[Mapping[Nation, Count], "The cards dealt to each nation"] = EMPTY


@frozen
class Rules:
    RULE: ClassVar[str] = "impulse.new-turn"
    years: Count


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Standing:
    old = facts.game
    game = Track(
        {nation: evolve(power, reserve_used=False) for nation, power in old.powers.items()},
        year=old.year + rules.years,
        turn=old.turn + 1,
        scheduled=facts.first or in_order(old, referee.rules)[0],
        last_impulse=old.last_impulse,
        top_discard=old.top_discard,
    )
    referee.title("Turn {} begins, in {}", game.turn, game.year)
    if not facts.deal:
        referee.warn("No cards were dealt. To deal some, nap undo and run this with --deal.")
    return announced(dealt(game, facts.deal, referee), referee)


@frozen
class Names:
    first: Annotated[PowerId | None, "the nation that begins; else the first in the order"] = None


def gather(scene: Scene[Track, Names]) -> Known:
    if scene.game.phase != "attrition":
        scene.refuse(f"The impulses of turn {scene.game.turn} are not over.")
    return {"game": scene.game, "first": scene.names.first}


PROCEDURE = Procedure(
    Rules.RULE,
    facts=Facts,
    outcome=Standing,
    rules=Rules,
    resolve=resolve,
    headline="active",
    names=Names,
    gather=gather,
    apply=the_game_after,
    needs_game=True,
)
