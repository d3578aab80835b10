"""Whose impulse it is, and what each nation holds."""

from nap_cli.engine.status import Listing, Status
from nap_cli.games.impulse.order import in_order, name, scheduled
from nap_cli.games.impulse.procedures.ending import Standing
from nap_cli.games.impulse.state import Power, Track
from nap_cli.rulebook.rulebook import Rulebook


def status(game: Track, rules: Rulebook) -> Status:
    now, order = Standing.of(game, rules), in_order(game, rules)
    lines = [f"Turn {game.turn} ({game.year}), round {game.round}: {_whose(game, now)}"]
    if now.may_preempt:
        lines.append(f"{name(game, now.may_preempt)} may preempt")
    if game.preempted_by:
        waiting = name(game, scheduled(game, rules))
        lines.append(f"{name(game, game.preempted_by)} has preempted {waiting}")
    if game.top_discard:
        lines.append(f"Top discard: {game.top_discard}")
    rows = [
        (name(game, nation), power.cards, power.resources, _reserve(power), _player(game, power))
        for nation in order
        for power in [game.powers[nation]]
    ]
    due = [f"nap impulse {words}" for words in _due(game, now)]
    if now.turn_over:
        lines.append(f"Deal the next hands with new-turn --deal {order[0]}=N,...")
    elif any(command.endswith(" event") for command in due):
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


def _whose(game: Track, now: Standing) -> str:
    if now.active is None:
        return "attrition"
    own = name(game, now.active)
    return f"{own} is in its impulse, with {now.cp} CP" if game.impulse else f"{own} is next"


def _due(game: Track, now: Standing) -> list[str]:
    if (nation := now.active) is None:
        return ["new-turn"]
    power, impulse = game.powers[nation], game.impulse
    has_card_play = bool(power.cards) and not (impulse and impulse.card)
    due = {
        f"preempt {now.may_preempt}": now.may_preempt,
        f"proxy {nation}": has_card_play and power.is_neutral_proxy,
        f"play {nation} event": has_card_play and not power.is_neutral_proxy,
        f"pass {nation}": not has_card_play or (impulse and impulse.plus),
    }
    return [words for words, is_due in due.items() if is_due]


def _reserve(power: Power) -> str:
    return "barred" if power.is_neutral_proxy else "used" if power.reserve_used else "ready"


def _player(game: Track, power: Power) -> str:
    return f"pact with {name(game, power.pact)}" if power.pact else "neutral" * power.proxy
