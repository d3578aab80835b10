"""What a led game must give."""

from collections.abc import Iterator

from nap_cli.games.common.lacking import faults_if_led
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.waterloo.state import WaterlooGame
from nap_cli.records.load import Problem
from nap_cli.rulebook.rulebook import Rulebook


def check(game: WaterlooGame, rules: Rulebook) -> list[Problem]:
    return faults_if_led(game, lacking(game))


def lacking(game: WaterlooGame) -> Iterator[str]:
    """What the players may keep on their own sheets only while they lead the game themselves."""
    ways = game.ways()
    for key, piece in game.pieces.items():
        if piece.at not in ways:
            yield f"{name_in(game.pieces, key)} a location on the map"
        if piece.tactical is None:
            yield f"{name_in(game.pieces, key)} a tactical rating"
    for key, corps in game.corps.items():
        if None in (corps.cards, corps.reduced_cards, corps.track):
            yield f"{name_in(game.corps, key)} its cards, reduced_cards and track"
