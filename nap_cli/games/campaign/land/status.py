"""Where the battles under way stand."""

from nap_cli.engine.order import order
from nap_cli.engine.status import Listing, Status
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook


def status(game: Campaign, rules: Rulebook) -> Status:
    keys = [key for key, battle in game.battles.items() if battle.fight]
    if not keys:
        return Status(fields={"land_battles": {}})

    from nap_cli.games.campaign.land.battle.display import condition, drawn, waiting_for
    from nap_cli.games.campaign.land.battle.saved_state import taken_up
    from nap_cli.games.campaign.land.boards import board_for

    lines, listings, fields = [], list[Listing](), {}
    for key in keys:
        fight = taken_up(game, key, rules)
        lines.append(f"Battle in {name_in(game.regions, key)}. {waiting_for(fight)}")
        lines += [f"{condition(army)}." for army in fight.armies]
        if not fight.secret:
            listings += drawn(board_for(fight, rules), *fight.armies)
        fields[key] = {name: getattr(fight, name) for name in ("board", "round", "phase", "turn")}
    due = [order("land.battle", key) for key in keys]
    return Status(lines, listings, due, {"land_battles": fields})
