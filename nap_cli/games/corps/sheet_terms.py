"""Order sheets in 1806: a side deploys, makes its operations, and recovers."""

from collections.abc import Iterable, Sequence

from nap_cli.engine.play.progress import progress
from nap_cli.engine.play.sheet_terms import ANSWER, MOVES, OrderTime, Phase, Placed, SheetTerms
from nap_cli.games.corps.decks import cards_of
from nap_cli.games.corps.legal_recovery import RECOVER
from nap_cli.games.corps.legal_setup import DEPLOY
from nap_cli.games.corps.state import CorpsGame
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import titled
from nap_cli.text.matching import slug, words_of

DEPLOYMENT, RECOVERY = "deployment", "recovery"


class CorpsSheets(SheetTerms[CorpsGame]):
    verbs = (
        "all vedette vedettes at to and with on the attack here pass ready made deployment deploy "
        "done recover loses infantry cavalry no card none nothing draw first"
    )
    answers = "play tire loss lose retreat halt"
    order_times = (
        OrderTime("deploy deployment ready", "A side deploys once, before the first turn"),
        OrderTime(
            "recover rest loses", "Corps recover as the turn ends, once both sides have passed"
        ),
        OrderTime(
            "fight attack attacks battle",
            "An attack is an operation: PIECE attack AREA",
        ),
        OrderTime(
            "play tire loss lose retreat halt withdraw",
            "Cards, losses and retreats come in a combat or a march, and nap will ask then",
        ),
        OrderTime(
            "end pass done next finish",
            "Once both sides have deployed, pass ends a side's operations for the turn",
        ),
        OrderTime(
            "move march to",
            "A piece moves as an operation, once both sides have deployed: PIECE to AREA",
        ),
    )

    def phase_now(self, view: CorpsGame, rules: Rulebook) -> str:
        side = titled(view.deciding)
        if view.deploying:
            return f"{side} is deploying"
        if view.to_rest:
            return f"{side} is in its recovery, until it orders {RECOVER}"
        return f"{side} is to make one operation, or pass"

    def own_phase(self, state: CorpsGame, rules: Rulebook) -> Phase | None:
        if state.deploying:
            return Phase(DEPLOYMENT, DEPLOY)
        return Phase(RECOVERY, RECOVER) if state.to_rest else Phase(MOVES)

    def has_moved(self, view: CorpsGame, rules: Rulebook, seat: str) -> bool:
        return view.is_recovery_due or seat in progress(view).passed

    def phases_ahead(
        self, view: CorpsGame, rules: Rulebook, seat: str, *, later: bool
    ) -> Sequence[str]:
        moves = super().phases_ahead(view, rules, seat, later=later)
        return [DEPLOYMENT] * (seat in view.deploying) + [*moves] + [RECOVERY] * view.fog_of_war

    def placed(self, view: CorpsGame, rules: Rulebook, seat: str, text: str) -> Placed:
        words = set(words_of(text))
        if words & {RECOVER, "loses"} or words >= {"play", "on"}:
            return Placed(text, RECOVERY if view.fog_of_war else ANSWER)
        is_placing = "at" in words and not words & {"all", "vedettes", "to", "attack"}
        if words & {DEPLOY, "ready"} or (is_placing and seat in view.deploying):
            return Placed(text, DEPLOYMENT)
        if slug(text) in (view.areas or ()):  # the next area of a march
            return Placed(text, ANSWER)
        return super().placed(view, rules, seat, text)

    def names(self, view: CorpsGame, rules: Rulebook) -> Iterable[str]:
        cards = (card for side in view.sides for card in cards_of(side, rules))
        return [*super().names(view, rules), *cards]
