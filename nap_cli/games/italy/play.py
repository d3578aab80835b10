"""The 1796 game as nap leads it: each side moves and fights, and then both rally."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random

from attrs import evolve

from nap_cli.engine.decision import Advance, Decision, OrderSteps
from nap_cli.engine.order import Order, order
from nap_cli.engine.play.progress import progress
from nap_cli.engine.play.protocol import Applied
from nap_cli.games.common.graph import Borders
from nap_cli.games.common.lacking import refuse_if_lacking
from nap_cli.games.common.map_play import MapPlay
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.italy import doctrine, leaders, legal_orders, queries
from nap_cli.games.italy.check import lacking
from nap_cli.games.italy.legal_orders import moving_side
from nap_cli.games.italy.outlook import ItalyOutlook, strength_by_area
from nap_cli.games.italy.procedures.leader_casualty import Risk
from nap_cli.games.italy.sheet_terms import ItalySheets
from nap_cli.games.italy.state import ItalyGame, ItalyProgress, Nation, places
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.matching import named_in


class ItalyPlay(MapPlay[ItalyGame]):
    rule = legal_orders.RULE
    effort = 100
    weights = (-0.018, 0.186, -0.062, -0.107, -0.099, 0.012, 0.099, 0.894, 1.153)
    loss = "strength point"
    sheets = ItalySheets()

    def sides(self, state: ItalyGame) -> Sequence[str]:
        return state.sides

    def turn(self, state: ItalyGame) -> int:
        return state.turn

    def open_play(self, state: ItalyGame, rules: Rulebook) -> ItalyGame:
        return evolve(_with_phases(state), play=ItalyProgress())

    def automatic(self, state: ItalyGame, rules: Rulebook) -> Order | Advance | None:
        if state.phase is None:  # removed by hand
            return Advance(self.rule, "The order of play resumes", _with_phases)
        return legal_orders.automatic(state, rules)

    def deciding_side(self, state: ItalyGame, rules: Rulebook) -> str:
        return legal_orders.deciding_side(state)

    def decision(self, view: ItalyGame, rules: Rulebook) -> Decision:
        return legal_orders.decision(view, rules, self._not_held(view, moving_side(view)))

    def _not_held(self, state: ItalyGame, side: Nation) -> list[str]:
        sudden = (at for one in self.victory(state).sudden for at in self._known(state, one.holds))
        held = progress(state).held
        return [at for at in (*self.objectives(state), *sudden) if held.get(at) != side]

    def refusals(self, view: ItalyGame, rules: Rulebook, order: Order) -> Iterable[str]:
        if view.phase is None:
            return ["The game has lost its phase. nap play resumes the order of play."]
        return legal_orders.refusals(view, rules, order)

    def side_of(self, state: ItalyGame, order: Order, owner: str) -> str:
        if owner in state.sides:
            return owner
        if owner == "owner":
            return state.pieces[order.names[0]].nation
        area = order.names[0]
        if owner == "loser":
            return str(order.flags.get("loser") or state.combats[area].loser)
        attacker = order.flags.get("attacker") or queries.known_attacker(state, area)
        return next(side for side in state.sides if (side == attacker) == (owner == "attacker"))

    def guess(self, view: ItalyGame, rules: Rulebook, words: Sequence[str]) -> Order | None:
        pieces = named_in(words, {key: name_in(view.pieces, key) for key in view.pieces})
        where, verb = named_in(words, places(view)), words[0]
        if verb in ("pass", "end"):
            return order("italy.pass" if verb == "pass" else "italy.end-turn")
        if verb == "rally" and pieces and pieces[0] in view.units:
            return order("italy.rally", pieces[0])
        if where and verb in ("attack", "combat", "retreat"):
            return order("italy.retreat" if verb == "retreat" else "italy.combat", where[0])
        if verb == "all" and where:
            at, side = where.pop(0), moving_side(view)
            pieces = [*view.leaders_at(at, side), *view.units_at(at, side)]
        if not (pieces and where):
            return None
        if progress(view).attack and view.pieces[pieces[0]].nation != moving_side(view):
            return order("italy.march-to-guns", pieces[0], where[0])
        move = order("italy.move", *pieces, to=where[0], via=tuple(where[1:]), forced_march=True)
        return move._replace(flags={**move.flags, "with_units": "units" in words})

    def move_on(self, state: ItalyGame, rules: Rulebook, applied: Applied) -> ItalyGame:
        play = moved_on = progress(state)
        if play.attack and not legal_orders.is_to_be_fought(state, play.attack):
            moved_on = evolve(moved_on, attack=None)
        if (play.rallied or play.rallying) and state.phase != "rally":
            moved_on = evolve(moved_on, rallied=False, rallying=None)
        if (at_risk := _leaders_at_risk(state, rules, applied)) != play.at_risk:
            moved_on = evolve(moved_on, at_risk=at_risk)
        return state if moved_on is play else evolve(state, play=moved_on)

    def places(self, state: ItalyGame) -> Mapping[str, str]:
        return places(state)

    def troops(self, state: ItalyGame) -> Mapping[str, Collection[str | None]]:
        troops: dict[str, set[str | None]] = {side: set() for side in state.sides}
        for unit in state.units.values():
            troops[unit.nation].add(unit.at)
        return troops

    def ways(self, state: ItalyGame) -> Borders:
        return state.roads()

    def strengths(self, state: ItalyGame, rules: Rulebook) -> Mapping[str, Mapping[str, float]]:
        return {side: strength_by_area(state, side) for side in state.sides}

    def freshness(self, state: ItalyGame, side: str) -> float:
        return -sum(unit.hits for unit in state.units.values() if unit.nation == side)

    def moving_side(self, state: ItalyGame) -> str | None:
        return state.moving_side

    def preferences(
        self, view: ItalyGame, rules: Rulebook, decision: Decision, random: Random | None = None
    ) -> Iterable[OrderSteps]:
        objectives = self._not_held(view, moving_side(view))
        return doctrine.preferences(ItalyOutlook(self, view, rules), decision, objectives, random)

    varied_preferences = preferences

    def stops_playout(self, root: ItalyGame, state: ItalyGame, orders: int) -> bool:
        """It goes on until the side that was moving is to move again."""
        is_later = (state.turn, state.moving_side) != (root.turn, root.moving_side)
        return is_later and state.phase == "movement" and state.moving_side == root.moving_side

    def passed_through(self, applied: Applied) -> Iterable[str]:
        if applied.rule != "italy.move":
            return ()
        units = [applied.before.units.get(key) for key in applied.facts.keys]
        side = next((unit.nation for unit in units if unit), None)
        if side is None or side != applied.side:
            return ()
        enemy = applied.before.held_by(
            applied.before.enemy_of(side)
        )  # a besieger may pass through Mantua
        return [area for area in applied.facts.route[1:-1] if area not in enemy]

    def inflicted(self, state: ItalyGame, applied: Applied) -> Mapping[str, int]:
        inflicted: dict[str, int] = dict.fromkeys(state.sides, 0)
        for key in applied.before.units.keys() - state.units.keys():
            unit = applied.before.units[key]
            inflicted[state.enemy_of(unit.nation)] += unit.strength
        return inflicted


def _leaders_at_risk(game: ItalyGame, rules: Rulebook, applied: Applied) -> tuple[str, ...]:
    """The leaders who must still roll for their lives, now that this order is carried out."""
    at_risk, given = progress(game).at_risk, applied.order
    if not isinstance(given, Order):
        return at_risk
    if given.procedure == "italy.leader-casualty":
        return tuple(key for key in at_risk if key != given.names[0])
    if given.procedure != "italy.combat" or applied.outcome.winner == "none":
        return at_risk
    before, area = applied.before, given.names[0]
    attacker = given.flags.get("attacker") or queries.known_attacker(before, area)
    attacker_lost = applied.outcome.winner == "defender"
    loser = next(side for side in game.sides if (side == attacker) == attacker_lost)
    seniors = leaders.seniors(before, before.leaders_at(area, loser))
    return tuple(key for key in seniors if key in game.leaders and rules[Risk].leaders_at_risk)


def _with_phases(game: ItalyGame) -> ItalyGame:
    """The game with its phases tracked. Refuses one that lacks what play needs."""
    refuse_if_lacking(lacking(game))
    return game if game.phase else evolve(game, phase="movement" if game.active else "command")


PLAY = ItalyPlay()
