"""Order sheets in 1815: a side's turn is one phase of moves and attacks."""

from nap_cli.engine.play.progress import progress
from nap_cli.engine.play.sheet_terms import MOVES, Phase, SheetTerms
from nap_cli.games.waterloo.state import WaterlooGame
from nap_cli.rulebook.rulebook import Rulebook


class WaterlooSheets(SheetTerms[WaterlooGame]):
    verbs = "all at from to via and with on the attack combat pass end turn"
    answers = "fight reinforce reinforces retreat hit loss"
    usual_standing = ("fight",)

    def own_phase(self, state: WaterlooGame, rules: Rulebook) -> Phase | None:
        return None if progress(state).attack else Phase(MOVES)

    def has_moved(self, view: WaterlooGame, rules: Rulebook, seat: str) -> bool:
        return seat == view.sides[0] and view.active == view.sides[1]
