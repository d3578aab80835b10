"""The commands at the prompt of `nap play` that look at the game, and change nothing."""

from collections.abc import Callable
from contextlib import suppress

from nap_cli.analysis.combat_odds import combat_odds
from nap_cli.analysis.what_if import what_if_typed
from nap_cli.cli.table.menu import Menu
from nap_cli.cli.table.narrator import Narrator
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.protocol import UMPIRE
from nap_cli.engine.play.typed_orders import read_order
from nap_cli.errors import Refusal, UsageError
from nap_cli.gamefile.led import base_and_position, standings
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.one_thing import status_of_one
from nap_cli.gamefile.places import map_report, route_report
from nap_cli.gamefile.side_view import seen_game
from nap_cli.gamefile.status import status_of
from nap_cli.render.basis import show_basis
from nap_cli.render.game import show_rule_and_others, show_rule_list, show_status
from nap_cli.render.order_sheet import show_sheet_notes
from nap_cli.render.orders_given import show_rulings
from nap_cli.render.page import ACCENT
from nap_cli.render.places import show_one, show_route
from nap_cli.render.play import show_combat_odds, show_rough_note
from nap_cli.render.standing import show_contest, show_standing, show_terms
from nap_cli.session import log
from nap_cli.session.play.orders import decision_report
from nap_cli.session.play.stand_ins import all_so_far

_HELP = {
    "ORDER": "Its number or its words, which may be cut short. Tab completes them. One that ends "
    "in … takes more steps, and you may type them all on one line.",
    "A; B": "Gives several orders in turn, as far as the first that is not legal.",
    "always": "always ORDER gives it whenever it is legal, until you type never ORDER.",
    "Enter": "Takes doctrine's answer, where one is marked *.",
    "2 A, 1 B": "Places several losses on one line.",
    "auto": "Leaves this decision to doctrine, with the rest of your choices in it.",
    "again": "Repeats your latest order that can be given now.",
    "back": "Drops the steps of a half-given order.",
    "orders": "Lists the orders again.",
    "odds": "odds ORDER gives the chances of an attack. odds PIECE ENEMY, or PIECE PLACE, gives "
    "them however far off it is.",
    "terms": "Gives the terms of victory, and the score.",
    "status": "Shows the pieces and the score. status NAME tells all about one thing.",
    "map": "Draws the map, or with a place's name, what is near it.",
    "route": "route FROM TO finds the way between two places or pieces.",
    "board": "Draws the board of a battle.",
    "advise": "Weighs the best few orders.",
    "why": "Shows the last rulings in full, with their rules.",
    "rules": "Gives the order of play, or with an id or some words, any other rule.",
    "stand-ins": "Names the invented numbers that a * after a ruling stands for.",
    "undo": "Takes back the last order, and the machine's answer. Its dice are kept. undo battle "
    "and undo turn go further.",
    "quit": "Stops here. All is saved, and nap play goes on from this decision.",
}
TAKE_WORDS = ("status", "map", "route", "odds", "rules")


class Queries:
    """Each is answered from what the viewer may know."""

    def __init__(self, narrator: Narrator, viewer: str | None) -> None:
        self.narrator, self.viewer = narrator, viewer
        self.session, self.page = narrator.session, narrator.page
        self.by_word: dict[str, Callable[[Position, str], object]] = {
            "help": self.help,
            "?": self.help,
            "orders": self.orders,
            "odds": self.odds,
            "terms": self.terms,
            "status": self.status,
            "map": self.map,
            "route": self.route,
            "board": self.board,
            "advise": self.advise,
            "why": self.why,
            "rules": self.rules,
            "stand-ins": self.stand_ins,
        }

    def help(self, position: Position, words: str) -> None:
        for word, text in _HELP.items():
            self.page.entry(word, text, ACCENT, key_width=11)

    def orders(self, position: Position, words: str = "", *, briefly: bool = False) -> None:
        """In the thick of a battle or of an order, the state of the game is left out."""
        assert position.decision
        report = decision_report(position, self.viewer or UMPIRE, chances=True)
        show_sheet_notes(self.page, report)
        is_busy = self.narrator.board.tables or position.state.play.pending
        if not (is_busy or position.state.play.draft):
            show_contest(self.page, report)
        if report.pop("repeats", False) and not self.narrator.has_hinted:
            report["repeats"] = self.narrator.has_hinted = True
        Menu.of_decision(position.decision, report).show(self.page, briefly=briefly)
        if not self.narrator.has_said_rough:
            self.narrator.has_said_rough = show_rough_note(self.page, report)

    def odds(self, position: Position, words: str) -> None:
        """Of a legal order's combat, or else of a what-if between the pieces that are named."""
        combat = None
        with suppress(Refusal, UsageError):
            assert position.decision
            attacks = [one for one in position.decision.options if one.odds]
            options = read_order(position, words)[1] if words else attacks * (len(attacks) == 1)
            combat = options[-1].odds() if options and options[-1].odds else None
        if combat is None:
            base = base_and_position(self.session.game(), whole=True)[0]
            if (what_if := what_if_typed(base, position.deciders_view, words)) is None:
                raise UsageError(
                    "Give odds an order that attacks, or a piece and then its enemy or a place."
                )
            self.page.line(what_if.sentence, hang=2)
            combat = what_if.state, what_if.order
        with suppress(KeyboardInterrupt):
            if (odds := combat_odds(position.rules, *combat)) is None:
                raise Refusal("That would bring no combat.")
            show_combat_odds(self.page, odds)

    def terms(self, position: Position, words: str) -> None:
        play, view, book = position.play, position.view(self.viewer or UMPIRE), position.rules.book
        show_terms(self.page, {"terms": list(play.terms(view, book))})
        show_standing(self.page, standings(play, view, book))

    def status(self, position: Position, name: str) -> None:
        seen, rules = self._seen(), position.rules.book
        if name:
            show_one(self.page, status_of_one(seen, rules, name))
        else:
            show_status(self.page, status_of(seen, rules) | {"due": [], "terms": []})

    def map(self, position: Position, place: str) -> None:
        from nap_cli.render.maps.terminal import show_map

        show_map(self.page, map_report(self._seen(), place or None))

    def route(self, position: Position, words: str) -> None:
        ends = words.split(" to ") if " to " in words else words.split()
        if len(ends) != 2:
            raise UsageError("Name both ends: route FROM to TO.")
        show_route(self.page, route_report(self._seen(), ends[0], ends[1]))

    def board(self, position: Position, words: str) -> None:
        if self.narrator.board.tables:
            self.narrator.board.show(self.page)
        else:
            self.status(position, "")

    def advise(self, position: Position, words: str) -> None:
        from nap_cli.analysis.advice import advice_for
        from nap_cli.render.advice import show_advice

        with suppress(KeyboardInterrupt):
            show_advice(self.page, advice_for(position, position.seat))

    def why(self, position: Position, words: str) -> None:
        for entry in log.log(self.session, 1):
            whole = log.past_entry(self.session, entry["n"], True, self.viewer)
            if "rulings" in whole:
                show_rulings(self.page, whole, in_full=True)

    def rules(self, position: Position, words: str) -> None:
        from nap_cli.reference.rule_text import described, look_up

        book = position.rules.book
        found = [
            described(rule, book) for rule in look_up(words.split() or [position.play.rule], book)
        ]
        (show_rule_list if found[1:] else show_rule_and_others)(self.page, found)

    def stand_ins(self, position: Position, words: str) -> None:
        if marks := all_so_far(self.session, self.viewer):
            show_basis(self.page, {"stand_ins": marks})
        else:
            self.page.line("No order has used a stand-in yet.")

    def _seen(self) -> Game:
        return seen_game(self.session.game(), self.viewer)
