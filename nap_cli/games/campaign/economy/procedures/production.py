"""What a nation earns in a production round."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.dice_source import DiceSource, no_randomness
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.economy.procedures import colonial_trade
from nap_cli.games.campaign.economy.treasury import with_points
from nap_cli.games.campaign.rules import awards
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.state.diplomacy import tracks_wars, wars_of
from nap_cli.games.campaign.state.game import CAPITALS, EGYPT, Campaign, Capital
from nap_cli.games.campaign.state.geography import (
    captured_capitals,
    enemy_held,
    maps_owners,
    region_of,
)
from nap_cli.games.campaign.state.nations import check_playing, nation_id
from nap_cli.games.campaign.state.pieces import NationId
from nap_cli.games.common.state_updates import name_in, with_fields
from nap_cli.records.annotations import CONTEXT, Between, Count
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, listed, titled
from nap_cli.text.matching import slug

_Regions = Annotated[int, Between(0, 1_000_000)]


@frozen
class Facts:
    nation: Annotated[str, "The nation that produces"]
    capitals: Annotated[tuple[Capital, ...], f"The capitals it owns: {', '.join(CAPITALS)}"] = ()
    regions: Annotated[_Regions, "Its ordinary regions"] = 0
    north_africa: Annotated[_Regions, "Its North African regions, Egypt left out"] = 0
    egypt: Annotated[bool, "It owns Egypt"] = False
    charles_at_home: Annotated[bool, "Charles stands in a home region that Austria owns"] = False
    colonial: Annotated[Count, "Spain's colonial points of this round"] = 0
    at_peace: Annotated[bool, "It is at war with nobody"] = False
    name: Annotated[str, CONTEXT] = ""
    idle: Annotated[tuple[str, ...], CONTEXT] = ()  # why each region that yields nothing does


@frozen
class Outcome:
    points: int


@frozen
class Worth:
    """What a capital yields to its own nation, to the Ottomans and to anyone else."""

    nation: str
    own: int
    ottomans: int
    others: int


@frozen
class Rules:
    RULE: ClassVar[str] = "economy.production"
    capitals: Mapping[Capital, Worth]
    region: int
    ottoman_region: int
    north_africa: int
    egypt: int
    charles: int
    peace_divisor: Annotated[int, Between(1, 100)]


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    nation = slug(facts.nation) if facts.name else nation_id(facts.nation)
    name, ottoman = facts.name or titled(nation), nation == "ottomans"
    referee.title("Production of {}", name)
    points = referee.tally()
    for capital in dict.fromkeys(facts.capitals):
        worth = rules.capitals[capital]
        if nation == worth.nation:
            points.add(worth.own, "{}, its own capital", titled(capital))
        else:
            points.add(
                worth.ottomans if ottoman else worth.others,
                "{}, a foreign capital",
                titled(capital),
            )
    each = rules.ottoman_region if ottoman else rules.region
    points.add(facts.regions * each, "{} at {}", counted(facts.regions, "region"), each)
    points.add(
        facts.north_africa * rules.north_africa, "North African regions: {}", facts.north_africa
    )
    points.add(rules.egypt, "Egypt", when=facts.egypt)
    points.add(
        rules.charles,
        "Archduke Charles at home",
        when=facts.charles_at_home and nation == "austria",
    )
    points.add(facts.colonial, "Colonial trade, already paid in", when=nation == "spain")
    points.add_umpires()
    points.at_least(0, "Never less than nothing")
    peace = points.total // rules.peace_divisor
    points.add(
        peace,
        "At peace: {} ÷ {}, rounded down",
        points.total,
        rules.peace_divisor,
        when=facts.at_peace,
    )
    total = points.close("Production points")
    if facts.idle:
        referee.say("Nothing from {}.", listed(facts.idle))
    referee.say("{} produces {}.", name, total)
    return Outcome(total)


@frozen
class Names:
    nation: Annotated[NationId, "the nation that produces"]


def gather(scene: Scene[Campaign, Names]) -> Known:
    game, nation, calendar = scene.game, scene.names.nation, scene.rules[Calendar]
    name = name_in(game.nations, nation)
    check_playing(scene)
    scene.refusals += calendar.why_no_production(game.date)
    if game.date and game.nations[nation].produced == game.date:
        scene.refuse(f"{name} has already produced in {game.date}.")

    at_peace = not wars_of(game, nation)
    trade = game.colonial_trade
    due = colonial_trade.is_due(game, calendar, scene.rules[colonial_trade.Rules])
    if nation == "spain" and at_peace and due:
        scene.warn("Colonial trade is still to be rolled, so it misses the peace bonus.")
    return _holdings(game, nation, scene.rules[Rules]) | {
        "nation": nation,
        "name": name,
        "colonial": trade.spain if trade and trade.date == game.date and nation == "spain" else 0,
        "at_peace": at_peace if tracks_wars(game) else Unknown("The game lists no wars"),
    }


def forecast(game: Campaign, rules: Rulebook, nation: str) -> int:
    """What the nation would produce as things stand, without colonial trade."""
    name, at_peace = name_in(game.nations, nation), not wars_of(game, nation)
    facts = Facts(nation, name=name, at_peace=at_peace, **_holdings(game, nation, rules[Rules]))
    return resolve(
        facts, rules[Rules], Referee(rules, DiceSource(no_randomness), PlayerInputs())
    ).points


def _holdings(game: Campaign, nation: str, rules: Rules) -> Known:
    """The facts about the regions that the nation owns."""
    if not maps_owners(game):
        why = "The game does not say who owns which regions"
        lesser = dict.fromkeys(("north_africa", "egypt", "charles_at_home"), Unknown(why))
        return lesser | dict.fromkeys(("capitals", "regions"), Unknown(why, decides=True))
    owned = {key: region for key, region in (game.regions or {}).items() if region.owner == nation}
    occupied = enemy_held(game, nation, by_units=True) | captured_capitals(game, nation)
    idle = {key: "in revolt" for key, region in owned.items() if region.revolt}
    idle |= {key: "occupied" for key in owned if key in occupied}
    earning = [key for key in owned if key not in idle]
    capitals = list(rules.capitals)
    others = [owned[key] for key in earning if slug(key) not in (*capitals, EGYPT)]
    return {
        "capitals": [key for key in earning if slug(key) in capitals],
        "regions": sum(not region.north_africa for region in others),
        "north_africa": sum(region.north_africa for region in others),
        "egypt": EGYPT in earning,
        "charles_at_home": nation == "austria" and _charles_is_at_home(game),
        "idle": tuple(f"{name_in(game.regions, key)} ({why})" for key, why in idle.items()),
    }


def _charles_is_at_home(game: Campaign) -> bool:
    return any(
        force.nation == region.owner == region.homeland == "austria"
        for force in game.forces.values()
        if any(general.is_called("charles") for general in force.generals or ())
        and (region := region_of(game, force.at))
    )


def apply(scene: Scene[Campaign, Names], facts: Facts, outcome: Outcome) -> Campaign:
    nation = scene.names.nation
    already_paid = facts.colonial if nation == "spain" else 0
    game = with_points(scene.game, nation, outcome.points - already_paid)
    game = awards.for_production(game, scene.rules, nation, scene.warn)
    return evolve(game, nations=with_fields(game.nations, nation, produced=game.date))


PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="points", gather=gather, apply=apply)
