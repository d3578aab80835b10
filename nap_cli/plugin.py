"""All that a ruleset in a package of its own needs. These names are promised to stay."""

from nap_cli.dice.die import d
from nap_cli.engine.choices import Choice
from nap_cli.engine.decision import Advance, Decision, Option
from nap_cli.engine.game_map import Counter, GameMap, Place
from nap_cli.engine.order import Order, order
from nap_cli.engine.play.progress import GameResult as Result
from nap_cli.engine.play.progress import Progress, with_progress
from nap_cli.engine.play.protocol import Applied, Play, Standing
from nap_cli.engine.procedure import GameProcedure, Known, NoFacts, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.ruleset import GameType, Lazy, Ruleset
from nap_cli.engine.status import Listing, Status
from nap_cli.engine.words import Words
from nap_cli.errors import Refusal
from nap_cli.records.annotations import Between, Count, Record, Refers
from nap_cli.rulebook.rulebook import Rulebook

__all__ = [
    "Advance",
    "Applied",
    "Between",
    "Choice",
    "Count",
    "Counter",
    "Decision",
    "GameMap",
    "GameProcedure",
    "GameType",
    "Known",
    "Lazy",
    "Listing",
    "NoFacts",
    "Option",
    "Order",
    "Place",
    "Play",
    "Procedure",
    "Progress",
    "Record",
    "Referee",
    "Refers",
    "Refusal",
    "Result",
    "Rulebook",
    "Ruleset",
    "Scene",
    "Standing",
    "Status",
    "Words",
    "check_conformance",
    "d",
    "order",
    "with_progress",
]


def check_conformance(text: str, games: int = 20) -> None:
    """Play the game in this text at random, and raise AssertionError where it breaks the protocol.

    Every game must end, save and read back at each step, and take each order that it lists.
    """
    from nap_cli.gamefile.load import load
    from nap_cli.testing.conformance import play_at_random

    for seed in range(games):
        play_at_random(load(text, "the game"), seed, inspect_every=1)
