"""The loser's retreat and the winner's pursuit."""

from itertools import pairwise
from typing import ClassVar

from attrs import frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.words import counted, slug, titled
from nap_cli.game.corps import AreaId, CorpsGame, Nation, Points, enemy_of, standing
from nap_cli.game.maps import Borders, steps_from
from nap_cli.rules.corps.fight import Fight

RETREAT_TO = Choice("retreat_to", "The next area of the retreat", repeats=True, among=AreaId)


@frozen
class Rules:
    RULE: ClassVar[str] = "corps.combat"
    retreat_fatigue: Points
    pursuit_cards: Points


def retreat(fight: Fight, loser: Nation, rules: Rules) -> None:
    board, referee, side = fight.board, fight.referee, titled(loser)
    connections = board.game.connections
    if not any(connections.values()):
        referee.say("With no map to follow, {}'s retreat is left to the players.", side)
        return
    while fight.combat.retreat > 0 and fight.corps(loser):
        trail = (fight.combat.area, *fight.combat.route)
        ways = _ways(fight, loser, trail, connections)
        if not ways:
            referee.say(
                "{} has no connection left, and stays at {}.", side, board.game.place(trail[-1])
            )
            return
        if len(ways) > 1:
            fight.turn_of(loser)
        with board.private(loser):
            area = (
                referee.choose(
                    RETREAT_TO,
                    {way: board.game.place(way) for way in ways},
                    _safest(board.game, loser, ways, trail[0], connections),
                    "Retreat to:",
                )
                if len(ways) > 1
                else _only_way(fight, ways[0])
            )
        referee.say("{} retreats to {}.", side, board.game.place(area))
        fight.note(route=(*fight.combat.route, area), retreat=fight.combat.retreat - 1)
        met = board.enter(fight.stack(loser), loser, area)
        if met == "enemy":
            enemies = len(standing(board.game.corps, area, enemy_of(loser)))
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


def _only_way(fight: Fight, area: str) -> str:
    """Players may list the whole route, with the steps that left them no choice."""
    referee = fight.referee
    taken = referee.choices_taken.get(RETREAT_TO.name, 0)
    given = referee.orders.choices.get(RETREAT_TO.name, ())[taken:]
    if given and any(
        slug(name).startswith(slug(given[0])) for name in (area, fight.board.game.place(area))
    ):
        referee.choices_taken[RETREAT_TO.name] = taken + 1
    return area


def _ways(fight: Fight, loser: Nation, trail: tuple[str, ...], connections: Borders) -> list[str]:
    if len(trail) == 1 and (axis := fight.board.axis(trail[0], loser)):
        return [axis]
    used = [{*pair} for pair in pairwise(trail)]
    near = connections.get(trail[-1], ())
    return [area for area in connections if area in near and {trail[-1], area} not in used]


def _safest(
    game: CorpsGame, loser: Nation, ways: list[str], start: str, connections: Borders
) -> str:
    """Goes only by what both sides see: under fog, any enemy block may be a corps."""
    threats = {**game.pieces, **game.blocks} if game.fog_of_war else game.corps
    distance = steps_from([start], connections)
    return min(
        ways, key=lambda way: (len(standing(threats, way, enemy_of(loser))), -distance.get(way, 0))
    )


def pursue(fight: Fight, loser: Nation, allowed: bool, rules: Rules) -> int | None:
    """The fatigue that the pursuit deals; None if there is none."""
    board, referee, winner = fight.board, fight.referee, enemy_of(loser)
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
