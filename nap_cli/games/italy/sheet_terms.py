"""Order sheets in 1796: a side moves and attacks, and later rallies."""

from collections.abc import Sequence

from nap_cli.engine.play.progress import progress
from nap_cli.engine.play.sheet_terms import MOVES, Phase, Placed, SheetTerms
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
