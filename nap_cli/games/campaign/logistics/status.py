"""The weather, the sieges, and the rolls that are due."""

from nap_cli.engine.status import Listing, Status
from nap_cli.games.campaign.logistics import due
from nap_cli.games.campaign.logistics.procedures import weather
from nap_cli.games.campaign.rules import forts
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import listed


def status(game: Campaign, rules: Rulebook) -> Status:
    regions = game.regions or {}
    besieged = {place: by for place in regions if (by := forts.besiegers(game, place))}
    sieges = [
        (
            place,
            regions[place].fortification,
            listed(dict.fromkeys(force.nation for force in forces)),
            forts.months_spent(game, place),
        )
        for place, forces in besieged.items()
    ]
    lines = [] if due.weather_due(game) else [weather.IN_WORDS[game.weather]]
    lines += [
        f"{name_in(game.nations, key)} has spent a spy network on its next roll."
        for key, nation in game.nations.items()
        if nation.spying
    ]
    rolls = [due.weather_due(game), *due.sieges_due(game), *due.attrition_due(game, rules)]
    return Status(
        lines=lines,
        listings=[Listing("Sieges", ("Region", "Level", "Besiegers", "Months"), sieges)],
        due=() if game.game_over or game.play else list(filter(None, rolls)),
        fields={"sieges": list(besieged)},
    )
