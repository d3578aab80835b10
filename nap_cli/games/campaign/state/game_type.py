"""The campaign as a kind of game, which the economy, land and naval rules share."""

from collections.abc import Iterator

from attrs import evolve

from nap_cli.engine.ruleset import GameType
from nap_cli.games.campaign.state.game import CAPITALS, EGYPT, MAJOR_NATIONS, Campaign
from nap_cli.records.house_words import HouseWords
from nap_cli.records.load import Problem

_NAMED_PLACES = ("asturias", "western-spain", "bay-of-biscay", "mid-atlantic", "channel", EGYPT)


def _check(game: Campaign) -> Iterator[Problem]:
    for key, nation in game.nations.items():
        if key in (nation.at_war or ()):
            yield Problem(("nations", key, "at_war"), "a nation cannot be at war with itself.")


def _with_rules(game: Campaign, rulesets: frozenset[str], words: HouseWords) -> Campaign:
    # A led game keeps nothing on the players' board: with no fleets listed, there are none.
    fleets = {} if game.fleets is None and game.is_led else game.fleets
    return evolve(game, rulesets=rulesets, house_words=words, fleets=fleets)


GAME_TYPE = GameType(
    Campaign, frozenset((*MAJOR_NATIONS, *CAPITALS, *_NAMED_PLACES)), _check, _with_rules
)
