"""A capital falls, and its nation has a turn to retake it."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.campaign.add_pieces import free_id
from nap_cli.games.campaign.calendar import Calendar
from nap_cli.games.campaign.state.calendar import Month
from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import capital_regions, capitals_of
from nap_cli.games.campaign.state.nations import end_game, with_nation
from nap_cli.games.campaign.state.occupation import captor, invaders, with_captors
from nap_cli.games.campaign.state.pieces import Force, General, Unit
from nap_cli.games.common.state_updates import name_in, with_entry
from nap_cli.records.annotations import CONTEXT, EMPTY, Between, Count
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


@frozen
class Rules:
    RULE: ClassVar[str] = "campaign.capitals"
    capitals: Mapping[str, tuple[str, ...]]
    turns: Count
    french_turns: Count
    french_penalty: Count
    home_army: tuple[Unit, ...]
    home_army_command: Annotated[int, Between(1, 12)]

    def turns_for(self, nation: str) -> int:
        return self.french_turns if nation == "france" else self.turns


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


def all_capitals(game: Campaign, nation: str, rules: Rules) -> list[str]:
    """The nation's capitals, with any that the rules name and the map leaves out."""
    regions, mapped = game.regions or {}, capitals_of(game, nation)
    ceded = [key for key in capital_regions(game) if regions[key].ceded]
    printed = [key for key in rules.capitals.get(nation, ()) if key not in ceded]
    return mapped if len(mapped) >= len(printed) else list(dict.fromkeys([*mapped, *printed]))


def fallen_capitals(game: Campaign, nation: str) -> list[str]:
    """The nation's capitals in enemy hands. One stays lost until the enemy is driven out."""
    already = nation_of(game, nation).capital_lost is not None
    return [
        key
        for key in capitals_of(game, nation)
        if captor(game, nation, key) or (already and invaders(game, nation, key))
    ]


def deadline(nation: str, lost: Month, rules: Rulebook) -> Month:
    """The last turn in which a capital can be retaken."""
    return lost.plus(rules[Rules].turns_for(nation) * rules[Calendar].months_per_turn)


def update(game: Campaign, rules: Rulebook, news: list[str]) -> Campaign:
    """Start or stop each nation's time to retake its capital, and raise London's army."""
    game = with_captors(game)
    owners = ((game.regions or {})[key].homeland for key in capital_regions(game))
    for nation in dict.fromkeys(filter(None, owners)):
        fallen, since = fallen_capitals(game, nation), nation_of(game, nation).capital_lost
        all_lost = bool(fallen) and len(fallen) == len(all_capitals(game, nation, rules[Rules]))
        name = name_in(game.nations, nation)
        if all_lost and game.date and not since:
            last = deadline(nation, game.date, rules)
            game = with_nation(game, nation, capital_lost=game.date)
            cities = listed(name_in(game.regions, key) for key in fallen)
            news.append(f"{name} has lost {cities}, and has until the end of {last} to recover.")
        elif since and not all_lost:
            game = with_nation(game, nation, capital_lost=None)
            news.append(f"{name} has a capital that is free of the enemy again.")
        if nation == "britain" and fallen and not game.home_army_raised:
            game = _with_home_army(game, fallen[0], rules[Rules], news)
    return game


def _with_home_army(game: Campaign, london: str, rules: Rules, news: list[str]) -> Campaign:
    north, key = (game.regions or {})[london].north, free_id(game, "home-army")
    general = General(command=rules.home_army_command)
    army = Force("britain", at=north, generals=(general,), units=rules.home_army)
    if north:
        news.append(f"A British army, {key}, rises in {name_in(game.regions, north)}.")
    else:
        news.append(f"A British army rises north of London. Say where: nap set forces.{key}.at")
    return evolve(game, forces=with_entry(game.forces, key, army), home_army_raised=True)


def facts_of(game: Campaign, rules: Rulebook) -> Facts:
    """Each lost capital of a nation that is not yet defeated, with the turns since it fell."""
    lost: dict[str, int] = {}
    for key, nation in game.nations.items():
        if nation.defeated:
            continue
        if nation.capital_lost and game.date:
            months = game.date.since(nation.capital_lost)
            turns = max(0, min(999, months // rules[Calendar].months_per_turn))
            lost |= dict.fromkeys(all_capitals(game, key, rules[Rules]), turns)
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
