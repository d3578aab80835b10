"""The check of command: which units can trace a path to a leader in this turn."""

from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.status import Listing
from nap_cli.errors import FactError
from nap_cli.games.common.given_by_flag import numbered
from nap_cli.games.common.graph import Borders, steps_from
from nap_cli.games.common.sides import side_in
from nap_cli.games.common.state_updates import name_in, with_pieces
from nap_cli.games.italy.leaders import seniors
from nap_cli.games.italy.movement import blocked_areas
from nap_cli.games.italy.queries import check_phase
from nap_cli.games.italy.state import PARTS, ItalyGame, Nation, Part, Points, Rating, Unit
from nap_cli.records.annotations import CONTEXT, Between
from nap_cli.text.english import counted, listed, quoted, titled
from nap_cli.text.matching import nearest, slug


@frozen
class CommandPath:
    """A unit, and the leader best placed to command it."""

    distance: Points | None = None  # None: there is no clear path
    radius: Rating = 0
    nation: Nation | None = None
    id: Annotated[str, CONTEXT] = ""
    name: Annotated[str, CONTEXT] = ""
    leader: Annotated[str, CONTEXT] = "its leader"

    @property
    def in_command(self) -> bool:
        """Whether the unit is within its leader's radius."""
        return self.distance is not None and self.distance <= self.radius


@frozen
class Facts:
    units: Annotated[
        tuple[CommandPath, ...],
        Between(0, 999),
        "A unit and its leader: distance=2,radius=3. No distance means no clear path",
    ] = ()
    from_game: Annotated[bool, CONTEXT] = False


@frozen
class Outcome:
    in_command: tuple[str, ...]
    out_of_command: tuple[str, ...]


@frozen
class Rules:
    RULE: ClassVar[str] = "italy.command"
    first: Part


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    referee.title("Check of command")
    if not facts.units and not facts.from_game:
        raise FactError("There are no units. Give each as --units distance=2,radius=3.")
    paths = numbered(facts.units, "Unit")
    paths.sort(key=lambda path: path.nation != side_in(rules.first, PARTS, referee.rules))
    for nation in dict.fromkeys(path.nation for path in paths):
        rows = [
            (path.name, "in" if path.in_command else "out", _reason(path))
            for path in paths
            if path.nation == nation
        ]
        referee.show(Listing(titled(nation or "units"), ("Unit", "Command", "Why"), rows))
    cut_off = [path for path in paths if not path.in_command]
    if cut_off:
        referee.say("Out of command for the turn: {}.", listed(path.name for path in cut_off))
    else:
        referee.say("No unit is found out of command.")
    return Outcome(
        tuple(path.id for path in paths if path.in_command), tuple(path.id for path in cut_off)
    )


def _reason(path: CommandPath) -> str:
    if path.distance is None:
        return "no clear path to a leader of its own"
    if path.distance == 0:
        return f"with {path.leader}"
    return f"{counted(path.distance, 'area')} from {path.leader}, radius {path.radius}"


def gather(scene: Scene[ItalyGame, None]) -> Known:
    game, roads = scene.game, scene.game.roads()
    check_phase(scene, "check command again", "command")
    paths = {key: _command_path(scene, key, roads) for key, unit in game.units.items() if unit.at}
    if unsure := [name_in(game.units, key) for key, path in paths.items() if path is None]:
        scene.warn(
            f"The game lacks the leaders, radii or roads to settle {listed(unsure)}. "
            "Set out_of_command on any that is cut off."
        )
    _warn_of_misspelt_formations(scene)
    return {"units": [path for path in paths.values() if path], "from_game": True}


def _warn_of_misspelt_formations(scene: Scene[ItalyGame, None]) -> None:
    """Warn of a leaderless formation only if it looks misspelt: its leader may have fallen."""
    led = [leader.formation or key for key, leader in scene.game.leaders.items()]
    for formation in dict.fromkeys(unit.formation for unit in scene.game.units.values()):
        is_leaderless = formation and slug(formation) not in map(slug, led)
        if is_leaderless and (meant := nearest(str(formation), led, likeness=0.8)):
            scene.warn(f"No one leads the formation {quoted(formation)}. Did you mean {meant}?")


def _command_path(scene: Scene[ItalyGame, None], key: str, roads: Borders) -> CommandPath | None:
    """The unit's best path to a leader, or None if the game lacks what would settle it."""
    game, unit = scene.game, scene.game.units[key]
    barred = blocked_areas(game, unit.nation, scene.rules)
    best = CommandPath(nation=unit.nation, id=key, name=name_in(game.units, key))
    unsure = not any(leader.nation == unit.nation for leader in game.leaders.values())
    found = []
    for area, commander in _senior_commanders(game, unit):
        radius, name = game.leaders[commander].radius, name_in(game.leaders, commander)
        reach = steps_from([area], roads, lambda near: near not in barred)
        distance = reach.get(str(unit.at))
        if distance == 0 or (distance is not None and radius is not None):
            found.append(evolve(best, distance=distance, radius=radius or 0, leader=name))
        else:
            unsure |= distance is not None or area not in roads or unit.at not in roads
    best = min(found, key=lambda path: (not path.in_command, path.distance), default=best)
    return None if unsure and not best.in_command else best


def _senior_commanders(game: ItalyGame, unit: Unit) -> list[tuple[str, str]]:
    """In each area, the senior of the leaders who may command the unit."""
    by_area: dict[str, list[str]] = {}
    for key, leader in game.leaders.items():
        if leader.at and game.may_command(key, unit):
            by_area.setdefault(leader.at, []).append(key)
    return [(area, key) for area, keys in by_area.items() for key in seniors(game, keys)]


def apply(scene: Scene[ItalyGame, None], facts: Facts, outcome: Outcome) -> ItalyGame:
    game = scene.game
    if not all(path.id for path in facts.units):
        scene.warn("Units given by flag are not the game's, which are unchanged.")
        return game
    game = with_pieces(game, outcome.in_command, out_of_command=False)
    game = with_pieces(game, outcome.out_of_command, out_of_command=True)
    if game.phase == "command":
        return evolve(game, phase="movement", active=game.initiative)
    return game


PROCEDURE = Procedure(
    Rules.RULE, resolve=resolve, headline="out_of_command", gather=gather, apply=apply
)
