"""What a led game must give, and the rules that cannot work with a game's own map."""

from collections.abc import Iterator

from nap_cli.games.common.arrivals import too_late
from nap_cli.games.common.lacking import faults_if_led
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.waterloo.state import WaterlooGame
from nap_cli.records.load import Problem
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import quoted, titled


def check(game: WaterlooGame, rules: Rulebook) -> list[Problem]:
    return faults_if_led(game, lacking(game))


def lacking(game: WaterlooGame) -> Iterator[str]:
    """What the players may keep on their own sheets only while they lead the game themselves."""
    ways = game.ways()
    for key, piece in game.pieces.items():
        if piece.at_ not in ways:
            yield f"{name_in(game.pieces, key)} a location on the map"
        if piece.tactical is None:
            yield f"{name_in(game.pieces, key)} a tactical rating"
    for key, corps in game.corps.items():
        for part in "cards", "reduced_cards", "track":
            if getattr(corps, part) is None:
                yield f"{name_in(game.corps, key)} its {part}"


def warnings(game: WaterlooGame, rules: Rulebook) -> Iterator[str]:
    from nap_cli.games.waterloo.procedures import sequence

    yield from too_late(game)
    for side in game.sides if game.armies else ():
        if all(army.side != side for army in game.armies.values()):
            yield f"armies: {titled(side)} has none."
    ending = rules[sequence.Rules]
    if not sequence.has_ghent(game, ending):
        if any(own.path == ("location",) for own in rules.changes_to(ending.RULE)):
            yield f"{ending.RULE}: {quoted(ending.location)} is not on the map."
    elif game.locations and game.corps and not (game.play or sequence.exposed(game, ending)):
        where, side = titled(ending.location), titled(game.sides[1])
        yield f"{ending.RULE}: no corps of {side} suffers from the loss of {where}."
