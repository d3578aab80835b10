"""The rosters, the phase and what is due."""

from nap_cli.engine.order import Order, order
from nap_cli.engine.procedure import Unknown
from nap_cli.engine.status import Listing, Status
from nap_cli.games.battalion import positions
from nap_cli.games.battalion.procedures import army_morale
from nap_cli.games.battalion.procedures.command import command_of
from nap_cli.games.battalion.procedures.units import bases_of
from nap_cli.games.battalion.state import BattalionGame, RosterEntry
from nap_cli.games.common.scale import Scale
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook


def status(game: BattalionGame, rules: Rulebook) -> Status:
    units = {entry.key: _fields(game, entry, rules) for entry in game.roster()}
    listings = []
    for side in game.armies:
        lost = army_morale.army_losses(game, side)
        rows = [
            (
                entry.key,
                entry.unit.is_.plain(),
                _disruption_text(entry, rules),
                _state(entry, fields),
            )
            for entry, fields in zip(game.roster(), units.values(), strict=True)
            if entry.army == side
        ]
        title = f"{lost['name']}: {lost['broken']} of {lost['units']} units broken"
        listings.append(Listing(title, ("Unit", "Is", "Disr.", "State"), rows))
    now = game.sequence
    return Status(
        lines=[_headline(game)],
        listings=listings,
        due=[] if game.is_over or len(game.armies) < 2 else _due(game, units),
        fields={
            "battalion": {
                "turn": now and now.turn,
                "side": now and now.side,
                "phase": now and now.phase,
                "over": game.is_over,
                "units": units,
            }
        },
    )


def _headline(game: BattalionGame) -> str:
    now = game.sequence
    if broken := [side for side, army in game.armies.items() if army.broken]:
        return f"The game is over: {name_in(game.armies, broken[0])} has broken."
    if now is None:
        return "No turn has begun."
    if now.over:
        return f"The game is over after turn {now.turn}."
    return f"Turn {now.turn}, {name_in(game.armies, now.side)}: {now.phase} phase"


def _fields(game: BattalionGame, entry: RosterEntry, rules: Rulebook) -> dict[str, object]:
    """What nap cannot measure is None."""
    unit = entry.unit
    fields: dict[str, object] = {
        "army": entry.army,
        "brigade": entry.brigade,
        "disruption": unit.disruption,
        "broken": unit.broken,
        **dict.fromkeys(("command", "near", "contact")),
    }
    if unit.on_table and positions.is_placed(entry):
        officer = command_of(game, entry, rules)
        fields["command"] = None if isinstance(officer, Unknown) else officer
        if enemy := positions.nearest_enemy(game, entry, rules):
            gap = positions.gap(entry, enemy, rules)
            fields |= {"near": gap <= rules[Scale].near, "contact": not gap}
    return fields


def _disruption_text(entry: RosterEntry, rules: Rulebook) -> str | None:
    unit = entry.unit
    return None if unit.is_.arm == "artillery" else f"{unit.disruption}/{bases_of(unit, rules)}"


def _state(entry: RosterEntry, fields: dict[str, object]) -> str:
    unit = entry.unit
    if not unit.on_table:
        return "broken" if unit.broken else f"arrives in turn {unit.arrives}"
    marks = {
        unit.formation_now.replace("-", " "): True,
        "smoke": unit.smoke,
        f"charging {unit.charging}": unit.charging,
        "out of command": fields["command"] == "none",
        "in contact" if fields["contact"] else "near": fields["near"],
    }
    return ", ".join(mark for mark, holds in marks.items() if holds)


def _due(game: BattalionGame, units: dict[str, dict[str, object]]) -> list[Order]:
    now, due = game.sequence, list[Order]()
    for entry in game.roster():
        unit = entry.unit
        if now is None or not unit.on_table:
            continue
        if now.phase == "combat":
            chargers = (c.key for c in game.chargers_of(entry) if c.key not in now.attacked)
            due += (order("battalion.combat", key, entry.key) for key in chargers)
        may_try = entry.key not in now.recovered and units[entry.key]["command"] != "none"
        if (now.phase, now.side) == ("activation", entry.army) and unit.disruption and may_try:
            due.append(order("battalion.recover", entry.key))
    return [*due, order("battalion.phase")]
