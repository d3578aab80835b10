"""Whose impulse it is, and what each nation holds."""

from nap_cli.engine.order import Order, order
from nap_cli.engine.status import Listing, Status
from nap_cli.games.impulse.procedures.end_impulse import TrackStatus
from nap_cli.games.impulse.state import ImpulseGame, Power
from nap_cli.games.impulse.turn_order import in_order, name, scheduled
from nap_cli.rulebook.rulebook import Rulebook


def status(game: ImpulseGame, rules: Rulebook) -> Status:
    now, nations = TrackStatus.of(game, rules), in_order(game, rules)
    lines = [f"Turn {game.turn} ({game.year}), round {game.round}: {_whose_impulse(game, now)}"]
    if now.may_preempt:
        lines.append(f"{name(game, now.may_preempt)} may preempt")
    if game.preempted_by:
        waiting = name(game, scheduled(game, rules))
        lines.append(f"{name(game, game.preempted_by)} has preempted {waiting}")
    if game.top_discard:
        lines.append(f"Top discard: {game.top_discard}")
    rows = [
        (name(game, nation), power.cards, power.resources, _reserve(power), _player(game, power))
        for nation in nations
        for power in [game.powers[nation]]
    ]
    due = _due(game, now)
    if now.turn_over:
        lines.append(f"Deal the next hands with new-turn --deal {nations[0]}=N,...")
    elif any(one.procedure == "impulse.play" for one in due):
        lines.append("To play a card for its command points, put --cp N in place of event")
    if now.cp:
        lines.append(f"Spend CP with nap impulse spend {now.active} --on USE,...")
    return Status(
        lines=lines,
        listings=[Listing("Hands", ("Nation", "Cards", "Resources", "Reserve", "Proxy"), rows)],
        due=due,
        fields={
            "year": game.year,
            "turn": game.turn,
            "round": game.round,
            "phase": game.phase,
            "active": now.active,
            "cp": now.cp,
            "may_preempt": now.may_preempt,
            "hands": game.hands,
            "top_discard": game.top_discard,
        },
    )


def _whose_impulse(game: ImpulseGame, now: TrackStatus) -> str:
    if now.active is None:
        return "attrition"
    who = name(game, now.active)
    return f"{who} is in its impulse, with {now.cp} CP" if game.impulse else f"{who} is next"


def _due(game: ImpulseGame, now: TrackStatus) -> list[Order]:
    if (nation := now.active) is None:
        return [order("impulse.new-turn")]
    power, impulse = game.powers[nation], game.impulse
    has_card_play = bool(power.cards) and not (impulse and impulse.card)
    due = [order("impulse.preempt", now.may_preempt)] if now.may_preempt else []
    if has_card_play and power.is_neutral_proxy:
        due.append(order("impulse.proxy", nation))
    elif has_card_play:
        due.append(order("impulse.play", nation, "event"))
    if not has_card_play or (impulse and impulse.plus):
        due.append(order("impulse.pass", nation))
    return due


def _reserve(power: Power) -> str:
    return "barred" if power.is_neutral_proxy else "used" if power.reserve_used else "ready"


def _player(game: ImpulseGame, power: Power) -> str:
    if power.pact:
        return f"pact with {name(game, power.pact)}"
    return "neutral" if power.proxy else ""
