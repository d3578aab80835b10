"""The order of play in 1815: each side moves, and then fights wherever it has met the enemy."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from random import Random

from attrs import evolve

from nap_cli.engine.decision import Advance, Decision, Option, OrderSteps
from nap_cli.engine.order import Order, order
from nap_cli.engine.play.progress import with_progress
from nap_cli.engine.play.protocol import Applied
from nap_cli.games.common.graph import Borders
from nap_cli.games.common.lacking import refuse_if_lacking
from nap_cli.games.common.map_play import MapPlay
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.waterloo import doctrine, movement, queries, view
from nap_cli.games.waterloo.check import lacking
from nap_cli.games.waterloo.legal_moves import LegalMoves
from nap_cli.games.waterloo.outlook import WaterlooOutlook, cards_by_location
from nap_cli.games.waterloo.sheet_terms import WaterlooSheets
from nap_cli.games.waterloo.state import (
    Side,
    WaterlooGame,
    WaterlooProgress,
    places,
    presence,
    side_name,
)
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import listed, titled
from nap_cli.text.matching import named_in


class WaterlooPlay(MapPlay[WaterlooGame]):
    rule = "waterloo.order-of-play"
    effort = 120
    open_outcomes = view.OPEN_OUTCOMES
    weights = (0.034, 0.218, 0.085, 0.000, 0.280, -0.193, 0.080, -0.808, 0.057)
    loss = "cohesion point"
    sheets = WaterlooSheets()

    def sides(self, state: WaterlooGame) -> Sequence[str]:
        return state.sides

    def side_name(self, state: WaterlooGame, side: str) -> str:
        return "The Allied side" if side == "allies" else titled(side)

    def turn(self, state: WaterlooGame) -> int:
        return state.turn

    def open_play(self, state: WaterlooGame, rules: Rulebook) -> WaterlooGame:
        refuse_if_lacking(lacking(state))
        return evolve(state, active=_moving(state), play=WaterlooProgress())

    def deciding_side(self, state: WaterlooGame, rules: Rulebook) -> Side:
        return state.deciding

    def automatic(self, state: WaterlooGame, rules: Rulebook) -> Order | Advance | None:
        if state.active is None:  # removed by an edit
            resume = partial(evolve, active=_moving(state))
            return Advance(self.rule, "The order of play resumes", resume)
        place = _declared(state)
        if place and place not in queries.combats_due(state):  # after an edit
            sentence = f"The attack at {name_in(state.locations, place)} is called off"
            return Advance(self.rule, sentence, partial(with_progress, attack=None))
        if place and not _helpers(state, place, state.enemy_of(_moving(state))):
            return order("waterloo.combat", place)
        return None

    def decision(self, view: WaterlooGame, rules: Rulebook) -> Decision:
        side = view.deciding
        if place := _declared(view):
            combat = order("waterloo.combat", place)
            fight = Option("fight", combat, "With no more help", odds=lambda: (view, combat))
            calls = _reinforcements(view, place, _helpers(view, place, side))
            prompt = f"{name_in(view.locations, place)} is attacked. Call for help, or fight."
            return Decision(side, prompt, [*calls, fight])
        options: list[Option] = []
        due = queries.combats_due(view)
        if may_move := not queries.combats_have_begun(view):
            options += LegalMoves(view, side, rules[movement.MoveRules]).options()
        for place in due:
            near = movement.reinforcers(view, place)
            own = [key for key in near if view.corps[key].side == side]
            options += _reinforcements(view, place, own)
            options.append(self._attack(view, place, may_be_helped=own != near))
        if not due:
            options.append(Option("pass", _ending(view), "End your turn", "Finish", "end turn"))
        task = "attack" if due else "pass"
        prompt = f"move, or {task}" if may_move else task
        return Decision(side, f"Turn {view.turn}: {prompt}.", options)

    def _attack(self, game: WaterlooGame, place: str, *, may_be_helped: bool) -> Option:
        combat = order("waterloo.combat", place)
        then: Order | Advance = combat
        if may_be_helped:
            attacker, where = self.side_name(game, _moving(game)), name_in(game.locations, place)
            declare = partial(with_progress, attack=place)
            then = Advance(self.rule, f"{attacker} attacks at {where}", declare)

        def label() -> str:
            defenders = game.corps_at(place, game.enemy_of(_moving(game)))
            return f"against {listed(name_in(game.corps, key) for key in defenders)}"

        text = f"attack {place}"
        return Option(text, then, label, "Combat", f"combat {place}", odds=lambda: (game, combat))

    def refusals(self, view: WaterlooGame, rules: Rulebook, order: Order) -> Iterator[str]:
        side, declared, name = self.deciding_side(view, rules), _declared(view), order.procedure
        pieces = order.names if name == "waterloo.move" else order.names[:1]
        if name in ("waterloo.move", "waterloo.reinforce"):
            for key in pieces:
                if (owner := view.pieces[key].side) != side:
                    yield f"{name_in(view.pieces, key)} takes orders from {side_name(owner)}."
        if declared and (name == "waterloo.move" or order.names[-1:] != (declared,)):
            yield f"The attack at {name_in(view.locations, declared)} must be fought first."
        elif name == "waterloo.combat" and not declared:
            place = order.names[0]
            if place in view.contested() and _helpers(view, place, view.enemy_of(side)):
                yield f"The defender may call for help first, so order: attack {place}."

    def guess(self, view: WaterlooGame, rules: Rulebook, words: Sequence[str]) -> Order | None:
        pieces = named_in(words, {key: name_in(view.pieces, key) for key in view.pieces})
        where = named_in(words, places(view))
        if words[0] in ("pass", "end"):
            return _ending(view)
        if where and words[0] in ("attack", "combat"):
            return order("waterloo.combat", where[0])
        if words[0] == "all" and where:
            at, side = where.pop(0), _moving(view)
            pieces = [key for key, one in view.pieces.items() if (one.at, one.side) == (at, side)]
        if pieces and where and {"reinforce", "reinforces"} & {*words} and pieces[0] in view.corps:
            return order("waterloo.reinforce", pieces[0], where[0])
        if pieces and where:
            return order("waterloo.move", *pieces, to=where[0], via=tuple(where[1:]))
        return None

    def move_on(self, state: WaterlooGame, rules: Rulebook, applied: Applied) -> WaterlooGame:
        place = _declared(state)
        if place and place not in queries.combats_due(state):
            return with_progress(state, attack=None)
        return state

    def places(self, state: WaterlooGame) -> Mapping[str, str]:
        return places(state)

    def troops(self, state: WaterlooGame) -> Mapping[str, Collection[str | None]]:
        return {**dict.fromkeys(state.sides, ()), **presence(state.corps).troops}

    def passed_through(self, applied: Applied) -> Iterable[str]:
        given = applied.order
        is_move = isinstance(given, Order) and given.procedure == "waterloo.move"
        between = applied.facts.route[1:-1] if is_move else ()
        has_troops = between and any(one.kind != "commander" for one in applied.facts.pieces)
        return between if has_troops else ()

    def inflicted(self, state: WaterlooGame, applied: Applied) -> Mapping[str, int]:
        inflicted, before, corps = dict.fromkeys(state.sides, 0), applied.before, state.corps
        for key, was in before.corps.items() if corps is not before.corps else ():
            if (now := corps.get(key)) is not was:
                left = state.cohesion_of(now) if now else 0
                lost = (before.cohesion_of(was) or 0) - (left or 0)
                inflicted[state.enemy_of(was.side)] += max(0, lost)
        return inflicted

    def preferences(
        self, view: WaterlooGame, rules: Rulebook, decision: Decision, random: Random | None = None
    ) -> Iterable[OrderSteps]:
        return doctrine.preferences(WaterlooOutlook(self, view, rules), decision, random)

    varied_preferences = preferences

    def ways(self, state: WaterlooGame) -> Borders:
        return state.ways()

    def strengths(self, state: WaterlooGame, rules: Rulebook) -> Mapping[str, Mapping[str, float]]:
        return {side: cards_by_location(state, side) for side in state.sides}

    def freshness(self, state: WaterlooGame, side: str) -> float:
        return sum(state.cohesion_of(one) or 0 for one in state.corps.values() if one.side == side)

    def moving_side(self, state: WaterlooGame) -> str:
        return _moving(state)

    def stops_playout(self, root: WaterlooGame, state: WaterlooGame, orders: int) -> bool:
        """It goes on until the deciding side is to move again, after the enemy's turn."""
        return state.active == root.deciding and (state.turn, state.active) != (
            root.turn,
            root.active,
        )

    def hides(self, state: WaterlooGame) -> bool:
        return view.hides(state)

    def view(self, state: WaterlooGame, side: str) -> WaterlooGame:
        return view.view(state, side)

    def sample_hidden(self, view: WaterlooGame, rules: Rulebook, random: Random) -> WaterlooGame:
        """Both sides know the total of the hidden losses, and it is spread at random."""
        if view.view_of is None or view.play is None:
            return view
        left = {key: one.track or 1 for key, one in view.corps.items() if view.is_hidden(one)}
        for side, losses in view.play.inflicted.items():
            for _ in range(losses):
                if standing := [k for k in left if left[k] > 1 and view.corps[k].side != side]:
                    left[random.choice(standing)] -= 1
        corps = {k: evolve(c, cohesion=left[k]) if k in left else c for k, c in view.corps.items()}
        return evolve(view, corps=corps, view_of=None)


def _moving(game: WaterlooGame) -> Side:
    return game.active or game.sides[0]


def _declared(game: WaterlooGame) -> str | None:
    """Where an attack has been declared, while the defender calls for help."""
    return game.play.attack if game.play else None


def _ending(game: WaterlooGame) -> Order:
    return order("waterloo.pass" if _moving(game) == game.sides[0] else "waterloo.end-turn")


def _helpers(game: WaterlooGame, place: str, side: Side) -> list[str]:
    return [key for key in movement.reinforcers(game, place) if game.corps[key].side == side]


def _reinforcements(game: WaterlooGame, place: str, corps: Iterable[str]) -> Iterator[Option]:
    for key in corps:
        label = f"tactical rating {game.corps[key].tactical}"
        then, alias = order("waterloo.reinforce", key, place), f"reinforce {key} {place}"
        yield Option(f"{key} reinforces {place}", then, label, "Combat", alias)


PLAY = WaterlooPlay()
