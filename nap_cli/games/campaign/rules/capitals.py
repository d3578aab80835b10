"""Capitals that fall, and the time that their nations have to retake them."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from attrs import evolve, frozen

from nap_cli.games.campaign.rules.add_pieces import free_id
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.rules.homecoming import nearest_free_region
from nap_cli.games.campaign.state.calendar import Month
from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import capital_regions, capitals_of
from nap_cli.games.campaign.state.nations import with_nation
from nap_cli.games.campaign.state.occupation import captor, invaders, with_captors
from nap_cli.games.campaign.state.pieces import Force, General, Unit
from nap_cli.games.campaign.state.turn_order import has_turn_to_come
from nap_cli.games.common.state_updates import name_in, with_entry
from nap_cli.records.annotations import Between, Count
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import listed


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


def deadline(game: Campaign, nation: str, rules: Rulebook) -> Month | None:
    """The last turn in which the nation can retake its capital, if that is lost."""
    entry = nation_of(game, nation)
    turns = max(0, rules[Rules].turns_for(nation) - entry.lost_before_turn)
    return entry.capital_lost and entry.capital_lost.plus(turns * rules[Calendar].months_per_turn)


def update(game: Campaign, rules: Rulebook, news: list[str]) -> Campaign:
    """Start or stop each nation's time to retake its capital, and raise London's army."""
    game = with_captors(game)
    owners = ((game.regions or {})[key].homeland for key in capital_regions(game))
    for nation in dict.fromkeys(filter(None, owners)):
        fallen, since = fallen_capitals(game, nation), nation_of(game, nation).capital_lost
        if not (fallen or since):
            continue
        all_lost = bool(fallen) and len(fallen) == len(all_capitals(game, nation, rules[Rules]))
        name = name_in(game.nations, nation)
        if all_lost and game.date and not since:
            early = has_turn_to_come(game, nation)
            game = with_nation(game, nation, capital_lost=game.date, lost_before_turn=early)
            last = deadline(game, nation, rules)
            cities = listed(name_in(game.regions, key) for key in fallen)
            news.append(f"{name} has lost {cities}, and has until the end of {last} to recover.")
        elif since and not all_lost:
            game = with_nation(game, nation, capital_lost=None, lost_before_turn=False)
            news.append(f"{name} has a capital that is free of the enemy again.")
        if nation == "britain" and fallen and not game.home_army_raised:
            game = _with_home_army(game, fallen[0], rules[Rules], news)
    return game


def _with_home_army(game: Campaign, london: str, rules: Rules, news: list[str]) -> Campaign:
    north, key = (game.regions or {})[london].north, free_id(game.forces, "home-army")
    if game.is_led and not north:
        north = nearest_free_region(game, "britain", london, needs_port=False) or london
    general = General(command=rules.home_army_command)
    army = Force("britain", at=north, generals=(general,), units=rules.home_army)
    if north:
        news.append(f"A British army, {key}, rises in {name_in(game.regions, north)}.")
    else:
        news.append(f"A British army rises north of London. Say where: nap set forces.{key}.at")
    return evolve(game, forces=with_entry(game.forces, key, army), home_army_raised=True)
