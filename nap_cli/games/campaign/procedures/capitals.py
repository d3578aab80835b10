"""A capital falls, and its nation has a turn to retake it."""

from collections.abc import Mapping
from typing import Annotated

from attrs import frozen

from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.rules.capitals import Rules, all_capitals, fallen_capitals, update
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.nations import end_game, with_nation
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import CONTEXT, EMPTY, Count
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, listed
from nap_cli.text.matching import find


@frozen
class Facts:
    lost: Annotated[
        Mapping[str, Count], "Each capital in enemy hands and the turns since it fell: vienna=1"
    ] = EMPTY
    game: Annotated[Campaign, CONTEXT] = Campaign()


@frozen
class Outcome:
    at_risk: tuple[str, ...]
    defeated: tuple[str, ...]
    game_over: bool


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    game = facts.game
    referee.title("Capitals, as the turn ends")
    seats = {
        nation: all_capitals(game, nation, rules) for nation in {**rules.capitals, **game.nations}
    }
    names = {key: name_in(game.regions, key) for keys in seats.values() for key in keys}
    lost = {find(key, names, "the capitals", FactError): age for key, age in facts.lost.items()}
    at_risk, defeated = [], []
    for nation, capitals in seats.items():
        fallen, name = [key for key in capitals if key in lost], name_in(game.nations, nation)
        if not fallen:
            continue
        cities = listed(names[key] for key in fallen)
        left = rules.turns_for(nation) - min(lost[key] for key in fallen)
        if len(fallen) < len(capitals):
            referee.say("{} has lost {}, but fights on from its other capital.", name, cities)
        elif left > 0:
            at_risk.append(nation)
            referee.say("{} has {} to retake {}.", name, counted(left, "more turn"), cities)
        elif nation == "france":
            defeated.append(nation)
            penalty = rules.french_penalty
            referee.say("{} is still lost: France loses {} victory points.", cities, penalty)
        else:
            defeated.append(nation)
            referee.say("{} has not retaken {}: it is defeated and sues for peace.", name, cities)
    if not lost:
        referee.say("No capital is waiting to be retaken.")
    return Outcome(tuple(at_risk), tuple(defeated), "france" in defeated)


def facts_of(game: Campaign, rules: Rulebook) -> Facts:
    """Each lost capital of a nation that is not yet defeated, with the turns since it fell."""
    lost: dict[str, int] = {}
    for key, nation in game.nations.items():
        if nation.defeated:
            continue
        if nation.capital_lost and game.date:
            months = game.date.since(nation.capital_lost)
            turns = months // rules[Calendar].months_per_turn + nation.lost_before_turn
            lost |= dict.fromkeys(all_capitals(game, key, rules[Rules]), max(0, min(999, turns)))
        else:
            lost |= dict.fromkeys(fallen_capitals(game, key), 0)
    return Facts(lost, game)


def with_defeats(game: Campaign, outcome: Outcome, rules: Rulebook) -> Campaign:
    """The game with these nations marked as defeated, and over if France is one."""
    for nation in outcome.defeated:
        game = with_nation(game, nation, defeated=True)
    if outcome.game_over:
        return end_game(game, "Paris was not retaken", "france", rules[Rules].french_penalty)
    return game


def gather(scene: Scene[Campaign, None]) -> Known:
    game = update(scene.game, scene.rules, [])
    lost = facts_of(game, scene.rules).lost
    unmapped = Unknown("The game does not map the capitals", decides=True)
    return {"lost": lost if lost or game.regions else unmapped, "game": game}


# It has no `apply`: only the end of the turn may defeat a nation.
PROCEDURE = Procedure(Rules.RULE, resolve=resolve, headline="defeated", gather=gather)
