"""Faults that take the rules' numbers to find."""

from collections import Counter
from collections.abc import Iterator

from nap_cli.games.common.arrivals import too_late
from nap_cli.games.common.lacking import faults_if_led
from nap_cli.games.corps.combat.hit_allocation import Limits
from nap_cli.games.corps.decks import cards_of
from nap_cli.games.corps.legal_setup import LegalSetup
from nap_cli.games.corps.procedures import recovery
from nap_cli.games.corps.procedures.setup import must_deploy
from nap_cli.games.corps.state import CorpsGame, standing
from nap_cli.records.load import Problem
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import titled


def check(game: CorpsGame, rules: Rulebook) -> Iterator[Problem]:
    limits = rules[Limits]
    for key, corps in game.corps.items():
        strength = corps.strength
        if corps.is_counted and not 1 <= strength <= limits.most_strength:
            fault = f"a corps has 1 to {limits.most_strength} strength points, not {strength}."
            yield Problem(("corps", key), fault)
        if corps.fatigue > limits.most_fatigue:
            fault = f"a corps with more than {limits.most_fatigue} is removed."
            yield Problem(("corps", key, "fatigue"), fault)
    for key, vedette in game.vedettes.items():
        enemies = {**game.corps, **game.vedettes}
        if vedette.at and standing(enemies, vedette.at, game.enemy_of(vedette.nation)):
            yield Problem(("vedettes", key), "a vedette that meets the enemy is eliminated.")
    for area, axes in game.retreat_axes.items():
        for nation, towards in axes.items():
            if (ways := game.connections.get(area)) and towards not in ways:
                yield Problem(("retreat_axes", area, nation), f"{area} has no such connection.")
    for nation, pile in game.cards.items():
        deck = cards_of(nation, rules)
        for card, held in Counter(pile.hand + pile.discards).items():
            if held > (printed := deck[card].count if card in deck else 0):
                yield Problem(("cards", nation), f"holds {held} of {card}; the deck has {printed}.")
    yield from faults_if_led(game, lacking(game, rules))


def lacking(game: CorpsGame, rules: Rulebook) -> Iterator[str]:
    """What the players may keep on their table only while they lead the game themselves."""
    if not game.areas:
        yield "its areas"
    for key, corps in game.corps.items():
        if not corps.is_counted and game.view_of in (None, corps.nation):
            yield f"{game.name(key)} its strength"
    for side in game.sides if game.areas and not game.view_of else ():
        for fault in _deployment_faults(game, side, rules):
            yield f"{titled(side)} a legal way to deploy ({fault.removesuffix('.')})"


def warnings(game: CorpsGame, rules: Rulebook) -> Iterator[str]:
    """The rules that cannot work with this game's own map and pieces."""
    yield from too_late(game)
    needed = rules[recovery.Rules].victory_areas
    marked = sum(area.victory for area in (game.areas or {}).values())
    if game.victory and 0 < marked < needed:  # with no terms, it may be a corner of a larger map
        yield (
            f"corps.recovery: {titled(game.sides[1])} scores for {needed} victory areas, "
            f"and the map has only {marked}."
        )
    for side in game.sides if game.areas and not (game.view_of or game.play) else ():
        for fault in _deployment_faults(game, side, rules):
            yield f"corps.setup: {titled(side)} has no legal way to deploy. {fault}"


def _deployment_faults(game: CorpsGame, side: str, rules: Rulebook) -> list[str]:
    if not must_deploy(game, side):
        return []
    legal = LegalSetup(game, side, rules)
    return legal.faults(legal.completed({}))[:1]
