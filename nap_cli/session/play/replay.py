"""Gives a journalled `nap play`'s orders again, with the dice that they had."""

from collections.abc import Callable, Iterator
from itertools import zip_longest

from nap_cli.engine.dice_source import DiceSource
from nap_cli.engine.play.dice_tape import DiceTape
from nap_cli.gamefile.led import base_and_position
from nap_cli.gamefile.load import Game
from nap_cli.records.diff import changes
from nap_cli.records.dump import Json
from nap_cli.rulebook.house_rules import read_house_rules
from nap_cli.rulebook.usage_tracking import tracking_overrides
from nap_cli.session.play.turn import LedCommand


def play_again(
    entry: Json, game: Game, no_more_dice: Callable[[], float]
) -> tuple[Game, Iterator[str]]:
    """The game that the entry's orders now leave, and how their rulings differ."""
    base, turn = led_again(entry, game, no_more_dice)
    now = [ruled.report for ruled in turn.runner.ruled]
    return game._replace(states={**game.states, base: turn.state}), _differences(entry, now)


def led_again(entry: Json, game: Game, no_more_dice: Callable[[], float]) -> tuple[str, LedCommand]:
    """The ruleset that is led, and the entry's orders given again."""
    asked = entry["request"]
    own, _ = read_house_rules(asked.get("house_rules"), lambda path: f"#{entry['n']}")
    base, position = base_and_position(game, game.rules.overlaid(own), whole=True)
    dice = DiceTape(DiceSource(no_more_dice), entry["fallen"])
    turn = LedCommand(position, asked.get("seats", {}), dice)
    with tracking_overrides():
        turn.settle()
        for order in entry["orders"]:
            turn.repeat(order)
    return base, turn


def _differences(entry: Json, now: list[Json]) -> Iterator[str]:
    for was, again in zip_longest(entry["rulings"], now):
        if was is None or again is None or was["procedure"] != again["procedure"]:
            yield f"It made {len(entry['rulings'])} rulings, and now makes others."
            return
        if _faces(was) != _faces(again):
            yield f"{was['title']}: its dice are not those that were recorded."
        for change in changes(was["outcome"], again["outcome"], "outcome"):
            if change["from"] is not None:
                path, old, new = change["path"], change["from"], change["to"]
                yield f"{was['title']}: {path} was {old}, and is now {new}."


def _faces(ruling: Json) -> list[tuple[str, int]]:
    return [(die["die"], die["value"]) for die in ruling["dice"]]
