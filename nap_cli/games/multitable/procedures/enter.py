"""A division comes onto a table, where there is room."""

from typing import Annotated, Literal, cast

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.common.distance import Distance
from nap_cli.games.common.scale import centimetres, with_conversion
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.multitable.procedures import flank_entry, morale
from nap_cli.games.multitable.state import (
    HOME_ROW,
    MultitableGame,
    OneDivision,
    Place,
    Sector,
    Side,
)
from nap_cli.games.multitable.timetable import check_in_time
from nap_cli.records.annotations import CONTEXT

Room = Literal["all", "some", "none"]


@frozen
class Facts:
    enemy: Annotated[Distance | None, "From its entry point to the nearest enemy"] = None
    room: Annotated[Room | None, "For how much of it the sector has room, clear of the enemy"] = (
        None
    )
    next_room: Annotated[bool | None, "The next sector towards its own zone has room"] = None
    side: Annotated[Side | None, "Its side"] = None
    sector: Annotated[Sector | None, "The sector that it named"] = None
    name: Annotated[str, CONTEXT] = "A division"
    headquarters: Annotated[str, CONTEXT] = "the corps headquarters of this table"
    breaks: Annotated[morale.Facts | None, CONTEXT] = None  # an army that only its reserve held up


@frozen
class Outcome:
    enters: Literal["together", "one-by-one", "next-sector", "centre"]
    sector: Place | None


def resolve(facts: Facts, _: None, referee: Referee) -> Outcome:
    outcome = _place_of_entry(facts, referee)
    if facts.breaks:
        referee.call(morale.PROCEDURE, facts.breaks)
    return outcome


def _place_of_entry(facts: Facts, referee: Referee) -> Outcome:
    rules, clear = referee.rules, referee.rules[flank_entry.Rules].clear_of_enemy
    referee.title("{} enters, under {}", facts.name, facts.headquarters)
    room = facts.room or "all"
    if facts.enemy:
        blocked = centimetres(facts.enemy, rules) <= centimetres(clear, rules)
        verdict = "within" if blocked else "beyond"
        referee.say(
            "The enemy is {} away, {} {}.", with_conversion(facts.enemy, rules), verdict, clear
        )
        if blocked and room == "all":
            if facts.room:
                referee.refuse(f"No unit enters within {clear} of the enemy (multitable.enter).")
            else:
                referee.say("If the sector has no other room, say so with --room none.")
                room = "some"
    where = f" in sector {facts.sector}" if facts.sector else ""
    if room == "all":
        referee.say("It enters{} as named, more than {} from the enemy.", where, clear)
        return Outcome("together", facts.sector)
    if room == "some":
        referee.say("Its units enter one by one{}, more than {} from the enemy.", where, clear)
        return Outcome("one-by-one", facts.sector)

    nearer = HOME_ROW[facts.side] + facts.sector[1] if facts.side and facts.sector else None
    if facts.next_room is not False and (nearer is None or nearer != facts.sector):
        sector = f"sector {nearer}" if nearer else "the next sector"
        referee.say("With no room, it enters this round by {}, nearer its own zone.", sector)
        return Outcome("next-sector", cast(Place | None, nearer))
    referee.say("With no room in any sector, it enters at the centre of its deployment zone.")
    return Outcome("centre", "centre")


def gather(scene: Scene[MultitableGame, OneDivision]) -> Known:
    game, key = scene.game, scene.names.division
    entry, name = game.divisions[key].entry, game.name(key)
    if entry is None:
        raise Refusal(f"{name} is not on its way to any table (multitable.enter).")
    check_in_time(scene, entry.table)
    if (round := game.boards[entry.table].round) < entry.round:
        scene.refuse(
            f"{name} enters in round {entry.round}, and the {entry.table} table is in round "
            f"{round} (multitable.enter)."
        )
    side, entered = game.side_of(key), game.with_division(key, entry=None, table=entry.table)
    known: Known = {"side": side, "sector": entry.sector, "name": name}
    if morale.state_of(game, side, scene.rules) != morale.state_of(entered, side, scene.rules):
        known["breaks"] = morale.morale_facts(entered, side)
    corps = entered.commanding_corps(key)
    return known | {"headquarters": name_in(game.corps, corps)} if corps else known


def apply(scene: Scene[MultitableGame, OneDivision], _: Facts, outcome: Outcome) -> MultitableGame:
    division = scene.game.divisions[scene.names.division]
    assert division.entry
    return scene.game.with_division(
        scene.names.division,
        entry=None,
        table=division.entry.table,
        sector=outcome.sector,
        forced_march=division.forced_march or not division.entry.flank,
    )


PROCEDURE = Procedure(
    "multitable.enter", resolve=resolve, headline="enters", gather=gather, apply=apply
)
