"""Spain's yearly trade with her colonies, and who preys on it."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, NamedTuple

from attrs import evolve, frozen

from nap_cli.dice.die import d
from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.economy.treasury import with_points
from nap_cli.games.campaign.rules.calendar import Calendar, MonthNumber
from nap_cli.games.campaign.state.calendar import MONTHS
from nap_cli.games.campaign.state.diplomacy import at_war, nation_of, tracks_wars
from nap_cli.games.campaign.state.game import Campaign, ColonialTrade
from nap_cli.games.campaign.state.geography import region_of
from nap_cli.games.campaign.state.nations import check_playing
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, EMPTY, Between, Count
from nap_cli.text.english import counted, titled
from nap_cli.text.matching import find

ROUTE = Choice(
    "route", "The route: biscay or atlantic", among=Literal["biscay", "atlantic"], says="send by {}"
)


class Squadrons(NamedTuple):
    british: int
    french: int


@frozen
class Facts:
    port_lost: Annotated[bool, "Spain does not own the route's port"] = False
    british_squadrons: Annotated[Count, "British squadrons on the route"] = 0
    french_squadrons: Annotated[Count, "French squadrons on the route"] = 0
    britain_at_war: Annotated[bool, "Britain is at war with Spain"] = False
    france_at_war: Annotated[bool, "France is at war with Spain"] = False
    routes: Annotated[Mapping[str, Squadrons], CONTEXT] = EMPTY  # those that Spain can choose
    roller: Annotated[str, CONTEXT] = "spain"  # the nation whose player rolls and chooses


@frozen
class Outcome:
    total: int
    britain: int
    france: int
    spain: int
    route: str | None = None


@frozen
class Route:
    sea: str
    port: str


@frozen
class Rules:
    RULE: ClassVar[str] = "economy.colonial-trade"
    month: MonthNumber
    dice: Annotated[int, Between(1, 10)]
    points_per_squadron: Count
    routes: Mapping[str, Route]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    if facts.roller == "spain":
        referee.title("Colonial trade, rolled by Spain")
    else:
        referee.title("Colonial trade, rolled by France, for Spain")
    if facts.port_lost:
        referee.say("Spain owns no port for it, so nothing is rolled and nobody gains.")
        return Outcome(0, 0, 0, 0)

    extra = referee.tally()
    extra.add_umpires()
    total = max(0, referee.roll(d(6), rules.dice, "The year's trade points") + int(extra.total))

    here = Squadrons(facts.british_squadrons, facts.french_squadrons)
    routes = facts.routes or dict.fromkeys(rules.routes if referee.is_given(ROUTE) else (), here)
    route = None
    if routes:
        keeps = {
            key: total - sum(raids(total, fleets, facts, rules)) for key, fleets in routes.items()
        }
        options = {key: f"{_course(rules.routes[key])}, keeping {keeps[key]}" for key in routes}
        best = max(keeps, key=lambda key: keeps[key])
        route = referee.choose(ROUTE, options, best, "Route:", owner=facts.roller)
        here = routes[route]
        referee.revise(evolve(facts, british_squadrons=here.british, french_squadrons=here.french))

    britain, france = raids(total, here, facts, rules)
    spain = referee.tally()
    if route:
        spain.add(total, "Sent by {}", _course(rules.routes[route]))
    else:
        spain.add(total, "Sent")
    spain.add(-britain, "Taken by Britain, with {}", counted(here.british, "squadron"))
    spain.add(-france, "Taken by France, with {}", counted(here.french, "squadron"))
    arrives = spain.close("Reaches Spain")
    referee.say("Spain gains {}, Britain {} and France {}.", arrives, britain, france)
    return Outcome(total, britain, france, arrives, route)


def raids(total: int, squadrons: Squadrons, facts: Facts, rules: Rules) -> tuple[int, int]:
    """The points that Britain takes from the trade, and those that France takes from the rest."""
    britain = min(total, squadrons.british * rules.points_per_squadron * facts.britain_at_war)
    france = squadrons.french * rules.points_per_squadron * facts.france_at_war
    return britain, min(total - britain, france)


def _course(route: Route) -> str:
    return f"the {titled(route.sea)} to {titled(route.port)}"


def is_due(game: Campaign, calendar: Calendar, rules: Rules) -> bool:
    """Whether this turn holds the trade's month, and the trade has not been rolled yet."""
    in_season = game.date is not None and calendar.holds(game.date, rules.month)
    return in_season and not (game.colonial_trade and game.colonial_trade.date == game.date)


def gather(scene: Scene[Campaign, None]) -> Known:
    game, rules = scene.game, scene.rules[Rules]
    check_playing(scene)
    if game.date and not scene.rules[Calendar].holds(game.date, rules.month):
        scene.refuse(f"Colonial trade comes in {MONTHS[rules.month - 1]}, and it is {game.date}.")
    elif game.date and not is_due(game, scene.rules[Calendar], rules):
        scene.refuse(f"The colonial trade of {game.date.year} has already been rolled.")

    routes = {key: _squadrons(game, rules.routes[key].sea) for key in _open_routes(scene, rules)}
    wars = {nation: at_war(game, nation, "spain") for nation in ("britain", "france")}
    # Flags describe one route. Without --route, it is the one that is least threatened.
    safest = min(
        routes,
        key=lambda key: routes[key].british * wars["britain"] + routes[key].french * wars["france"],
        default="",
    )
    known: Known = {
        "port_lost": not routes if game.regions else Unknown("The game does not map Spain's ports"),
        "roller": "spain" if nation_of(game, "spain").controlled else "france",
    }
    sails = not scene.given.get("port_lost")
    for nation, fact, count in zip(wars, _SQUADRONS, routes.get(safest, (0, 0)), strict=True):
        hostile = sails and scene.given.get(f"{nation}_at_war", wars[nation])
        unlisted = Unknown(_why_untracked(game, nation), decides=bool(hostile and routes))
        known[fact] = count if _tracks_fleets(game, nation) else unlisted
        known[f"{nation}_at_war"] = (
            wars[nation] if tracks_wars(game) else Unknown("The game lists no wars")
        )
    if any(isinstance(known[fact], Unknown) or fact in scene.given for fact in _SQUADRONS):
        return known
    return known | {"routes": routes}


_SQUADRONS = ("british_squadrons", "french_squadrons")


def _open_routes(scene: Scene[Campaign, None], rules: Rules) -> list[str]:
    """The routes whose ports Spain owns, or else the one that the player has named."""
    game = scene.game
    ports = {key: region_of(game, route.port) for key, route in rules.routes.items()}
    owned = [key for key, port in ports.items() if port and port.owner == "spain"]
    if not any(ports.values()):
        owned = list(ports)
    if not owned or not scene.choices.get(ROUTE.name):
        return owned
    names = {key: route.sea for key, route in rules.routes.items()}
    wanted = find(scene.choices[ROUTE.name][0], names, "the routes")
    if wanted not in owned:
        port = name_in(game.regions, rules.routes[wanted].port)
        scene.refuse(f"Spain does not own {port}, the port of that route.")
    return [wanted]


def _why_untracked(game: Campaign, nation: str) -> str:
    for key, fleet in (game.fleets or {}).items():
        if fleet.nation == nation and None in (fleet.at, fleet.squadrons):
            return f"The game lacks fleets.{key}.{'squadrons' if fleet.at else 'at'}"
    return "The game does not list the fleets"


def _tracks_fleets(game: Campaign, nation: str) -> bool:
    own = [fleet for fleet in (game.fleets or {}).values() if fleet.nation == nation]
    return game.fleets is not None and all(f.squadrons is not None and f.at for f in own)


def _squadrons(game: Campaign, sea: str) -> Squadrons:
    there = [fleet for fleet in (game.fleets or {}).values() if fleet.at == sea]
    counts = (sum(f.squadrons or 0 for f in there if f.nation == n) for n in ("britain", "france"))
    return Squadrons(*counts)


def apply(scene: Scene[Campaign, None], facts: Facts, outcome: Outcome) -> Campaign:
    game = scene.game
    for nation in ("britain", "france", "spain"):
        game = with_points(game, nation, getattr(outcome, nation))
    return (
        evolve(game, colonial_trade=ColonialTrade(game.date, outcome.spain)) if game.date else game
    )


PROCEDURE = Procedure(
    Rules.RULE, resolve=resolve, choices=[ROUTE], headline="spain", gather=gather, apply=apply
)
