"""The facts of one unit's attack, which a board or the flags supply."""

from typing import Annotated

from attrs import frozen

from nap_cli.games.campaign.land.terms import BoardName
from nap_cli.games.campaign.state.pieces import Arm, CombatValue, Command
from nap_cli.records.annotations import CONTEXT, Between

Neighbours = Annotated[int, Between(0, 2)]


@frozen
class Attacker:
    arm: Annotated[Arm, "Its arm"] = "infantry"
    cv: Annotated[CombatValue, "Its combat value"] = 0
    disordered: Annotated[bool, "It is disordered"] = False
    in_square: Annotated[bool, "It is infantry in square"] = False
    skirmishers: Annotated[bool, "It is infantry with skirmishers"] = False
    other_arms: Annotated[Neighbours, "Lanes: arms besides its own in its area"] = 0
    command: Annotated[Command, "Its commander's rating"] = 0
    name: Annotated[str, CONTEXT] = ""


@frozen
class Target:
    arm: Annotated[Arm, "Its arm"] = "infantry"
    cv: Annotated[CombatValue, "Its combat value"] = 0
    disordered: Annotated[bool, "It is disordered"] = False
    in_square: Annotated[bool, "It is infantry in square"] = False
    skirmishers: Annotated[bool, "It is infantry with skirmishers"] = False
    tired: Annotated[bool, "It has attacked this round"] = False
    same_neighbours: Annotated[Neighbours, "Line: units of its own arm beside it"] = 0
    other_neighbours: Annotated[Neighbours, "Line: units of another arm beside it"] = 0
    stackmates: Annotated[int, Between(0, 99), "Lanes: other units in its area"] = 0
    other_arms: Annotated[Neighbours, "Lanes: arms besides its own in its area"] = 0
    command: Annotated[Command, "Its commander's rating"] = 0
    name: Annotated[str, CONTEXT] = ""


@frozen
class Facts:
    board: Annotated[BoardName, "The board that the battle is on"] = "line"
    range: Annotated[int, Between(1, 2), "Lanes: areas to the target"] = 1
    overhead: Annotated[bool, "Lanes: artillery fires over friends"] = False
    attacker: Attacker = Attacker()
    target: Target = Target()
