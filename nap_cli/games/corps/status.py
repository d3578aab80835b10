"""Where a game of 1806 stands."""

from collections.abc import Iterator

from nap_cli.engine.order import Order, Value, order
from nap_cli.engine.play.protocol import PUBLIC
from nap_cli.engine.status import Listing, Status
from nap_cli.games.common.arrivals import still_to_come
from nap_cli.games.corps.blocks import block_name
from nap_cli.games.corps.decks import cards_of
from nap_cli.games.corps.state import CorpsGame, Nation, Piece, standing
from nap_cli.records.dump import saved
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, listed, titled

_STAGES = {"events": "before the cards", "retreat": "at the retreat", "pursuit": "at the pursuit"}


def status(game: CorpsGame, rules: Rulebook) -> Status:
    fields = {
        "turn": game.turn,
        "fog_of_war": game.fog_of_war,
        "view_of": game.view_of,
        "victory_points": game.victory_points.get(game.sides[1], 0),
        "deploying": game.deploying,
        "contested": _contested(game),
        "combat": saved(game.combat),
    }
    return Status(
        _lines(game),
        [
            _corps(game),
            _others(game),
            _blocks(game),
            still_to_come(game.pieces),
            *_hands(game, rules),
        ],
        _due(game, rules),
        fields,
    )


def _contested(game: CorpsGame) -> list[str]:
    forces = {**game.corps, **game.blocks}
    return [area for area in game.places() if all(standing(forces, area, n) for n in game.sides)]


def _lines(game: CorpsGame) -> list[str]:
    turn = f"Turn {game.turn}"
    if game.view_of == PUBLIC:
        turn = f"Turn {game.turn}, as both sides see it"
    elif game.view_of:
        turn = f"Turn {game.turn}, as {titled(game.view_of)} sees it"
    elif game.fog_of_war:
        turn = f"Turn {game.turn}, with fog of war. This is the master game, and shows every secret"
    points = counted(game.victory_points.get(game.sides[1], 0), "victory point")
    lines = [turn, f"{titled(game.sides[1])} has {points}."]
    if prizes := {key: area.control for key, area in (game.areas or {}).items() if area.victory}:
        held = (f"{game.place(key)} ({titled(by or 'nobody')})" for key, by in prizes.items())
        lines.append(f"Victory areas: {', '.join(held)}")
    for nation in game.deploying:
        areas = [key for key, area in (game.areas or {}).items() if area.deployment == nation]
        where = f", in {listed(map(game.place, areas), 'or')}" if areas else ""
        lines.append(f"Still to deploy: {titled(nation)}{where}")
    for area in _contested(game):
        axes = sorted(game.retreat_axes.get(area, {}).items())
        ways = "".join(f"; {titled(nation)} retreats by {game.place(to)}" for nation, to in axes)
        lines.append(f"Contested: {game.place(area)}{ways}")
    if combat := game.combat:
        kind = "moving attack" if combat.moving else "attack"
        attack = f"{titled(combat.attacker)}'s {kind}"
        lines.append(f"{attack} at {game.place(combat.area)} stands {_STAGES[combat.stage]}.")
    lines += [f"{titled(nation)} has played its recovery cards." for nation in game.rested]
    hands = {nation: pile.hand for nation, pile in sorted(game.cards.items()) if pile.hand}
    return lines + [f"{titled(nation)}'s hand: {' '.join(hand)}" for nation, hand in hands.items()]


def _state(piece: Piece) -> str:
    return "to come" if piece.arrives else "spent" if piece.spent else "ready"


def _corps(game: CorpsGame) -> Listing:
    rows = []
    for key, c in game.corps.items():
        is_known = game.view_of in (None, c.nation)
        figures = (c.infantry, c.cavalry, c.fatigue) if is_known else (None, None, None)
        rows.append((key, c.nation, c.at, *figures, _state(c)))
    columns = ("Corps", "Nation", "At", "Infantry", "Cavalry", "Fatigue", "State")
    return Listing("Corps", columns, rows)


def _others(game: CorpsGame) -> Listing:
    pieces = {**game.commanders, **game.vedettes}
    rows = [(key, piece.nation, piece.at, _state(piece)) for key, piece in pieces.items()]
    title = "Commanders and vedettes" if game.vedettes else "Commanders"
    return Listing(title, ("Piece", "Nation", "At", "State"), rows)


def _hands(game: CorpsGame, rules: Rulebook) -> Iterator[Listing]:
    for nation, pile in sorted(game.cards.items()):
        deck = cards_of(nation, rules) if pile.hand else {}
        rows = [
            (key, card.combat, card.move, card.recovery, card.event)
            for key in pile.hand
            if (card := deck.get(key))
        ]
        columns = "Card", "Losses/fatigue", "Move", "Recovery", "Event"
        yield Listing(f"{titled(nation)}'s cards", columns, rows)


def _blocks(game: CorpsGame) -> Listing:
    rows = [(block_name(key), block.at, _state(block)) for key, block in game.blocks.items()]
    return Listing(
        "Blocks" if game.view_of == PUBLIC else "Enemy blocks", ("Block", "At", "State"), rows
    )


def _due(game: CorpsGame, rules: Rulebook) -> list[Order]:
    sides = [nation for nation in game.sides if game.view_of in (None, nation)]
    if not sides:
        return []
    if game.deploying:
        due = [_setup(game, nation, rules) for nation in sides if nation in game.deploying]
    elif game.combat:
        due = [order("corps.combat", game.combat.area)]
    elif game.rested:
        due = [] if game.view_of in game.rested else [order("corps.recovery")]
    else:
        due = [one for nation in sides for one in _actions(game, nation)]
        due.append(order("corps.recovery"))
    if game.view_of:
        return [one._replace(flags={**one.flags, "as": game.view_of}) for one in due]
    return due


def _setup(game: CorpsGame, nation: Nation, rules: Rulebook) -> Order:
    from nap_cli.games.corps.procedures import setup

    example = setup.example(game, nation, rules[setup.Rules])
    flags: dict[str, Value] = {"place": example.place, "vedettes": ",".join(example.vedettes)}
    return Order("corps.setup", (nation,), {key: value for key, value in flags.items() if value})


def _actions(game: CorpsGame, nation: Nation) -> list[Order]:
    """An attack wherever it can make one, and one move to copy."""
    ready = {k: c.at for k, c in game.corps.items() if c.nation == nation and c.at and not c.spent}
    fronts = [area for area in _contested(game) if area in ready.values()]
    attacks = [order("corps.combat", area, attacker=nation) for area in fronts]
    connections, enemies = game.connections, {**game.corps, **game.blocks}
    for key, area in ready.items():
        ways = [
            to
            for to in connections.get(area, ())
            if not standing(enemies, to, game.enemy_of(nation))
        ]
        if ways and area not in fronts:
            return [*attacks, order("corps.move", key, to=ways[0])]
    return attacks
