"""How large a battle is, and so which board it is fought on."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.rules.meeting import main_body, places, possible_leaders, sides
from nap_cli.games.campaign.state.battles import Board, ForceId, Size
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import Count, Refers

Where = Annotated[str, Refers(among=places), "the battle's region, or the attacking force"]
Defender = Annotated[ForceId | None, "the defending force, after an attacking one"]


@frozen
class Facts:
    units: Annotated[Count, "Units of the attacker's main body"] = 0
    enemy_units: Annotated[Count, "The defender's units"] = 0


@frozen
class Outcome:
    size: Size
    board: Board


@frozen
class Rules:
    RULE: ClassVar[str] = "campaign.battle-size"
    major: Count
    lanes: Count
    always_line: bool
    quick_battles: bool

    def board_for(self, fewer: int) -> Board:
        """By the units of the smaller side."""
        return "lanes" if fewer >= self.lanes and not self.always_line else "line"


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("Size of the battle: {} against {}", facts.units, facts.enemy_units)
    fewer = min(facts.units, facts.enemy_units)
    if fewer == 0:
        referee.say("A side has generals alone: it is a small action.")
        return Outcome("small-action", "none")
    board = rules.board_for(fewer)
    if fewer < rules.major:
        referee.say("A side has under {} units: a skirmish, on the {} board.", rules.major, board)
        return Outcome("skirmish", board)
    referee.say("Both have {} units or more: a major battle, on the {} board.", rules.major, board)
    return Outcome("major", board)


def units_in(game: Campaign, keys: Sequence[str]) -> int | Unknown:
    for key in keys:
        if game.forces[key].size is None:
            return Unknown(f"The game does not list the units of {name_in(game.forces, key)}", True)
    return sum(game.forces[key].size or 0 for key in keys)


@frozen
class Names:
    where: Where
    defender: Defender = None


def gather(scene: Scene[Campaign, Names]) -> Known:
    game = scene.game
    _, attackers, defenders = sides(game, scene.names.where, scene.names.defender)
    return {
        "units": units_in(game, main_body(game, attackers, possible_leaders(game, attackers)[0])),
        "enemy_units": units_in(game, defenders),
    }


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="size", gather=gather)
