"""The campaign as a game: its sides, its score, its losses and its end."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from attrs import evolve

from nap_cli.engine.decision import Advance, Decision, OrderSteps
from nap_cli.engine.order import Order
from nap_cli.engine.play.progress import GameResult, progress, with_progress
from nap_cli.engine.play.protocol import Applied, Ending, Plan, Standing
from nap_cli.errors import Refusal
from nap_cli.games.campaign.land import view as deployment
from nap_cli.games.campaign.land.play import battle_under_way, deciding_role
from nap_cli.games.campaign.machine.estimate import host_of
from nap_cli.games.campaign.machine.position import position_features
from nap_cli.games.campaign.play import turns
from nap_cli.games.campaign.play.battles import LandBattle, SeaFight, nation_in_role
from nap_cli.games.campaign.play.guess import guess, nicknames
from nap_cli.games.campaign.play.moment import Moment
from nap_cli.games.campaign.play.month import MonthsSequence, Step
from nap_cli.games.campaign.play.moves import Moves
from nap_cli.games.campaign.play.nation_scores import pieces_of, score_lines, with_battle_scored
from nap_cli.games.campaign.play.planned import PlannedMoment
from nap_cli.games.campaign.play.politics import Politics
from nap_cli.games.campaign.play.sheet_terms import CampaignSheets
from nap_cli.games.campaign.play.turn_plan import doctrines_plan, rival_plans
from nap_cli.games.campaign.play.turns import with_new_month
from nap_cli.games.campaign.procedures import capitals
from nap_cli.games.campaign.rules.consequences import with_consequences
from nap_cli.games.campaign.rules.lacking import lacking
from nap_cli.games.campaign.rules.pieces import Pieces
from nap_cli.games.campaign.state import seats
from nap_cli.games.campaign.state.battles import ROLES
from nap_cli.games.campaign.state.diplomacy import is_major, members, nation_of, side_of, wars_of
from nap_cli.games.campaign.state.game import MAJOR_NATIONS, SIDES, Campaign, Region
from nap_cli.games.campaign.state.geography import capital_regions, land_borders
from nap_cli.games.campaign.state.nations import with_nation
from nap_cli.games.campaign.state.occupation import holder
from nap_cli.games.campaign.state.progress import CampaignProgress
from nap_cli.games.campaign.state.turn_order import all_movers, deciding_for
from nap_cli.games.common.graph import Borders, per_map
from nap_cli.games.common.map_play import MapPlay
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import listed

_LONGEST_PLAYOUT = 80  # in orders
_NO_LOSS = ("diplomacy.peace", "diplomacy.congress", "campaign.schedule", turns.RULE)


class CampaignPlay(MapPlay[Campaign]):
    rule = turns.RULE
    loss = "unit"
    effort, advice_effort = 200, 100  # a decision is a side's whole turn, and playouts are long
    width = 14  # a playout's value varies little, so many plans are tried
    quick_fights = 0
    hides_past = False
    open_outcomes = dict.fromkeys(("land.battle", "naval.battle"), ("finished",))
    weights = (0.060, 0.029, 0.066, 0.169, 0.430, -3.087, 0.644, 2.710, 1.333, -3.182, 1.521)

    def __init__(self) -> None:
        self._latest: tuple[Campaign, Rulebook, Step] | None = None
        self.sheets = CampaignSheets(self._moment)

    def _step(self, game: Campaign, rules: Rulebook) -> Step:
        """The next step. One state is asked about several times running, so the last is kept."""
        latest = self._latest
        if latest is None or latest[0] is not game or latest[1] is not rules:
            latest = self._latest = game, rules, MonthsSequence(self, game, rules).step()
        return latest[2]

    def _moment(self, game: Campaign, rules: Rulebook) -> Moment:
        step = self._step(game, rules)
        assert isinstance(step, Moment)
        return step

    def sides(self, state: Campaign) -> Sequence[str]:
        return SIDES

    def side_name(self, state: Campaign, side: str) -> str:
        if side not in SIDES:
            return name_in(state.nations, side)
        return "The French side" if side == SIDES[0] else "The allied side"

    def side_of(self, state: Campaign, order: Order, owner: str) -> str:
        return deciding_for(state, _choosing_nation(state, order, owner))

    def seat_of(self, state: Campaign, order: Order, owner: str) -> str:
        return seats.seat_for(state, _choosing_nation(state, order, owner))

    def side_of_seat(self, state: Campaign, seat: str) -> str:
        return deciding_for(state, seat) if seat in MAJOR_NATIONS else seat

    def nations(self, state: Campaign) -> Mapping[str, str]:
        sides = {key: side_of(state, key) for key in seats.major_nations(state)}
        return {key: str(side) if side in SIDES else key for key, side in sides.items()}

    def playing(self, state: Campaign) -> Sequence[str]:
        return seats.seats_playing(state) if seats.has_nations_seats(state) else SIDES

    def seated(self, state: Campaign, before: Mapping[str, str]) -> Campaign:
        """A seat makes a nation controlled. A neutral that gives its seat up has no player."""
        now = progress(state).seats
        for key, side in self.nations(state).items():
            if key in now and key not in before and nation_of(state, key).eliminated:
                raise Refusal(f"{self.side_name(state, key)} is out of the game, so has no seat.")
            if (key in now) != (key in before) and (key in now or side == key):
                state = with_nation(state, key, controlled=key in now)
        return state

    def open_play(self, state: Campaign, rules: Rulebook) -> Campaign:
        if lacks := list(_lacking(state)):
            raise Refusal("\n".join(["nap cannot lead this campaign yet.", *lacks]))
        led = evolve(state, play=CampaignProgress(phase="opening"), fleets=state.fleets or {})
        return with_consequences(led, rules)[0]

    def automatic(self, state: Campaign, rules: Rulebook) -> Order | Advance | None:
        step = self._step(state, rules)
        return None if isinstance(step, Moment) else step

    def decision(self, view: Campaign, rules: Rulebook) -> Decision:
        moment = self._moment(view, rules)
        decision = moment.decision()
        return decision if moment.seat == moment.side else decision._replace(seat=moment.seat)

    def deciding_seat(self, state: Campaign, rules: Rulebook) -> str:
        return self._moment(state, rules).seat

    def deciding_side(self, state: Campaign, rules: Rulebook) -> str:
        return self._moment(state, rules).side

    def refusals(self, view: Campaign, rules: Rulebook, order: Order) -> Iterable[str]:
        step = self._step(view, rules)
        return (
            step.refusals(order)
            if isinstance(step, Moment)
            else ["The rules have a step to take first: nap play."]
        )

    def guess(self, view: Campaign, rules: Rulebook, words: Sequence[str]) -> Order | None:
        step = self._step(view, rules)
        return guess(view, rules, step.nation, words) if isinstance(step, Moment) else None

    def nicknames(self, view: Campaign) -> Mapping[str, str]:
        return nicknames(view)

    def other_sudden_victories(self, view: Campaign) -> Iterator[str]:
        if enemies := [key for key in wars_of(view, "france") if is_major(view, key)]:
            names = listed(name_in(view.nations, key) for key in view.nations if key in enemies)
            yield f"The French side wins at once by defeating {names}."

    def own_terms(self, view: Campaign, rules: Rulebook) -> Iterator[str]:
        yield "A side also scores its nations' victory points."
        yield (
            "If Napoleon falls, or France surrenders or does not retake Paris, France loses "
            "points and the score decides at once."
        )

    def preferences(
        self, view: Campaign, rules: Rulebook, decision: Decision
    ) -> Iterable[OrderSteps]:
        return self.varied_preferences(view, rules, decision, None)

    def varied_preferences(
        self, view: Campaign, rules: Rulebook, decision: Decision, random: Random | None
    ) -> Iterable[OrderSteps]:
        moment = self._moment(view, rules)
        if moment.side not in SIDES and isinstance(moment, Politics | Moves):
            return [(decision.options[-1].text,)]  # a neutral waits to be courted
        if isinstance(moment, Moves):
            turn = doctrines_plan(partial(self._moves, rules), moment, random)
            return (plan.first for plan in turn.orders(moment))
        if isinstance(moment, PlannedMoment):
            return moment.planned(self, decision, random)
        return moment.preferences(decision)

    def plan_for_turn(
        self, view: Campaign, rules: Rulebook, decision: Decision, random: Random | None
    ) -> Plan | None:
        if moves := self._moves(rules, view):
            return next(doctrines_plan(partial(self._moves, rules), moves, random).orders(moves))
        return None

    def _moves(self, rules: Rulebook, game: Campaign) -> Moves | None:
        """The moment, if a nation of one of the sides is moving."""
        step = None if progress(game).pending else self._step(game, rules)
        return step if isinstance(step, Moves) and step.side in SIDES else None

    def plans(
        self, view: Campaign, rules: Rulebook, decision: Decision, random: Random
    ) -> Iterable[Plan]:
        """A side's turn is searched by whole plans, each made in another style.

        Politics, purchases and evasion hang on luck, or pay off late, so doctrine decides those.
        """
        if moves := self._moves(rules, view):
            return rival_plans(partial(self._moves, rules), moves, random)
        plans = super().plans(view, rules, decision, random)
        is_battle = isinstance(self._moment(view, rules), LandBattle | SeaFight)
        return plans if is_battle else islice(plans, 1)

    def stops_playout(self, root: Campaign, state: Campaign, orders: int) -> bool:
        """It stops once the enemy has moved in reply. His battles are estimated, not fought."""
        then, now = progress(root), progress(state)
        if now.turn > then.turn + 1 or orders > _LONGEST_PLAYOUT:
            return True
        if now.phase == "production" and then.side == SIDES[0]:
            return True
        if now.side not in SIDES or (now.side, now.turn) == (then.side, then.turn):
            return False
        # Where he has no battle to fight, the next that anyone decides is in another turn.
        return now.phase == "battles" or now.side == (then.side or SIDES[1])

    def features(self, state: Campaign, rules: Rulebook) -> list[float]:
        return position_features(self, state, rules)

    def rough_chance(self, view: Campaign, rules: Rulebook, combat: Order) -> float | None:
        from nap_cli.games.campaign.play.rough_chance import rough_chance

        is_on_land = combat.procedure == "land.battle"
        return rough_chance(view, rules, combat.names[0]) if is_on_land else None

    def move_on(self, state: Campaign, rules: Rulebook, applied: Applied) -> Campaign:
        state = with_battle_scored(state, applied)
        if state.nations is not applied.before.nations:
            state = _after_side_changes(applied.before, state, applied.rule)
        if state.date != applied.before.date:
            return with_new_month(state)
        if isinstance(applied.outcome, capitals.Outcome) and progress(state).phase == "capitals":
            return with_progress(
                capitals.with_defeats(state, applied.outcome, rules), phase="peace"
            )
        return state

    def ended(self, state: Campaign, rules: Rulebook, applied: Applied | None) -> GameResult | None:
        if state.game_over:
            return self.won_by(state, rules, SIDES, f"{state.game_over}, and the score decides.")
        if applied and _has_beaten_all(applied.before, state):
            return self.won_by(
                state, rules, SIDES[:1], "No major nation is left at war with France."
            )
        return self.ended_with_turn(state, rules, applied)

    def how_ended(self, state: Campaign, last: Applied | None) -> Ending:
        if state.game_over:
            if last and last.rule == "diplomacy.peace":
                return "surrender"
            return "capital" if nation_of(state, "france").defeated else "sudden"
        if last and _has_beaten_all(last.before, state):
            return "surrender"
        return self.how_turn_ended(state)

    def key_places(self, state: Campaign) -> Sequence[str]:
        return list(dict.fromkeys([*super().key_places(state), *capital_regions(state)]))

    def key_holders(self, state: Campaign) -> Mapping[str, str]:
        sides = {at: side_of(state, holder(state, at)) for at in capital_regions(state)}
        return {at: str(side) for at, side in sides.items() if side in SIDES} | {
            **self.holders(state)
        }

    def may_change_hands(self, before: Campaign, after: Campaign) -> bool:
        """A led game marks each region with its captor, so troops alone change nothing."""
        return before.regions is not after.regions or before.nations is not after.nations

    def turn(self, state: Campaign) -> int:
        return state.play.turn if state.play else 1

    def clock(self, state: Campaign) -> Any:
        return state.date

    def turns_left(self, state: Campaign) -> int:
        return state.victory.last_turn.since(state.date) if state.victory and state.date else 0

    def example_last_turn(self, state: Campaign) -> object:
        return state.date.plus(11).plain() if state.date else "1805-12"

    def places(self, state: Campaign) -> Mapping[str, str]:
        return _names(state.regions)

    def ways(self, state: Campaign) -> Borders:
        return land_borders(state)

    def troops(self, state: Campaign) -> Mapping[str, Collection[str | None]]:
        armies = [force for force in state.forces.values() if force.size != 0]
        return {
            side: {one.at for one in armies if side_of(state, one.nation) == side} for side in SIDES
        }

    def strengths(self, state: Campaign, rules: Rulebook) -> Mapping[str, Mapping[str, float]]:
        found: dict[str, dict[str, float]] = {side: defaultdict(float) for side in SIDES}
        for force in state.forces.values():
            if force.at and (side := side_of(state, force.nation)) in found:
                found[str(side)][force.at] += host_of(state, rules[Pieces], force).strength
        return found

    def moving_side(self, state: Campaign) -> str | None:
        return side_of(state, state.play.nation) if state.play else None

    def holders(self, state: Campaign) -> Mapping[str, str]:
        places = self._known(state, state.victory.places if state.victory else ())
        return {
            at: side
            for at in places
            if (side := side_of(state, holder(state, at))) and side in SIDES
        }

    def own_points(self, state: Campaign, side: str) -> Iterator[tuple[int | None, str]]:
        for key in members(state, side):
            if points := state.nations[key].victory_points:
                yield points, f"{name_in(state.nations, key)}'s victory points"
        if state.play and (points := state.play.earned.get(side, 0)):
            yield points, "The victory points of nations that have left it"

    def nations_standing(self, view: Campaign, rules: Rulebook) -> Sequence[Standing]:
        objectives, per_loss = self.objectives(view), self.victory(view).per_loss
        return [
            Standing(key, list(score_lines(view, key, objectives, per_loss)))
            for key in seats.major_nations(view)
        ]

    def inflicted(self, state: Campaign, applied: Applied) -> Mapping[str, int]:
        before = applied.before
        if (
            before.forces is state.forces and before.fleets is state.fleets
        ) or applied.rule in _NO_LOSS:
            return {}
        scored = Counter[str]()
        for nation, lost in (pieces_of(before) - pieces_of(state)).items():
            if (side := side_of(before, nation)) in SIDES:
                scored[SIDES[side == SIDES[0]]] += lost
        return scored

    def hides(self, state: Campaign) -> bool:
        return deployment.hides_deployment(state)

    def view(self, state: Campaign, side: str) -> Campaign:
        if (area := battle_under_way(state)) is None:
            return state
        leaders = {role: state.forces[getattr(state.battles[area], role)] for role in ROLES}
        own = (role for role, one in leaders.items() if deciding_for(state, one.nation) == side)
        role = next(own, side)
        view = deployment.deployment_view(state, area, role)
        deciding = role == deciding_role(state, area)
        return evolve(view, play=view.play and view.play.seen_by(side, deciding=deciding))

    def sample_hidden(self, view: Campaign, rules: Rulebook, random: Random) -> Campaign:
        return deployment.sample_deployment(view, rules)

    def sighted(self, before: Campaign, after: Campaign) -> bool:
        return self.hides(before) and not self.hides(after)

    def warnings(self, state: Campaign, rules: Rulebook) -> Iterator[str]:
        yield from super().warnings(state, rules)
        yield from _lacking(state)


@per_map
def _names(regions: Mapping[str, Region] | None) -> dict[str, str]:
    return {key: name_in(regions, key) for key in regions or {}}


def _has_beaten_all(before: Campaign, game: Campaign) -> bool:
    return bool(progress(game).beaten) and _majors_at_war(before) and not _majors_at_war(game)


def _majors_at_war(game: Campaign) -> bool:
    return any(is_major(game, enemy) for enemy in wars_of(game, "france"))


def _after_side_changes(before: Campaign, game: Campaign, rule: str) -> Campaign:
    """A nation that has left a side leaves its victory points there, and may have been beaten."""
    for key in before.nations:
        side = side_of(before, key)
        if side not in SIDES or side_of(game, key) == side:
            continue
        now = progress(game)
        if points := nation_of(game, key).victory_points:
            earned = {**now.earned, side: now.earned.get(str(side), 0) + points}
            earned_by = {**now.earned_by, key: now.earned_by.get(key, 0) + points}
            game = with_nation(game, key, victory_points=0)
            game = with_progress(game, earned=earned, earned_by=earned_by)
        if side == SIDES[1] and is_major(game, key) and rule in ("diplomacy.peace", turns.RULE):
            game = with_progress(game, beaten=(*now.beaten, key))
    return game


def _choosing_nation(game: Campaign, given: Order, owner: str) -> str:
    """A choice may belong to a nation, or to a role in the battle that the order names."""
    return nation_in_role(game, given, owner) if owner in ROLES else owner


def _lacking(game: Campaign) -> Iterator[str]:
    """What a campaign must have for nap to begin leading it."""
    yield from lacking(game)
    for side in SIDES:
        if not members(game, side):
            yield f"It needs a nation whose side is {side}."
    if not game.is_led and any(members(game, side) for side in SIDES) and not all_movers(game):
        yield "It needs a nation with `controlled: true`, or nobody has a turn."


PLAY = CampaignPlay()
