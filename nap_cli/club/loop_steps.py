"""The steps that run others again and again: each and repeat."""

from collections.abc import Callable

from nap_cli.club.scope import StepScope
from nap_cli.club.steps import Action, Block, Loop, Run, Step
from nap_cli.formulas import values as v
from nap_cli.formulas.formula import Formula
from nap_cli.formulas.kinds import FLAG
from nap_cli.formulas.sentences import capital
from nap_cli.formulas.values import Unworkable, Values
from nap_cli.rulebook.spot import Spot

StepReader = Callable[[Spot], list[Step]]

MOST_ROUNDS = 1000


def _body(spot: Spot, scope: StepScope, read_steps: StepReader) -> Block:
    body = Block(spot, read_steps(spot))
    scope.after_loops[spot.path] = dict(scope.names)
    return body


def _counter(spot: Spot, scope: StepScope, word: str) -> str:
    """The key of a value that the loop keeps for itself."""
    scope.unset[key := scope.key(f"{word} {spot.path}")] = 0
    return key


def each(spot: Spot, scope: StepScope, read_steps: StepReader) -> Step:
    found = scope.formula(spot.needs("in", "{each: unit, in: defenders, steps: [...]}"))
    if not (found.kind.many or found.kind.sections or found.kind.unknown):
        spot.at("in").fault(f"This is {found.kind.described}. To count rounds, use repeat.")
    key = scope.give(scope.new_name(spot.at("each")), found.kind._replace(many=False))
    scope.enter_loop(spot)
    body, left = _body(spot, scope, read_steps), _counter(spot, scope, "left")

    def start(run: Run) -> None:
        run.values[left] = v.items(found.value(run.values))

    def advance(run: Run) -> None:
        run.values[key], run.values[left] = run.values[left][0], run.values[left][1:]
        if body.chance and run.referee.explaining:
            run.referee.heading("{}", capital(v.shown(run.values[key])))

    goes_on = Formula(lambda values: bool(values[left]), FLAG, frozenset([left]))
    loop = Loop(
        spot,
        goes_on,
        Action(spot, advance, reads=[left], gives=[key, left], counts=not body.fewest),
        body,
    )
    return Block(spot, [Action(spot, start, [found], gives=[left]), loop])


def repeat(spot: Spot, scope: StepScope, read_steps: StepReader) -> Step:
    if not spot.at("repeat").given:
        spot.at("repeat").fault("Give the most rounds that there can be, as in repeat: 10.")
    most = scope.number(spot.at("repeat"))
    numbers = [v.whole(one) for one in most.written if not isinstance(one, str)]
    too_many = f"A repeat may have at most {MOST_ROUNDS:,} rounds."
    if max(numbers, default=0) > MOST_ROUNDS:
        spot.at("repeat").fault(too_many)
    scope.enter_loop(spot)
    until, body = scope.condition(spot.at("until")), _body(spot, scope, read_steps)
    left, number = _counter(spot, scope, "left"), _counter(spot, scope, "round")

    def start(run: Run) -> None:
        run.values[left], run.values[number] = v.whole(most.value(run.values)), 0
        if run.values[left] > MOST_ROUNDS:
            raise Unworkable(too_many)

    def advance(run: Run) -> None:
        run.values[left] -= 1
        if body.shows and run.referee.explaining:
            run.values[number] += 1
            run.referee.heading("Round {}", run.values[number])

    def goes_on(values: Values) -> bool:
        return values[left] > 0 and not (until and until.value(values))

    test = Formula(goes_on, FLAG, frozenset([left, *(until.reads if until else ())]))
    loop = Loop(
        spot, test, Action(spot, advance, reads=[left], gives=[left], counts=not body.fewest), body
    )
    if numbers and not most.reads:
        loop.most, loop.is_sure = (
            min(max(0, min(numbers)), MOST_ROUNDS),
            not (until or body.stops),
        )
        loop.fewest = loop.most * max(body.fewest, 1) if loop.is_sure else 0
    return Block(spot, [Action(spot, start, [most], gives=[left]), loop])
