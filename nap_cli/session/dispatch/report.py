"""The report of `nap dispatch`. All of it comes from the seat's own view."""

from nap_cli.engine.play.position import Position
from nap_cli.engine.play.protocol import PUBLIC, UMPIRE
from nap_cli.engine.play.sheet_terms import Briefing
from nap_cli.engine.play.sheets.answers import own_phase
from nap_cli.engine.play.sheets.progress import due_turn, turn_name
from nap_cli.errors import Refusal, UsageError
from nap_cli.gamefile.change_words import turn_of, words_of_ruleset
from nap_cli.gamefile.led import base_and_position
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.places import map_if_any, map_report
from nap_cli.gamefile.side_view import owner_of, seen_game, viewer_of
from nap_cli.gamefile.status import status_of
from nap_cli.records.dump import Json
from nap_cli.session.dispatch.form import form_for, plain_examples
from nap_cli.session.dispatch.news import news_for
from nap_cli.session.log import notices
from nap_cli.session.play.orders import decision_report
from nap_cli.session.session import Session
from nap_cli.text.english import quoted


def dispatch_for(session: Session, typed: str) -> Json:
    """It changes nothing and rolls nothing."""
    game = session.game()
    base, position = base_and_position(game, whole=True)
    if (seat := viewer_of(game, typed)) in (UMPIRE, PUBLIC):
        raise UsageError(f"A dispatch is for a seat, and {quoted(typed)} has none.")
    if owner_of(game):
        raise Refusal("This file is only a view. Write the dispatch from the game itself.")
    position, seen = position.settled_without_dice(), seen_game(game, seat)
    status = status_of(seen, seen.rules)
    news = news_for(session, seat, words_of_ruleset(base), turn_of(game))
    marks = [*news.stand_ins, *status["stand_ins"]]
    view, book, play = position.view(seat), position.rules.book, position.play
    return {
        "title": game.header.title or "Untitled game",
        "seat": seat,
        "name": position.side_name(seat),
        "turn": turn_of(game),
        "notices": notices(session, seat),
        "news": news.turns,
        "map": news.on_map | {"map": map_report(seen)} if map_if_any(seen) else None,
        "standing": status["standing"],
        "nations_standing": status.get("nations_standing", []),
        "terms": list(play.terms(view, book)),
        "verdict": status.get("verdict"),
        "sheets_in": status.get("sheets_in"),
        "stand_ins": list(dict.fromkeys(mark["label"] for mark in marks)),
        **_own_position(position, seat, seen, status, news.unfinished),
    }


def _own_position(
    position: Position, seat: str, seen: Game, status: Json, about: str | None
) -> Json:
    """The seat's forces and money, what it must decide, and the sheet to fill in."""
    view, due = position.view(seat), due_turn(position, seat)
    later = due > position.play.turn(view)
    own = position.play.sheets.briefing(view, position.rules.book, seat, later=later)
    tables = [one.as_json() for one in own.listings if one.rows] if own else status["tables"]
    own = own or Briefing(status["lines"], (), {})
    told: Json = {"lines": list(own.lines), "tables": tables}
    if position.result:
        return told | {"decision": None, "sheet_notes": [], "form": None}
    report = decision_report(position, seat)
    is_waited_for = position.seat == seat and not position.automatic
    is_question = is_waited_for and not own_phase(position)
    prompt = f"{about}. {report['prompt']}" if about else report["prompt"]
    decision = {"prompt": prompt, "answers": report["orders"] if is_question else []}
    examples = own.examples or plain_examples(position, seat, map_if_any(seen))
    turn = turn_name(position, due)
    return told | {
        "decision": decision if is_waited_for else None,
        "sheet_notes": report.get("sheet", {}).get("notes", []),
        "form": {"turn": turn, "lines": form_for(position, seat, turn, examples)},
    }
