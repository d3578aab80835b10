"""Order sheets in 1815: a side's turn is one phase of moves and attacks."""

from nap_cli.engine.play.progress import progress
from nap_cli.engine.play.sheet_terms import MOVES, OrderTime, Phase, SheetTerms
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.waterloo.state import WaterlooGame, side_name
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import capitalised


class WaterlooSheets(SheetTerms[WaterlooGame]):
    verbs = "all at from to via and with on the attack combat pass end turn"
    answers = "fight reinforce reinforces retreat hit loss"
    usual_standing = ("fight",)
    order_times = (
        OrderTime(
            "fight",
            "Only a defender orders fight, when it is attacked. An attacker orders attack PLACE",
        ),
        OrderTime(
            "attack attacks battle combat",
            "A side attacks where its corps have met the enemy, after its moves: attack PLACE",
        ),
        OrderTime(
            "reinforce reinforces", "A corps reinforces a combat next to it, before that is fought"
        ),
        OrderTime(
            "retreat withdraw hit loss",
            "Losses and retreats come in a combat, and nap will ask then",
        ),
        OrderTime(
            "end pass done next finish",
            "A side ends its turn with pass, once it has fought every combat",
        ),
        OrderTime("move march to", "A side moves before its first attack: PIECE to PLACE"),
    )

    def phase_now(self, view: WaterlooGame, rules: Rulebook) -> str:
        if place := progress(view).attack:
            return f"{name_in(view.locations, place)} is attacked"
        return f"{capitalised(side_name(view.active or view.sides[0]))} is moving and attacking"

    def own_phase(self, state: WaterlooGame, rules: Rulebook) -> Phase | None:
        return None if progress(state).attack else Phase(MOVES)

    def has_moved(self, view: WaterlooGame, rules: Rulebook, seat: str) -> bool:
        return seat == view.sides[0] and view.active == view.sides[1]
