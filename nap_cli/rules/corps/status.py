"""Where a game of 1806 stands."""

from nap_cli.engine.listing import Listing, Status
from nap_cli.engine.rulebook import Rulebook
from nap_cli.game.corps import CorpsGame


def status(game: CorpsGame, rules: Rulebook) -> Status:
    rows = [
        (key, c.nation, c.at, c.infantry, c.cavalry, c.fatigue, "spent" if c.spent else "ready")
        for key, c in game.corps.items()
    ]
    columns = ("Corps", "Nation", "At", "Infantry", "Cavalry", "Fatigue", "State")
    return Status(
        [f"Turn {game.turn}"], [Listing("Corps", columns, rows)], fields={"turn": game.turn}
    )
