"""Wars, peace, sides and the cards that a nation holds."""

from typing import Annotated

from attrs import evolve, frozen

from nap_cli.engine.procedure import GameProcedure, NoFacts, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal
from nap_cli.games.campaign.rules.capitals import fallen_capitals
from nap_cli.games.campaign.rules.consequences import apply_consequences
from nap_cli.games.campaign.state.diplomacy import (
    DIPLOMACY,
    are_friends,
    at_war,
    nation_of,
    wars_of,
)
from nap_cli.games.campaign.state.game import CARD_SPELLINGS, Campaign
from nap_cli.games.campaign.state.nations import while_playing, with_nation, with_side
from nap_cli.games.campaign.state.pieces import CARD_NAMES, AnyCard, NationId
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import Aliases
from nap_cli.text.english import listed
from nap_cli.text.matching import slug


@frozen
class Parties:
    nation: Annotated[NationId, "the nation"]
    others: Annotated[tuple[NationId, ...], "the nations on the other side"]


@frozen
class Wars:
    at_war: tuple[str, ...]


def _parties(scene: Scene[Campaign, Parties]) -> tuple[str, dict[str, str]]:
    """The nation's name, and the others' by id."""
    game, names = scene.game, scene.names
    name = name_in(game.nations, names.nation)
    if names.nation in names.others:
        raise Refusal(f"{name} cannot be on both sides.")
    return name, {other: name_in(game.nations, other) for other in names.others}


def war(scene: Scene[Campaign, Parties], facts: NoFacts, referee: Referee) -> tuple[Wars, Campaign]:
    game, nation, (name, others) = scene.game, scene.names.nation, _parties(scene)
    old = [other for other in others if at_war(game, nation, other)]
    referee.refuse(*(f"{name} is already at war with {others[other]}." for other in old))
    referee.title("{} declares war on {}", name, listed(others.values()))
    for other in others:
        if are_friends(game, nation, other):
            referee.warn(f"{name} and {others[other]} share a side: see nap campaign ally.")
    wars = (*(nation_of(game, nation).at_war or ()), *(o for o in others if o not in old))
    game = with_nation(game, nation, at_war=wars)
    for other in (other for other in others if other not in old and game.lists(DIPLOMACY)):
        for one, enemy in (nation, other), (other, nation):
            game = with_nation(game, one, later_wars=(*nation_of(game, one).later_wars, enemy))
    return _report_wars(scene, game, referee)


def peace(
    scene: Scene[Campaign, Parties], facts: NoFacts, referee: Referee
) -> tuple[Wars, Campaign]:
    game, nation, (name, others) = scene.game, scene.names.nation, _parties(scene)

    def is_ended(one: str, other: str) -> bool:
        return (one == nation and other in others) or (other == nation and one in others)

    fleets = game.fleets or {}
    on_land = [
        key
        for key, battle in game.battles.items()
        if is_ended(game.forces[battle.attacker].nation, game.forces[battle.defender].nation)
    ]
    at_sea = [
        key
        for key, battle in game.sea_battles.items()
        if {battle.attacker, battle.defender} <= fleets.keys()
        and is_ended(fleets[battle.attacker].nation, fleets[battle.defender].nation)
    ]
    referee.refuse(
        *(f"{name} is not at war with {others[o]}." for o in others if not at_war(game, nation, o)),
        *(f"The battle of {name_in(game.regions, key)} comes first." for key in on_land + at_sea),
    )
    referee.title("{} makes peace with {}", name, listed(others.values()))
    for party in (nation, *others):
        if wars := nation_of(game, party).at_war:
            game = with_nation(game, party, at_war=tuple(w for w in wars if not is_ended(party, w)))
        later = tuple(w for w in nation_of(game, party).later_wars if not is_ended(party, w))
        game = with_nation(game, party, later_wars=later)
    for party in (nation, *others):
        if not fallen_capitals(game, party):
            game = with_nation(game, party, capital_lost=None, lost_before_turn=False)
            game = with_nation(game, party, defeated=False, capitals_taken=())
    game = evolve(
        game,
        battles={key: battle for key, battle in game.battles.items() if key not in on_land},
        sea_battles={key: battle for key, battle in game.sea_battles.items() if key not in at_sea},
    )
    return _report_wars(scene, game, referee)


def _report_wars(
    scene: Scene[Campaign, Parties], game: Campaign, referee: Referee
) -> tuple[Wars, Campaign]:
    nation = scene.names.nation
    wars = wars_of(game, nation)
    enemies = listed(name_in(game.nations, other) for other in wars) or "nobody"
    referee.say("{} is now at war with {}.", name_in(game.nations, nation), enemies)
    return Wars(tuple(wars)), apply_consequences(scene, game)


@frozen
class AllyNames:
    nation: Annotated[NationId, "the nation"]
    side: Annotated[str, "a side, a nation that is on it, or none"]


@frozen
class Allied:
    side: str | None


def ally(
    scene: Scene[Campaign, AllyNames], facts: NoFacts, referee: Referee
) -> tuple[Allied, Campaign]:
    game, nation, typed = scene.game, scene.names.nation, scene.names.side.strip()
    name = name_in(game.nations, nation)
    known = {slug(key): other.side or key for key, other in game.nations.items()}
    known |= {slug(other.side): other.side for other in game.nations.values() if other.side}
    side = None if slug(typed) in ("none", "") else known.get(slug(typed), typed)
    referee.title("{} changes sides", name)
    if side and side in game.nations and not game.nations[side].side:
        game = with_nation(game, side, side=side)
    members = [
        key
        for key, other in game.nations.items()
        if side and key != nation and slug(other.side or "") == slug(side)
    ]
    foes = [name_in(game.nations, key) for key in members if at_war(game, nation, key)]
    referee.refuse(*(f"{name} is at war with {foe}, which is on that side." for foe in foes))
    friends = listed(name_in(game.nations, key) for key in members)
    if friends:
        referee.say("{} now stands with {}.", name, friends)
    else:
        referee.say("{} now stands alone.", name)
    return Allied(side), apply_consequences(scene, with_side(game, nation, side))


@frozen
class CardNames:
    nation: Annotated[NationId, "the nation"]
    card: Annotated[
        AnyCard,
        Aliases(CARD_SPELLINGS),
        "berthier, corps-d-armee or en-grandes-bandes",
    ]


@frozen
class CardFacts:
    discard: Annotated[bool, "It gives the card up"] = False


@frozen
class Held:
    held: bool


def card(
    scene: Scene[Campaign, CardNames], facts: CardFacts, referee: Referee
) -> tuple[Held, Campaign]:
    game, nation, which, holds = scene.game, scene.names.nation, scene.names.card, not facts.discard
    name, entry = name_in(game.nations, nation), nation_of(game, nation)
    if which == "en-grandes-bandes":
        held, game = entry.en_grandes_bandes, with_nation(game, nation, en_grandes_bandes=holds)
    else:
        others = tuple(other for other in entry.cards if other != which)
        cards = (*others, which) if holds else others
        held, game = which in entry.cards, with_nation(game, nation, cards=cards)
    if held and holds:
        referee.refuse(f"{name} already holds {CARD_NAMES[which]}.")
    elif not held and not holds:
        referee.refuse(f"{name} does not hold {CARD_NAMES[which]}.")
    referee.title("The cards of {}", name)
    referee.say("{} now holds {}." if holds else "{} gives up {}.", name, CARD_NAMES[which])
    return Held(holds), apply_consequences(scene, game)


WAR = GameProcedure("campaign.war", change=war, gather=while_playing)
PEACE = GameProcedure("campaign.peace", change=peace, gather=while_playing)
ALLY = GameProcedure("campaign.ally", change=ally, gather=while_playing)
CARD = GameProcedure("campaign.card", change=card, gather=while_playing)
