"""The loser's retreat and the winner's pursuit."""

from collections.abc import Sequence
from itertools import pairwise
from typing import ClassVar

from attrs import frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.common.graph import steps_from
from nap_cli.games.corps.combat.in_progress import CombatInProgress
from nap_cli.games.corps.state import AreaId, CorpsGame, Nation, Points, standing
from nap_cli.text.english import counted, titled
from nap_cli.text.matching import slug

RETREAT_TO = Choice(
    "retreat_to", "The next area of the retreat", repeats=True, among=AreaId, says="retreat to {}"
)


@frozen
class Rules:
    RULE: ClassVar[str] = "corps.combat"
    retreat_fatigue: Points
    pursuit_cards: Points


def retreat(fight: CombatInProgress, loser: Nation, rules: Rules) -> None:
    board, referee, side = fight.board, fight.referee, titled(loser)
    while fight.combat.retreat > 0 and fight.corps(loser):
        trail = (fight.combat.area, *fight.combat.route)
        if (area := _next_area(fight, loser, trail)) is None:
            return
        referee.say("{} retreats to {}.", side, board.game.place(area))
        fight.note(route=(*fight.combat.route, area), retreat=fight.combat.retreat - 1)
        met = board.enter(fight.stack(loser), loser, area)
        if met == "enemy":
            enemies = len(standing(board.game.corps, area, board.game.enemy_of(loser)))
            fatigue = enemies * rules.retreat_fatigue
            referee.say(
                "It stops before {} and takes {} fatigue.",
                counted(enemies, "enemy corps", "enemy corps"),
                fatigue,
            )
            board.set_axis(area, loser, trail[-1])
            fight.tire(loser, fatigue)
        elif met == "friends" and fight.combat.retreat:
            referee.say("It stops on joining a friendly corps.")
        if met != "nobody":
            return


def _next_area(fight: CombatInProgress, loser: Nation, trail: tuple[str, ...]) -> str | None:
    game, referee, here = fight.board.game, fight.referee, trail[-1]
    if len(trail) == 1 and (axis := fight.board.axis(here, loser)):
        return _only_way(fight, axis)
    used = [{*pair} for pair in pairwise(trail)]
    if (near := game.ways(here)) is None:
        return _off_the_map(fight, loser, here, used)
    ways = [area for area in game.places() if area in near and {here, area} not in used]
    if not ways:
        referee.say("{} has no connection left, and stays at {}.", titled(loser), game.place(here))
        return None
    if len(ways) == 1:
        return _only_way(fight, ways[0])
    came_from = fight.board.axis(trail[0], game.enemy_of(loser))
    others = [way for way in ways if way != came_from]
    return _choose(fight, loser, ways, _safest(game, loser, others, trail[0]))


def _choose(fight: CombatInProgress, loser: Nation, ways: list[str], doctrine: str) -> str:
    with fight.board.private(loser):
        options = {way: fight.board.game.place(way) for way in ways}
        return fight.referee.choose(
            RETREAT_TO, options, doctrine, "Retreat to:", owner=loser, waits=True
        )


def _typed(referee: Referee) -> Sequence[str]:
    """What is left of --retreat-to."""
    taken = referee.choices_taken.get(RETREAT_TO.name, 0)
    return referee.inputs.choices.get(RETREAT_TO.name, ())[taken:]


def _only_way(fight: CombatInProgress, area: str) -> str:
    """Players may list the whole route, with the steps that left them no choice."""
    taken, names = fight.referee.choices_taken, (area, fight.board.game.place(area))
    typed = _typed(fight.referee)
    if typed and any(slug(name).startswith(slug(typed[0])) for name in names):
        taken[RETREAT_TO.name] = taken.get(RETREAT_TO.name, 0) + 1
    return area


def _off_the_map(
    fight: CombatInProgress, loser: Nation, here: str, used: list[set[str]]
) -> str | None:
    """Where the game gives no connections, the loser's word is taken for them."""
    game, referee = fight.board.game, fight.referee
    referee.wait_for(loser)
    if (typed := _typed(referee)) and referee.inputs.side in (None, loser):
        area = game.area_named(typed[0])
        if area == here or {here, area} in used:
            raise Refusal(f"The retreat cannot go from {game.place(here)} to {game.place(area)}.")
        return _choose(fight, loser, [area, here], area)
    referee.say(
        "With no map to follow, {} of {}'s retreat is left to the players (--retreat-to).",
        "the rest" if used else "all",
        titled(loser),
    )
    return None


def _safest(game: CorpsGame, loser: Nation, ways: list[str], start: str) -> str:
    """Goes only by what both sides see: under fog, any enemy block may be a corps."""
    threats = {**game.pieces, **game.blocks} if game.fog_of_war else game.corps
    distance = steps_from([start], game.connections)
    return min(
        ways,
        key=lambda way: (len(standing(threats, way, game.enemy_of(loser))), -distance.get(way, 0)),
    )


def pursue(fight: CombatInProgress, loser: Nation, allowed: bool, rules: Rules) -> int | None:
    """The fatigue that the pursuit deals; None if there is none."""
    board, referee, winner = fight.board, fight.referee, fight.board.game.enemy_of(loser)
    if not fight.corps(loser):
        return None
    if not allowed:
        referee.say("There is no pursuit from this area.")
        return None
    cavalry = [sum(board.fighter(key).cavalry for key in fight.corps(n)) for n in (winner, loser)]
    if cavalry[0] <= cavalry[1]:
        referee.say("No pursuit: {} has no more cavalry than {}.", titled(winner), titled(loser))
        return None
    fight.offer_events()
    drawn = board.draw(winner, rules.pursuit_cards, "combat", "Drawn by {} in pursuit")
    fatigue = max(drawn.total[1] + fight.combat.pursuit, 0)
    events = f", with {fight.combat.pursuit:+} for events" if fight.combat.pursuit else ""
    referee.say("{} takes {} fatigue{}; losses do not count.", titled(loser), fatigue, events)
    fight.tire(loser, fatigue)
    return fatigue
