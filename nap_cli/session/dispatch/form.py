"""The sheet that a dispatch leaves for its player to fill in."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from nap_cli.engine.game_map import GameMap
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.progress import Sheet, sheets_of
from nap_cli.engine.play.sheet_terms import ANSWER
from nap_cli.engine.play.sheets.answers import Failed, own_phase, sheets_answer
from nap_cli.engine.play.sheets.progress import lines_to_come
from nap_cli.text.matching import slug

_MOST_EXAMPLES = 12


def form_for(
    position: Position, seat: str, turn: str, examples: Mapping[str, Sequence[str]]
) -> list[str]:
    """Its lines. A new sheet replaces the old, so all that is left of that one is written in."""
    sheet = sheets_of(position.state).get(seat) or Sheet()
    lines = [
        f"## {position.side_name(seat)}, {turn}",
        "## To give an order, take away the # before it.",
    ]
    if _is_asked(position, seat):
        lines += _commented("Your answer", list(_listed_orders(position)))
    if left := lines_to_come(position, seat):
        whose = _prefixes([line.phase for line in left], position, seat)
        lines += ["", "## Still to be given, from your last sheet"]
        answer = sheets_answer(position) if position.seat == seat else None
        failed = sheet.lines[answer.line] if isinstance(answer, Failed) else None
        for line in left:
            order = whose.get(line.phase, "") + line.order
            lines.append(f"## This one has failed: {order}" if line is failed else order)
    for heading, orders in examples.items():
        lines += _commented(heading, orders)
    usual = [one for one in position.play.sheets.usual_standing if one not in sheet.always]
    lines += ["", "## Standing orders, and who decides where this sheet does not"]
    lines += [f"always {one}" for one in sheet.always] + [f"# always {one}" for one in usual]
    return [*lines, "else doctrine" if sheet.else_doctrine else "# else doctrine"]


def plain_examples(
    position: Position, seat: str, drawn: GameMap | None
) -> dict[str, Sequence[str]]:
    """For a game with no briefing of its own: the seat's orders now, or a march for each piece."""
    if position.seat == seat and not position.automatic and own_phase(position):
        return {"Orders": list(_listed_orders(position))}
    names, marches = {slug(seat), slug(position.side_name(seat))}, list[str]()
    for key, piece in drawn.counters.items() if drawn else ():
        assert drawn
        if slug(piece.side) in names and piece.strength and piece.at in drawn.places:
            is_sea = drawn.places[str(piece.at)].is_sea
            near = (at for at in drawn.borders.get(str(piece.at), ()) if at in drawn.places)
            marches += islice(
                (f"{key} to {at}" for at in near if drawn.places[at].is_sea == is_sea), 1
            )
    return {"Orders": marches[:_MOST_EXAMPLES]}


def _is_asked(position: Position, seat: str) -> bool:
    return position.seat == seat and not position.automatic and not own_phase(position)


def _listed_orders(position: Position) -> Iterator[str]:
    """Some whole orders of the decision, each by the first of its next steps."""
    options = list(position.first_step.options)
    hand_over = [one for one in options if one.text == position.play.sheets.hand_over]
    orders: dict[str, None] = {}
    for option in hand_over or options[:: -(-len(options) // _MOST_EXAMPLES)]:
        path = [option]
        while callable(step := path[-1].then):
            path.append(next((one for one in step().options if not one.is_step), step().options[0]))
        orders[" ".join(one.text for one in path)] = None
    return iter(orders)


def _prefixes(phases: Sequence[str], position: Position, seat: str) -> dict[str, str]:
    terms, view, book = position.play.sheets, position.view(seat), position.rules.book
    return {one: terms.prefix(view, book, seat, one) for one in phases if one != ANSWER}


def _commented(heading: str, orders: Sequence[str]) -> list[str]:
    return ["", f"## {heading}", *(f"# {order}" for order in orders)] if orders else []
