"""Order sheets in 1796: a side moves and attacks, and later rallies."""

from collections.abc import Sequence

from nap_cli.engine.play.progress import progress
from nap_cli.engine.play.sheet_terms import MOVES, OrderTime, Phase, Placed, SheetTerms
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.italy import queries
from nap_cli.games.italy.state import ItalyGame
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.matching import words_of

RALLY = "rally"


class ItalySheets(SheetTerms[ItalyGame]):
    verbs = (
        "all at from to via and with on the units by forced march attack combat pass end turn "
        "rally give up initiative"
    )
    answers = "fight guns pursue pursuit halt retreat bombard hit led"
    usual_standing = ("fight", "pursue", "rally all")
    order_times = (
        OrderTime(
            "fight guns",
            "A defender marches to the guns or orders fight. An attacker orders attack AREA",
        ),
        OrderTime(
            "attack attacks battle combat bombard",
            "A side attacks where its units have met the enemy, after its moves: attack AREA",
        ),
        OrderTime(
            "pursue pursuit halt", "The winner of a combat may pursue once the loser has retreated"
        ),
        OrderTime(
            "retreat withdraw hit led", "Hits and retreats come in a combat, and nap will ask then"
        ),
        OrderTime(
            "rally initiative",
            "Units rally, and the initiative may be given up, after both sides have moved",
        ),
        OrderTime(
            "end pass done next finish",
            "A side orders pass once it has fought every combat, and the turn ends after the rally",
        ),
        OrderTime("move march to", "A side moves before its first attack: PIECE to AREA"),
    )

    def phase_now(self, view: ItalyGame, rules: Rulebook) -> str:
        if pursuits := queries.pursuits_open(view):
            return f"The pursuit from {name_in(view.areas, pursuits[0])} is to be settled"
        if area := progress(view).attack:
            return f"{name_in(view.areas, area)} is attacked"
        return f"It is the {view.phase} phase"

    def own_phase(self, state: ItalyGame, rules: Rulebook) -> Phase | None:
        if state.phase == RALLY:
            return Phase(RALLY)
        return None if progress(state).attack or queries.pursuits_open(state) else Phase(MOVES)

    def has_moved(self, view: ItalyGame, rules: Rulebook, seat: str) -> bool:
        is_second_half = view.phase != "command" and view.moving_side != view.initiative
        return view.phase == RALLY or (is_second_half and seat == view.initiative)

    def phases_ahead(
        self, view: ItalyGame, rules: Rulebook, seat: str, *, later: bool
    ) -> Sequence[str]:
        return [*super().phases_ahead(view, rules, seat, later=later), RALLY]

    def placed(self, view: ItalyGame, rules: Rulebook, seat: str, text: str) -> Placed:
        if words_of(text)[0] in (RALLY, "give", "end"):
            return Placed(text, RALLY)
        return super().placed(view, rules, seat, text)
