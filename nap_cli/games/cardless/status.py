"""Where a cardless game stands."""

from nap_cli.engine.order import Order, order
from nap_cli.engine.status import Listing, Status
from nap_cli.games.cardless.movement import command_for
from nap_cli.games.cardless.state import CardlessGame, Unit
from nap_cli.games.cardless.units import counts_of, described
from nap_cli.games.common.arrivals import still_to_come
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted

_DEEDS = "To do more than pass, see nap cardless act --help"


def status(game: CardlessGame, rules: Rulebook) -> Status:
    campaigning = game.phase not in ("auction", "winter")
    line = f"Year {game.year}, {game.phase}"
    if campaigning:
        line = f"{line}: {name_in(game.powers, game.acting)} acts next"
        if game.passes:
            line = f"{line}, after {counted(game.passes, 'pass', 'passes')}"
    powers = [
        (name_in(game.powers, key), power.sols, power.politics, _units(power.barracks))
        for key in game.order
        for power in [game.powers[key]]
    ]
    armies = [
        (key, army.power, army.at, army.commander, _units(army.units), _state(army.spent))
        for key, army in game.armies.items()
    ]
    fleets = [(key, fleet.power, fleet.at, _state(fleet.spent)) for key, fleet in game.navy.items()]
    battles = [(place, battle.attacker, battle.defender) for place, battle in game.declared.items()]
    return Status(
        lines=[line, _DEEDS] if campaigning and not (game.declared or game.play) else [line],
        listings=[
            Listing("Turn track", ("Power", "Sols", "Politics", "Barracks"), powers),
            Listing("Armies", ("Army", "Power", "At", "Commander", "Units", "State"), armies),
            Listing("Fleets", ("Fleet", "Power", "At", "State"), fleets),
            Listing("Battles declared", ("Province", "Attacker", "Defender"), battles),
            still_to_come(game.pieces),
        ],
        due=due(game),
        fields={
            "year": game.year,
            "phase": game.phase,
            "turn_track": game.order,
            "to_act": game.acting if campaigning else None,
            "declared": game.declared,
        },
    )


def due(game: CardlessGame) -> list[Order]:
    """What must be done next. In a campaign that is any action, and a pass stands for them."""
    if game.declared:
        return [order(f"cardless.{command_for(game, place)}", place) for place in game.declared]
    if game.phase == "auction":
        return [order("cardless.auction")]
    if game.phase == "winter":
        return [order("cardless.upkeep", one) for one in game.order if one not in game.upkeep_paid]
    return [order("cardless.act", game.acting, "pass")]


def _units(units: tuple[Unit, ...] | None) -> str | None:
    return None if units is None else described(counts_of(units))


def _state(spent: bool) -> str:
    return "spent" if spent else "ready"
