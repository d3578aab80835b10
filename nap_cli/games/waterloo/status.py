"""Where an 1815 game stands."""

from shlex import quote

from nap_cli.engine.status import Listing, Status
from nap_cli.games.waterloo import queries
from nap_cli.games.waterloo.procedures import sequence
from nap_cli.games.waterloo.state import SIDE_NAMES, Corps, WaterlooGame, side_of
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import titled


def status(game: WaterlooGame, rules: Rulebook) -> Status:
    lines = [f"Turn {game.turn}" + (f", {SIDE_NAMES[game.active]} moving." if game.active else ".")]
    ending = rules[sequence.Rules]
    if in_ghent := sequence.french_in_ghent(game, ending):
        lines.append(f"A French corps is in {titled(ending.location)}.")
    if not game.pieces:
        lines.append("No pieces yet: nap add corps ID army=french at=LOCATION cards=3 tactical=3")
    elif not queries.combats_have_begun(game) and not _is_waiting(game):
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
        ],
        due=[f"nap waterloo {command}" for command in _due(game)],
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
    cards = corps.reduced_cards if now <= corps.halfway else corps.cards
    return "" if cards is None else str(cards)


def _is_waiting(game: WaterlooGame) -> bool:
    """Whether this is the view of the side that is not moving."""
    return bool(game.active) and game.view_of not in (None, game.active)


def _due(game: WaterlooGame) -> list[str]:
    fights, ways, engaged = queries.combats_due(game), game.ways(), queries.contested(game)
    helpers = [
        f"reinforce {quote(key)} {quote(place)}"
        for place in fights
        for key, corps in game.corps.items()
        if corps.at in ways.get(place, ()) and corps.at not in engaged
        if not corps.tried_reinforcing and game.view_of in (None, side_of(corps.army))
    ]
    either = [f" --attacker {side}" for side in SIDE_NAMES]
    due = helpers + [
        f"combat {quote(place)}{flag}"
        for place in fights
        for flag in ([""] if queries.known_attacker(game, place) else either)
    ]
    if (game.active and fights) or _is_waiting(game):
        return due
    return [*due, "pass" if game.active == "france" else "end-turn"]
