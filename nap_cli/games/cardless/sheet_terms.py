"""Order sheets for a year: a line is for the season that it names, or else for this one."""

from collections.abc import Sequence

from nap_cli.engine.play.progress import progress
from nap_cli.engine.play.sheet_terms import ANSWER, OrderTime, Phase, Placed, SheetTerms
from nap_cli.games.cardless.procedures.act import AFTER
from nap_cli.games.cardless.state import CardlessGame
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook


class CardlessSheets(SheetTerms[CardlessGame]):
    verbs = (
        "spring summer autumn to in and with at on the attack refit take leave refitted transfer "
        "done pass special infantry cavalry artillery"
    )
    answers = "bid tokens fight loss from lose help stay out withdraw"
    order_times = (
        OrderTime("bid tokens", "The powers bid for the turn track as each year begins"),
        OrderTime(
            "attack attacks battle declare",
            "A power declares battle as its action, where it has met an enemy: attack PLACE",
        ),
        OrderTime(
            "fight withdraw retreat loss lose help stay",
            "That is an answer in a battle, for when nap asks for it",
        ),
        OrderTime("end pass done next finish", "A power orders pass in place of its action"),
        OrderTime(
            "move march sail refit transfer to",
            "A ready army or fleet moves, refits or transfers as its power's action",
        ),
    )

    def phase_now(self, view: CardlessGame, rules: Rulebook) -> str:
        if view.declared or progress(view).withdrawing:
            return "A battle is being settled"
        return f"It is {view.phase} {view.year}, and {name_in(view.powers, view.acting)} is to act"

    def own_phase(self, state: CardlessGame, rules: Rulebook) -> Phase | None:
        return None if state.declared or progress(state).withdrawing else Phase(state.phase)

    def phases_ahead(
        self, view: CardlessGame, rules: Rulebook, seat: str, *, later: bool
    ) -> Sequence[str]:
        seasons = list(AFTER)
        return seasons if later or view.phase not in AFTER else seasons[seasons.index(view.phase) :]

    def placed(self, view: CardlessGame, rules: Rulebook, seat: str, text: str) -> Placed:
        season, _, order = text.partition(":")
        if season.strip() in AFTER and order.strip():
            return Placed(order.strip(), season.strip())
        if super().placed(view, rules, seat, text).phase == ANSWER:
            return Placed(text, ANSWER)
        return Placed(text, self.phases_ahead(view, rules, seat, later=False)[0])

    def prefix(self, view: CardlessGame, rules: Rulebook, seat: str, phase: str) -> str:
        return f"{phase}: "

    def turn_name(self, state: CardlessGame, rules: Rulebook, now: int, turn: int) -> str:
        return f"the year {state.year + turn - now}"
