"""The order of play in 1806: the sides take turns to make one operation, until both pass."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from random import Random
from typing import ClassVar

from attrs import evolve, frozen

from nap_cli.engine.decision import Advance, Decision, Option, OrderSteps
from nap_cli.engine.order import Order, order
from nap_cli.engine.play.progress import progress, with_progress
from nap_cli.engine.play.protocol import PUBLIC, Applied, Plan
from nap_cli.games.common.estimate import chance
from nap_cli.games.common.graph import Borders, shortest_routes
from nap_cli.games.common.lacking import refuse_if_lacking
from nap_cli.games.common.map_play import MapPlay
from nap_cli.games.corps import doctrine, view
from nap_cli.games.corps.board import taken
from nap_cli.games.corps.check import lacking
from nap_cli.games.corps.combat import stacks
from nap_cli.games.corps.guess import guessed
from nap_cli.games.corps.legal_operations import LegalOperations
from nap_cli.games.corps.legal_recovery import LegalRecovery
from nap_cli.games.corps.legal_setup import LegalSetup
from nap_cli.games.corps.outlook import CorpsOutlook, cards_by_area
from nap_cli.games.corps.procedures import recovery
from nap_cli.games.corps.procedures.setup import must_deploy
from nap_cli.games.corps.sheet_terms import CorpsSheets
from nap_cli.games.corps.state import CorpsGame, CorpsProgress, Nation, Points
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, listed, titled
from nap_cli.text.matching import named_in

_NOT_ORDERS = {
    "corps.draw": "Each side draws as a turn begins, and at no other time.",
    "corps.recovery": "The recovery follows by itself when both sides have passed.",
    "corps.reinforce": "Only an event reinforces a corps. If one has, add --force.",
    "corps.combat-cards": "A led game fights the whole combat, by nap corps combat.",
}

_CLEAR_MARGIN = 4  # the lead in points that makes a win three times as likely as not


@frozen
class Rules:
    RULE: ClassVar[str] = "corps.order-of-play"
    cards_a_turn: Points


class CorpsPlay(MapPlay[CorpsGame]):
    rule = Rules.RULE
    effort, width = 200, 5  # cards and guesses make one playout tell little
    clear_lead = 0.3  # its plans carry their own doubts
    open_outcomes = view.OPEN_OUTCOMES
    weights = (0.153, 0.019, 0.001, 0.081, 0.000, -0.154, 0.220, -0.035, -0.232)
    fade = 0.6  # a corps marches several areas at a time
    loss = "strength point"
    sheets = CorpsSheets()

    def sides(self, state: CorpsGame) -> Sequence[str]:
        return state.sides

    def turn(self, state: CorpsGame) -> int:
        return state.turn

    def open_play(self, state: CorpsGame, rules: Rulebook) -> CorpsGame:
        deploying = tuple(side for side in state.sides if must_deploy(state, side))
        refuse_if_lacking(lacking(state, rules))
        active = state.combat.attacker if state.combat else state.sides[0]
        progress = CorpsProgress(active=active, passed=state.sides if state.rested else ())
        return _occupied(evolve(state, deploying=deploying, play=progress))

    def deciding_side(self, state: CorpsGame, rules: Rulebook) -> Nation:
        return state.deciding

    def automatic(self, state: CorpsGame, rules: Rulebook) -> Order | Advance | None:
        play = progress(state)
        if state.deploying:
            return None
        if combat := state.combat:
            if state.rested or stacks.without_corps(state, combat):  # after an edit
                sentence = f"The combat at {state.place(combat.area)} is called off"
                return Advance(self.rule, sentence, partial(evolve, combat=None))
            return order("corps.combat", combat.area)
        if play.to_draw and (count := rules[Rules].cards_a_turn):
            return order("corps.draw", play.to_draw[0], count=count)
        if state.is_recovery_due:
            return None if state.to_rest else order("corps.recovery")
        pieces = (*state.pieces.values(), *state.blocks.values())
        if all(piece.spent or not piece.at for piece in pieces if piece.nation == state.operating):
            return _pass(state.operating, "{} has no ready piece, and passes")
        return None

    def decision(self, view: CorpsGame, rules: Rulebook) -> Decision:
        side = view.deciding
        if view.deploying:
            return LegalSetup(view, side, rules).decision()
        if view.to_rest:
            return LegalRecovery(view, side, rules, self.rule).decision()
        done = Option("pass", _pass(side, "{} passes"), "Be done for this turn", "Finish")
        options = [*LegalOperations(view, side, rules).options(), done]
        return Decision(side, f"Turn {view.turn}: make one operation, or pass.", options)

    def refusals(self, view: CorpsGame, rules: Rulebook, order: Order) -> Iterator[str]:
        side, name = view.deciding, order.procedure
        if view.to_rest and not view.deploying:
            yield f"The recovery has begun: {titled(side)} plays any cards, and orders recover."
            return
        if name in _NOT_ORDERS:
            yield _NOT_ORDERS[name]
            return
        pieces = {"corps.move": order.names, "corps.combat": order.names[1:]}.get(name, ())
        owners = [view.pieces[key].nation for key in pieces]
        owners += order.names[:1] if name == "corps.setup" else ()
        if any(owner != side for owner in [*owners, order.flags.get("attacker") or side]):
            yield f"It is for {titled(side)} to act now."
        if any(key.endswith("events") or key == "declare" for key in order.flags):
            yield "In a led game an event is played from the hand, when nap asks for it."

    def guess(self, view: CorpsGame, rules: Rulebook, words: Sequence[str]) -> Order | None:
        pieces, where = named_in(words, view.names()), named_in(words, view.places())
        if words[0] in ("all", "vedettes") and where:
            among = view.vedettes if words[0] == "vedettes" else {**view.commanders, **view.corps}
            own = where.pop(0), view.deciding
            pieces = [key for key, one in among.items() if (one.at, one.nation) == own]
            pieces = [key for key in pieces if not view.pieces[key].spent] or pieces
        if pieces and "here" in words and (at := view.pieces[pieces[0]].at):
            return order("corps.combat", at, *pieces, attacker=view.deciding)
        if where and not pieces and words[0] == "attack":
            return order("corps.combat", where[0], attacker=view.deciding)
        if pieces and where and (at := view.pieces[pieces[0]].at):
            routes = shortest_routes(at, view.connections, len(view.connections), lambda _: False)
            return order("corps.move", *pieces, to=routes.get(where[-1], (where[-1],)))
        return None

    def move_on(self, state: CorpsGame, rules: Rulebook, applied: Applied) -> CorpsGame:
        given, play = applied.order, progress(state)
        name = given.procedure if isinstance(given, Order) else None
        if name == "corps.setup":
            return _occupied(state)
        if name == "corps.draw" and isinstance(given, Order):
            play = evolve(play, to_draw=tuple(one for one in play.to_draw if one != given.names[0]))
        elif name == "corps.recovery":
            play = evolve(play, active=state.sides[0], passed=(), to_draw=state.sides, resting={})
        elif name in ("corps.move", "corps.combat", None) and not state.combat:
            other = state.enemy_of(state.operating)
            play = play if other in play.passed else evolve(play, active=other)
        return evolve(state, play=play)

    def places(self, state: CorpsGame) -> Mapping[str, str]:
        return state.places()

    def ways(self, state: CorpsGame) -> Borders:
        return state.connections

    def troops(self, state: CorpsGame) -> Mapping[str, Collection[str | None]]:
        troops: dict[str, set[str | None]] = {side: set() for side in state.sides}
        for piece in (*state.corps.values(), *state.blocks.values()):
            troops[piece.nation].add(piece.at)
        for side in state.sides if state.view_of and state.deploying else ():
            troops[side].add(None)  # out of sight, and not destroyed
        return troops

    def holders(self, state: CorpsGame) -> Mapping[str, str]:
        return {key: area.control for key, area in (state.areas or {}).items() if area.control}

    def may_change_hands(self, before: CorpsGame, after: CorpsGame) -> bool:
        return before.areas is not after.areas

    def battle_place(self, applied: Applied) -> str | None:
        """An attack that finds only vedettes is no battle."""
        return super().battle_place(applied) if applied.outcome.winner else None

    def own_points(self, state: CorpsGame, side: str) -> Iterator[tuple[int, str]]:
        for nation, points in state.victory_points.items():
            if nation == side and points:
                yield points, "Victory areas held at each recovery"

    def own_terms(self, view: CorpsGame, rules: Rulebook) -> Iterator[str]:
        if areas := [view.place(key) for key, one in (view.areas or {}).items() if one.victory]:
            name, numbers = titled(view.sides[1]), rules[recovery.Rules]
            yield (
                f"{name} scores {counted(numbers.victory_points, 'point')} at each recovery in "
                f"which it holds {numbers.victory_areas} of {listed(areas)}."
            )
        yield from super().own_terms(view, rules)

    def hides_inflicted(self, view: CorpsGame, side: str) -> bool:
        return view.view_of in (side, PUBLIC) and bool(view.play and not view.play.result)

    def inflicted(self, state: CorpsGame, applied: Applied) -> Mapping[str, int]:
        inflicted: dict[str, int] = dict.fromkeys(state.sides, 0)
        is_recovery = isinstance(applied.outcome, recovery.Outcome)
        before = applied.outcome.rested if is_recovery else applied.before  # reinforced, if it was
        for key, was in before.corps.items():
            if (now := state.corps.get(key)) is not was:
                inflicted[state.enemy_of(was.nation)] += max(
                    0, was.strength - (now.strength if now else 0)
                )
        return inflicted

    def strengths(self, state: CorpsGame, rules: Rulebook) -> Mapping[str, Mapping[str, float]]:
        return cards_by_area(state, rules)

    def freshness(self, state: CorpsGame, side: str) -> float:
        return -sum(corps.fatigue for corps in state.corps.values() if corps.nation == side)

    def preferences(
        self, view: CorpsGame, rules: Rulebook, decision: Decision, random: Random | None = None
    ) -> Iterable[OrderSteps]:
        if view.to_rest and not view.deploying:
            return [LegalRecovery(view, view.deciding, rules, self.rule).doctrine()]
        outlook = CorpsOutlook(self, view, rules)
        if view.deploying:
            return doctrine.deployment(outlook, decision, random)
        return doctrine.operations(outlook, LegalOperations(view, view.deciding, rules), random)

    varied_preferences = preferences

    def plans(
        self, view: CorpsGame, rules: Rulebook, decision: Decision, random: Random
    ) -> Iterable[Plan]:
        if view.to_rest and not view.deploying:
            return super().plans(view, rules, decision, random)
        outlook = CorpsOutlook(self, view, rules)
        if view.deploying:
            return (Plan(next(doctrine.deployment(outlook, decision, random))) for _ in count())
        return doctrine.plans(outlook, LegalOperations(view, view.deciding, rules), random)

    def value_of_guess(self, state: CorpsGame, rules: Rulebook) -> Mapping[str, float] | None:
        first, second = (one.score for one in self.standing(state, rules))
        share = chance((1 / _CLEAR_MARGIN,), (first - second,))
        return dict(zip(state.sides, (share, 1 - share), strict=True))

    def stops_playout(self, root: CorpsGame, state: CorpsGame, orders: int) -> bool:
        """It goes on to the end of the turn."""
        return state.turn > root.turn

    def hides(self, state: CorpsGame) -> bool:
        return view.hides(state)

    def view(self, state: CorpsGame, side: str) -> CorpsGame:
        return view.view(state, side)

    def tracked(self, state: CorpsGame, side: str) -> CorpsGame:
        return view.tracked(state, side)

    def sample_hidden(self, view: CorpsGame, rules: Rulebook, random: Random) -> CorpsGame:
        return guessed(view, rules, random)

    def sighted(self, before: CorpsGame, after: CorpsGame) -> bool:
        deployed = before.deploying and not after.deploying
        return before.fog_of_war and bool(deployed or after.combat)


def _pass(side: Nation, sentence: str) -> Advance:
    return Advance(Rules.RULE, sentence.format(titled(side)), partial(_passed, side=side))


def _passed(game: CorpsGame, side: Nation) -> CorpsGame:
    return with_progress(game, passed=(*progress(game).passed, side))


def _occupied(game: CorpsGame) -> CorpsGame:
    """Once both sides are deployed, each controls the objectives in which it stands alone."""
    troops = {(one.at, one.nation) for one in (*game.corps.values(), *game.vedettes.values())}
    for at, side in sorted(troops, key=str) if not game.deploying and not game.view_of else ():
        if at and (at, game.enemy_of(side)) not in troops:
            game = taken(game, at, side)
    return game


PLAY = CorpsPlay()
