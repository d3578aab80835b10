"""Whether a unit is within reach of an officer."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.battalion import positions
from nap_cli.games.battalion.procedures.units import OneUnit, unit_in_play
from nap_cli.games.battalion.state import BattalionGame, RosterEntry
from nap_cli.games.common.distance import Distance, Point
from nap_cli.games.common.scale import whole_widths, with_conversion
from nap_cli.records.annotations import CONTEXT, EMPTY, Between
from nap_cli.rulebook.rulebook import Rulebook

Officer = Literal["subcommander", "commander"]
Command = Literal["subcommander", "commander", "none"]
InRangeOf = Annotated[Command, "The officer in range; the subcommander if both are"]


@frozen
class Facts:
    subcommander: Annotated[Distance | None, "To its own subcommander, round any enemy"] = None
    commander: Annotated[Distance | None, "To the commander, round any enemy"] = None
    name: Annotated[str, CONTEXT] = "the unit"
    detours: Annotated[Mapping[Officer, bool], CONTEXT] = EMPTY  # for each path nap measured


@frozen
class Outcome:
    command: Command
    in_command: bool


@frozen
class Rules:
    RULE: ClassVar[str] = "battalion.command"
    range: Mapping[Officer, Annotated[int, Between(0, 99)]]
    discipline_test: Annotated[int, Between(-9, 9)]
    combat_dice: Annotated[int, Between(-9, 9)]


def reaches(officer: Officer, distance: Distance | None, rules: Rulebook) -> bool:
    return distance is not None and whole_widths(distance, rules) <= rules[Rules].range[officer]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("Is {} in command?", facts.name)
    distances: dict[Officer, Distance | None] = {
        "subcommander": facts.subcommander,
        "commander": facts.commander,
    }
    if not any(distances.values()) and not facts.detours:
        raise FactError("Give the distance to an officer: --subcommander, --commander or both.")
    for officer, distance in distances.items():
        if distance is None:
            cut_off = officer in facts.detours
            why = "enemies close every way" if cut_off else "no distance, so taken as out of range"
            referee.say("{}: {}.", officer.capitalize(), why)
            continue
        within = reaches(officer, distance, referee.rules)
        referee.say(
            "{}: {}{}, {} his {} BW.",
            officer.capitalize(),
            with_conversion(distance, referee.rules, "bw"),
            " round the enemy" if facts.detours.get(officer) else "",
            "within" if within else "beyond",
            rules.range[officer],
        )
        if within:
            referee.say("Yes, it is in range of the {}.", officer)
            return Outcome(officer, True)
    referee.say(
        "It has {} on discipline tests and {} combat dice, cannot recover, charge or "
        "countercharge, and must test to change formation.",
        *(f"{n:+}".replace("-", "−") for n in (rules.discipline_test, rules.combat_dice)),
    )
    referee.say("No, it is out of command.")
    return Outcome("none", False)


def _officers(game: BattalionGame, entry: RosterEntry) -> dict[Officer, Point | None]:
    commander = game.armies[entry.army].at
    brigade = game.brigade_of(entry)
    return (
        {"subcommander": brigade.at, "commander": commander}
        if brigade
        else {"commander": commander}
    )


def _distances_to_officers(
    game: BattalionGame, entry: RosterEntry, rules: Rulebook, given: Mapping[str, Any] = EMPTY
) -> Known:
    """Each officer's distance, up to the first who is in range. The players' tape comes first."""
    known: Known = {"name": entry.name, "detours": {}}
    for officer, at in _officers(game, entry).items():
        if at is None or not positions.is_placed(entry):
            lacking = Unknown(f"The game has no position for the {officer} of {entry.name}")
            known[officer] = positions.missing_position(entry, decides=False) or lacking
        else:
            length, goes_round = positions.command_path(game, at, entry, rules)
            known[officer] = None if length is None else Distance(length, "bw")
            known["detours"][officer] = goes_round and officer not in given
        distance = given.get(officer, known[officer])
        if not isinstance(distance, Unknown) and reaches(officer, distance, rules):
            break
    return known


def command_of(game: BattalionGame, entry: RosterEntry, rules: Rulebook) -> Command | Unknown:
    """For a rule that takes `command` as a fact. With nothing measured, its default stands."""
    known = _distances_to_officers(game, entry, rules)
    for officer in _officers(game, entry):
        if isinstance(distance := known[officer], Unknown):
            beyond_subcommander = officer == "commander" and "subcommander" in known["detours"]
            why = distance.why if beyond_subcommander else f"{distance.why}, so it is in command"
            return Unknown(why, decides=beyond_subcommander)
        if reaches(officer, distance, rules):
            return officer
    return "none"


def gather(scene: Scene[BattalionGame, OneUnit]) -> Known:
    entry = unit_in_play(scene, scene.names.unit)
    if not entry.brigade and "subcommander" in scene.given:
        raise FactError(f"{entry.name} is independent and has no subcommander: give --commander.")
    return _distances_to_officers(scene.game, entry, scene.rules, scene.given)


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="command", gather=gather)
