"""What is still to be done in this turn."""

from nap_cli.engine.order import Order, order
from nap_cli.games.campaign.economy.rounds import round_is_pending
from nap_cli.games.campaign.rules.calendar import events_due
from nap_cli.games.campaign.rules.meeting import sides
from nap_cli.games.campaign.state.battles import ROLES, Battle
from nap_cli.games.campaign.state.diplomacy import DIPLOMACY, are_friends, wars_of
from nap_cli.games.campaign.state.game import MAJOR_NATIONS, Campaign
from nap_cli.games.campaign.state.geography import capitals_of
from nap_cli.games.campaign.state.occupation import battles_pending, captor, invaders, occupier
from nap_cli.rulebook.rulebook import Rulebook


def unfinished(game: Campaign, rules: Rulebook) -> list[str]:
    """Why the turn cannot end yet."""
    reasons = [
        f"A battle is pending: {_battle_orders(game, key)[-1]}" for key in battles_pending(game)
    ]
    reasons += [
        f"A sea battle is pending: {order('naval.battle', key)}" for key in game.sea_battles
    ]
    if game.congress:
        reasons.append("A congress is pending: nap diplomacy congress")
    if round_is_pending(game, rules):
        reasons.append(f"The production round of {game.date} is pending: nap economy round")
    return reasons


def orders_due(game: Campaign, rules: Rulebook) -> list[Order]:
    if game.game_over:
        return []
    begun = [key for key, battle in game.battles.items() if battle.size]
    due = [one for key in begun or battles_pending(game) for one in _battle_orders(game, key)]
    if begun:
        return due
    for key, nation in game.nations.items():
        if (
            nation.defeated
            and not game.lists(DIPLOMACY)
            and not (game.battles or game.sea_battles)
            and (wars := wars_of(game, key))
        ):
            victors = [captor(game, key, capital) for capital in capitals_of(game, key)]
            due.append(order("campaign.peace", key, *([w for w in wars if w in victors] or wars)))
    if events_due(game):
        due.append(order("campaign.schedule"))
    if not game.lists(DIPLOMACY):  # where land changes hands only at a peace
        due += [order("campaign.control", *taken) for taken in conquests(game).items()]
    due += [
        order("campaign.activations", key)
        for key in players(game)
        if game.nations[key].activations is None
    ]
    if round_is_pending(game, rules):
        due.append(order("economy.round"))
    return due if unfinished(game, rules) else [*due, order("campaign.turn")]


def players(game: Campaign) -> list[str]:
    """The nations that have a player, in the order that they act."""
    ordered = dict.fromkeys([*MAJOR_NATIONS, *game.nations])
    return [key for key in ordered if key in game.nations and game.nations[key].controlled]


def conquests(game: Campaign) -> dict[str, str]:
    """Regions whose owner's enemy stands there unopposed, and who should have each."""
    regions, taken = game.regions or {}, {}
    for key in dict.fromkeys(force.at for force in game.forces.values() if force.at in regions):
        region = regions[str(key)]
        if region.owner and (nation := occupier(game, region.owner, str(key))):
            home = region.home or nation
            freed = are_friends(game, nation, home) and not invaders(game, home, str(key))
            taken[str(key)] = home if freed and home != region.owner else nation
    return taken


def _battle_orders(game: Campaign, key: str) -> list[Order]:
    battle = game.battles.get(key)
    if battle and not battle.fight and _have_parted(game, battle):
        return [order("remove", "battle", key)]
    if battle and battle.size:
        if battle.fight or all(game.forces[force].units is not None for force in battle.forces):
            return [order("land.battle", key)]
        # Units that are kept on the players' board are fought there.
        return [order("campaign.result", key, winner=role) for role in ROLES]
    _, attackers, defenders = sides(game, key)
    may_slip = [] if battle else defenders
    slips = [order("campaign.avoid-battle", force, attackers[0]) for force in may_slip]
    return [*slips, order("campaign.engage", key)]


def _have_parted(game: Campaign, battle: Battle) -> bool:
    """Only a correction by hand leaves the leaders of a battle in different regions."""
    return len({game.forces[key].at for key in (battle.attacker, battle.defender)} - {None}) > 1
