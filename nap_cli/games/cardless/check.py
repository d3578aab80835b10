"""What a led game must give."""

from collections.abc import Iterator

from nap_cli.games.cardless.state import CardlessGame
from nap_cli.games.common.arrivals import too_late
from nap_cli.games.common.lacking import faults_if_led
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.load import Problem
from nap_cli.rulebook.rulebook import Rulebook


def check(game: CardlessGame, rules: Rulebook) -> list[Problem]:
    return faults_if_led(game, lacking(game))


def lacking(game: CardlessGame) -> Iterator[str]:
    """What the players may keep on their table only while they lead the game themselves."""
    for key, power in game.powers.items():
        if power.sols is None:
            yield f"{name_in(game.powers, key)} its sols"
    for key, army in game.armies.items():
        if army.units is None:
            yield f"{name_in(game.armies, key)} its units"


def warnings(game: CardlessGame, rules: Rulebook) -> Iterator[str]:
    return too_late(game)
