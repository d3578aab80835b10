"""Order sheets in the campaign: each nation has its politics, its moves and its buying."""

from collections.abc import Callable, Iterator, Sequence
from typing import get_args

from nap_cli.engine.play.progress import progress
from nap_cli.engine.play.sheet_terms import Briefing, Phase, Placed, SheetTerms, names_of
from nap_cli.games.campaign.economy import catalogue
from nap_cli.games.campaign.play import rehearsal
from nap_cli.games.campaign.play.moment import Moment
from nap_cli.games.campaign.play.moves import Moves
from nap_cli.games.campaign.play.order_times import ORDER_TIMES
from nap_cli.games.campaign.play.politics import AtTheCongress, Politics
from nap_cli.games.campaign.play.sheet_lines import (
    ANSWERS,
    BUYING,
    MOVES,
    PARTS,
    POLITICS,
    WORDS,
    parts_left,
    placed_line,
    with_arrivals,
)
from nap_cli.games.campaign.play.spending import Spending
from nap_cli.games.campaign.rules.calendar import Calendar
from nap_cli.games.campaign.rules.lone_battle import HAND_OVER
from nap_cli.games.campaign.state import seats
from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.pieces import UnitType
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook

_GRAVE = ("diplomacy.court", "diplomacy.armistice")


class CampaignSheets(SheetTerms[Campaign]):
    verbs = WORDS
    answers = ANSWERS
    hand_over = HAND_OVER
    usual_standing = ("stand", "avoid battle", HAND_OVER)
    order_times = ORDER_TIMES

    def __init__(self, moment: Callable[[Campaign, Rulebook], Moment]) -> None:
        self.moment = moment

    def own_phase(self, state: Campaign, rules: Rulebook) -> Phase | None:
        moment = self.moment(state, rules)
        for kind, part in (Politics, POLITICS), (Moves, MOVES), (Spending, BUYING):
            if isinstance(moment, kind):
                return Phase(f"{moment.nation} {part}", f"end {part}")
        return None

    def phase_now(self, view: Campaign, rules: Rulebook) -> str:
        return self.moment(view, rules).doing

    def has_moved(self, view: Campaign, rules: Rulebook, seat: str) -> bool:
        return not any(
            MOVES in parts_left(view, key) for key in seats.nations_played_by(view, seat)
        )

    def phases_ahead(
        self, view: Campaign, rules: Rulebook, seat: str, *, later: bool
    ) -> Sequence[str]:
        calendar, phases = rules[Calendar], []
        date = view.date and view.date.plus(calendar.months_per_turn * later)
        has_round = view.lists("economy") and date and calendar.has_production(date)
        for key in seats.nations_played_by(view, seat):
            parts = PARTS if later else parts_left(view, key)
            phases += [f"{key} {part}" for part in parts if part != BUYING or has_round]
            phases += [f"{key} {BUYING}"] * nation_of(view, key).taken_over
        return phases

    def rehearsal(self, view: Campaign, rules: Rulebook, phase: str, *, later: bool) -> Campaign:
        nation, _, part = phase.rpartition(" ")
        return rehearsal.in_phase(view, rules, nation, part, later=later)

    def prefix(self, view: Campaign, rules: Rulebook, seat: str, phase: str) -> str:
        return f"{phase.rpartition(' ')[0]}: " if seats.nations_played_by(view, seat)[1:] else ""

    def why_no_phase(self, view: Campaign, rules: Rulebook, phase: str, turn: str) -> str:
        nation, _, part = phase.rpartition(" ")
        name = name_in(view.nations, nation)
        if part == BUYING:
            return f"{name} has no production round to come in {turn}."
        return f"{name} has ended its {part} for {turn}."

    def needs_player(self, state: Campaign, rules: Rulebook) -> bool:
        if pending := progress(state).pending:
            return pending.procedure in _GRAVE and pending.choice == "answer"
        return isinstance(self.moment(state, rules), AtTheCongress)

    def turn_name(self, state: Campaign, rules: Rulebook, now: int, turn: int) -> str:
        return str(state.date and state.date.plus((turn - now) * rules[Calendar].months_per_turn))

    def briefing(self, view: Campaign, rules: Rulebook, seat: str, *, later: bool) -> Briefing:
        from nap_cli.games.campaign.play.briefing import briefing

        ahead = {
            at for one in {False, later} for at in self.phases_ahead(view, rules, seat, later=one)
        }
        nations = seats.nations_played_by(view, seat)
        doing = {part: [key for key in nations if f"{key} {part}" in ahead] for part in PARTS}
        return briefing(
            view, rules, seat, doing[POLITICS], doing[MOVES], doing[BUYING], later=later
        )

    def names(self, view: Campaign, rules: Rulebook) -> Iterator[str]:
        forces = with_arrivals(view.forces, [event.forces for event in view.schedule])
        fleets = with_arrivals(view.fleets or {}, [event.fleets for event in view.schedule])
        for section in view.nations, view.regions, view.seas, forces, fleets:
            yield from names_of(section or {})
        for force in forces.values():
            yield from (general.name or "" for general in force.generals or ())
            yield from (unit.type for unit in force.units or ())
        yield from get_args(get_args(UnitType)[0])
        if view.lists("economy"):
            yield from (f"{piece} {piece}s" for piece in rules[catalogue.Rules].for_sale)

    def placed(self, view: Campaign, rules: Rulebook, seat: str, text: str) -> Placed:
        return placed_line(view, rules, seat, text)
