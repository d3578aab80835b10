"""Begin the next turn after attrition, and deal its cards."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.engine.procedure import GameProcedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.impulse.hands import change_hands
from nap_cli.games.impulse.procedures.end_impulse import TrackStatus, announce_next
from nap_cli.games.impulse.state import ImpulseGame, Nation, PowerId
from nap_cli.games.impulse.turn_order import in_order
from nap_cli.records.annotations import EMPTY, Count


@frozen
class Facts:
    deal: Annotated[Mapping[Nation, Count], "The cards dealt to each nation"] = EMPTY


@frozen
class Rules:
    RULE: ClassVar[str] = "impulse.new-turn"
    years: Count


@frozen
class Names:
    first: Annotated[PowerId | None, "the nation that begins; else the first in the order"] = None


def new_turn(
    scene: Scene[ImpulseGame, Names], facts: Facts, referee: Referee
) -> tuple[TrackStatus, ImpulseGame]:
    """Advance the turn and the year, restore the reserves, and deal."""
    old, rules = scene.game, scene.rules[Rules]
    if old.phase != "attrition":
        referee.refuse(f"The impulses of turn {old.turn} are not over.")
    game = ImpulseGame(
        {nation: evolve(power, reserve_used=False) for nation, power in old.powers.items()},
        year=old.year + rules.years,
        turn=old.turn + 1,
        scheduled=scene.names.first or in_order(old, referee.rules)[0],
        last_impulse=old.last_impulse,
        top_discard=old.top_discard,
    )
    referee.title("Turn {} begins, in {}", game.turn, game.year)
    if not facts.deal:
        referee.warn("No cards were dealt. To deal some, nap undo and run this with --deal.")
    game = change_hands(game, referee, facts.deal)
    return announce_next(game, referee), game


PROCEDURE = GameProcedure(Rules.RULE, rules=Rules, change=new_turn, headline="active")
