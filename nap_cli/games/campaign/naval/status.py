"""Where the fleets stand."""

from collections.abc import Mapping
from itertools import combinations

from nap_cli.engine.order import order
from nap_cli.engine.status import Listing, Status
from nap_cli.games.campaign.naval import ports
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.diplomacy import are_enemies
from nap_cli.games.campaign.state.fleets import Fleet
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.rulebook.rulebook import Rulebook


def status(game: Campaign, rules: Rulebook) -> Status:
    fleets = [
        (key, fleet.nation, fleet.at, fleet.squadrons, fleet.admirals or None, _move(fleet))
        for key, fleet in (game.fleets or {}).items()
    ]
    prizes = [(prize.nation, prize.at, prize.squadrons, prize.turns) for prize in game.prizes]
    battles = [
        (sea, battle.attacker, battle.defender, battle.convoy, _round(battle.fight))
        for sea, battle in game.sea_battles.items()
    ]
    contested = _contested(game)
    due = [order("naval.sortie", port) for port in ports.ports_to_clear(game)]
    due += [order("naval.battle", sea) for sea in game.sea_battles]
    return Status(
        lines=[
            f"Enemy fleets share {sea_map.name_of(game, sea)}, and may fight if the players wish."
            for sea in contested
        ],
        listings=[
            Listing("Fleets", ("Fleet", "Nation", "At", "Squadrons", "Admirals", "Moves"), fleets),
            Listing("Prizes refitting", ("Nation", "Port", "Squadrons", "Turns left"), prizes),
            Listing("Sea battles", ("Sea", "Attacker", "Defender", "Convoy", "Round"), battles),
        ],
        due=() if game.game_over else due,
        fields={"sea_battles": list(game.sea_battles), "contested_seas": contested},
    )


def _move(fleet: Fleet) -> str:
    return "ended" if fleet.halted else f"{fleet.sailed} made" if fleet.sailed else ""


def _round(fight: Mapping[str, object] | None) -> object:
    return None if fight is None else fight.get("round", 1)


def _contested(game: Campaign) -> list[str]:
    """The seas that hold enemies, but no battle."""
    afloat = [fleet for fleet in (game.fleets or {}).values() if fleet.squadrons != 0]
    shared = (
        one.at
        for one, other in combinations(afloat, 2)
        if one.at and one.at == other.at and are_enemies(game, one.nation, other.nation)
    )
    return [
        sea
        for sea in dict.fromkeys(shared)
        if not sea_map.is_port(game, sea) and sea not in game.sea_battles
    ]
