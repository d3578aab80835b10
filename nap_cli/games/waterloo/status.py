"""Where an 1815 game stands."""

from nap_cli.engine.order import Order, order
from nap_cli.engine.status import Listing, Status
from nap_cli.games.common.arrivals import still_to_come
from nap_cli.games.waterloo import movement, queries
from nap_cli.games.waterloo.procedures import sequence
from nap_cli.games.waterloo.state import Corps, WaterlooGame, side_name
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import titled


def status(game: WaterlooGame, rules: Rulebook) -> Status:
    lines = [f"Turn {game.turn}" + (f", {side_name(game.active)} moving." if game.active else ".")]
    ending = rules[sequence.Rules]
    if in_ghent := sequence.french_in_ghent(game, ending):
        lines.append(f"A corps of {titled(game.sides[0])} is in {titled(ending.location)}.")
    if not game.pieces:
        army = next(iter(game.armies), "french")
        lines.append(f"No pieces yet: nap add corps ID army={army} at=LOCATION cards=3 tactical=3")
    elif not (game.play or queries.combats_have_begun(game) or _is_waiting(game)):
        lines.append("To move: nap waterloo move PIECE... --to LOCATION")
    commanders = [(key, one.army, one.at, one.tactical) for key, one in game.commanders.items()]
    corps = [
        (key, one.army, one.at, _track(game, one), _cards(game, one), one.tactical, one.moves)
        for key, one in game.corps.items()
    ]
    columns = ("Corps", "Army", "At", "Cohesion", "Cards", "Tactical", "Moves")
    return Status(
        lines=lines,
        listings=[
            Listing("Commanders", ("Commander", "Army", "At", "Tactical"), commanders),
            Listing("Corps", columns, corps),
            still_to_come(game.pieces),
        ],
        due=_due(game),
        fields={
            "turn": game.turn,
            "active": game.active,
            "cohesion": {key: game.cohesion_of(one) for key, one in game.corps.items()},
            "combats_due": queries.combats_due(game),
            "french_in_ghent": in_ghent,
        },
    )


def _track(game: WaterlooGame, corps: Corps) -> str:
    if game.is_hidden(corps):
        return "hidden"
    now = str(game.cohesion_of(corps) or "")
    return f"{now} of {corps.track}" if corps.track else now


def _cards(game: WaterlooGame, corps: Corps) -> str:
    now = game.cohesion_of(corps)
    if now is None:
        possible = corps.cards, corps.reduced_cards
        return " or ".join(str(cards) for cards in possible if cards is not None)
    cards = game.cards_of(corps)
    return "" if cards is None else str(cards)


def _is_waiting(game: WaterlooGame) -> bool:
    """Whether this is the view of the side that is not moving."""
    return bool(game.active) and game.view_of not in (None, game.active)


def _due(game: WaterlooGame) -> list[Order]:
    fights = queries.combats_due(game)
    due = [
        order("waterloo.reinforce", key, place)
        for place in fights
        for key in movement.reinforcers(game, place)
        if game.view_of in (None, game.corps[key].side)
    ]
    for place in fights:
        if queries.known_attacker(game, place):
            due.append(order("waterloo.combat", place))
        else:
            due += [order("waterloo.combat", place, attacker=side) for side in game.sides]
    if (game.active and fights) or _is_waiting(game):
        return due
    return [*due, order("waterloo.pass" if game.active == game.sides[0] else "waterloo.end-turn")]
