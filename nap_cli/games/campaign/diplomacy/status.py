"""Each nation's political points, the graces, and what diplomacy has due."""

from nap_cli.engine.order import order
from nap_cli.engine.status import Listing, Status
from nap_cli.games.campaign.diplomacy.procedures.points import rolls_due
from nap_cli.games.campaign.rules.graces import PeaceRules, graces_in_force
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.political_points import has_points
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook


def status(game: Campaign, rules: Rulebook) -> Status:
    held = {
        key: one for key, one in game.nations.items() if has_points(game, key) or one.political_debt
    }
    rows = [
        (name_in(game.nations, k), n.political_points, n.political_debt or None)
        for k, n in held.items()
    ]
    months = rules[PeaceRules].grace_months
    graces = [
        (
            key,
            list(grace.victors),
            str(grace.since.plus(months)),
            "forfeited" if grace.forfeited else "",
        )
        for key in game.nations
        for grace in graces_in_force(game, key, months)
    ]
    lines = [
        f"{name_in(game.nations, k)} is out of the game."
        for k, n in game.nations.items()
        if n.eliminated
    ]
    due = rolls_due(game)
    if game.congress and game.congress.waiting:
        loser, victor = game.congress.loser, game.congress.waiting[0]
        names = name_in(game.nations, victor), name_in(game.nations, loser)
        lines.append("{} may annex, restore or pass at the congress on {}.".format(*names))
        due.append(order("diplomacy.congress", victor, "pass"))
    elif not (game.battles or game.sea_battles):
        due += [order(PeaceRules.RULE, key) for key, one in game.nations.items() if one.defeated]
    return Status(
        lines=lines,
        listings=[
            Listing("Political points", ("Nation", "Has", "Owes"), rows),
            Listing("Graces", ("Nation", "From", "To the end of", "State"), graces),
        ],
        due=() if game.game_over else due,
        fields={
            "political_points": {key: one.political_points for key, one in held.items()},
            "graces": {key: {"victors": victors, "until": end} for key, victors, end, _ in graces},
        },
    )
