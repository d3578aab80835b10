"""Where a campaign stands."""

from nap_cli.engine.listing import Listing, Status
from nap_cli.engine.rulebook import Rulebook
from nap_cli.game.campaign.diplomacy import wars_of
from nap_cli.game.campaign.state import Campaign
from nap_cli.game.entries import name_in


def status(game: Campaign, rules: Rulebook) -> Status:
    nations = [
        (name_in(game.nations, key), nation.side, nation.treasury, wars_of(game, key))
        for key, nation in game.nations.items()
    ]
    forces = [
        (key, force.nation, force.at, force.commander and force.commander.name, force.size)
        for key, force in game.forces.items()
    ]
    battles = [(key, battle.attacker, battle.defender) for key, battle in game.battles.items()]
    return Status(
        lines=[f"{game.date or 'No date'}, {game.weather.replace('-', ' ')} weather"],
        listings=[
            Listing("Nations", ("Nation", "Side", "Treasury", "At war with"), nations),
            Listing("Forces", ("Force", "Nation", "At", "Commander", "Units"), forces),
            Listing("Battles pending", ("Region", "Attacker", "Defender"), battles),
        ],
        fields={
            "date": game.date,
            "treasuries": {key: nation.treasury for key, nation in game.nations.items()},
        },
    )
