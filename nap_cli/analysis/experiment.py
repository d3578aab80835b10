"""A roll, a table or a procedure with its facts settled, ready to be worked out or played."""

import json
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from math import lcm
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from nap_cli.analysis.group_by import in_order, key_maker
from nap_cli.analysis.what_if import WhatIf, what_if_asked
from nap_cli.dice.die import RandomThrower
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.execute import outcome_of
from nap_cli.engine.facts import ResolvedFacts
from nap_cli.engine.procedure import Procedure
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.referee.exact_odds import OddsReferee, Unfollowed
from nap_cli.errors import FactError, FileError, NapError, Refusal, UsageError
from nap_cli.gamefile.in_force import is_clubs, procedure_in
from nap_cli.gamefile.load import Game, load
from nap_cli.gamefile.side_view import fogs_of
from nap_cli.games import base_of
from nap_cli.records.dump import Json
from nap_cli.rulebook.rulebook import PRINTED, Rulebook
from nap_cli.rulebook.usage_tracking import UsedOverride, tracking_overrides
from nap_cli.rulings.order_of import collect_facts, rulebook_for
from nap_cli.rulings.report import about
from nap_cli.rulings.request import Request, TableRequest

if TYPE_CHECKING:
    from nap_cli.charts.chart import Chart

Ways = Mapping[Any, int]  # by key: a hashable form of an outcome
Guess = Callable[[Random], ResolvedFacts]

_GUESSES = 20


class Experiment(Protocol):
    """It can be pickled, for another process to play."""

    about: Json  # the head of its report
    marks: dict[UsedOverride, None]  # the stand-ins and house rules that it has read
    overruled: set[str]  # the refusals that --force has set aside
    runs_per_seed: int

    def ways(self) -> tuple[Ways, int]:
        """The exact weights, and their denominator."""

    def player(self, random: Callable[[], float]) -> Callable[[], Hashable]: ...

    def outcome(self, key: Any) -> Any: ...

    def rank(self, outcome: Any) -> Any:
        """Where the outcome is listed."""


class RollExperiment:
    runs_per_seed = 100  # seeding costs more than a roll

    def __init__(self, text: str, by: str | None) -> None:
        from nap_cli.dice.parser import parse
        from nap_cli.dice.syntax import COMPARISONS, Chain
        from nap_cli.rulings.roll import remarks_on

        if by:
            raise UsageError("An expression has only its total, so --by has nothing to choose.")
        self.expression, self.marks = parse(text), dict[UsedOverride, None]()
        self.overruled: set[str] = set()
        self.about: Json = {"expression": text, "title": text}
        self.about |= {key: told for key, told in remarks_on(self.expression).items() if told}
        root = self.expression.root
        if isinstance(root, Chain) and root.steps[-1].operator in COMPARISONS:
            self.about["comparison"] = True

    def __reduce__(self) -> tuple[Any, ...]:
        return RollExperiment, (self.expression.text, None)

    def ways(self) -> tuple[Ways, int]:
        from nap_cli.dice.odds.distribution import distribution

        odds = distribution(self.expression)
        return odds.weights, odds.denominator

    def player(self, random: Callable[[], float]) -> Callable[[], Hashable]:
        from nap_cli.dice.roll import total

        thrower = RandomThrower(random)
        return lambda: total(self.expression, thrower)

    def outcome(self, key: Any) -> Any:
        return key

    rank = outcome


class _Recipe(NamedTuple):
    """How another process makes the same experiment, since facts may not pickle."""

    make: Callable[..., "RuleExperiment"]
    arguments: Callable[[], tuple[Any, ...]]


class RuleExperiment:
    runs_per_seed = 1

    def __init__(
        self,
        of: Procedure[Any, Any],
        resolved: ResolvedFacts,
        by: str | None,
        head: Json,
        recipe: _Recipe,
    ) -> None:
        self.procedure, self.resolved, self.recipe = of, resolved, recipe
        self.key = key_maker(of.outcome, by)
        self.about = head | ({"by": by} if by else {"headline": of.headline})
        self.marks: dict[UsedOverride, None] = {}
        self.overruled: set[str] = set()
        self.rank: Callable[[Any], Any] = in_order
        self.guess: Guess | None = None  # gives the facts, where they depend on a secret

    def __reduce__(self) -> tuple[Any, ...]:
        return self.recipe.make, self.recipe.arguments()

    def ways(self) -> tuple[Ways, int]:
        if not self.guess:
            return self._ways(self.resolved)
        each = [self._ways(self.guess(Random(seed))) for seed in range(_GUESSES)]
        common, mixed = lcm(*(whole for _, whole in each)), Counter[Any]()
        for ways, whole in each:
            mixed.update({key: count * (common // whole) for key, count in ways.items()})
        return mixed, common * len(each)

    def _ways(self, resolved: ResolvedFacts) -> tuple[Ways, int]:
        referee = OddsReferee(resolved.rules, resolved.inputs)
        of, facts, scene, key = self.procedure, resolved.facts, resolved.scene, self.key

        def run() -> str | None:
            try:
                return key(outcome_of(referee, of, facts, scene))
            except Unfollowed:
                return None

        ways = referee.ways(run)
        whole = sum(ways.values())
        ways.pop(None, None)
        self.overruled.update(referee.overruled)
        return ways, whole

    def player(self, random: Callable[[], float]) -> Callable[[], Hashable]:
        def run() -> str:
            resolved = self.guess(Random(random())) if self.guess else self.resolved
            facts, rules, inputs, scene = resolved[:4]
            referee = Referee(rules, UntrackedDice(random), inputs)
            outcome = outcome_of(referee, self.procedure, facts, scene)
            self.overruled.update(referee.overruled)
            return self.key(outcome)

        return run

    def outcome(self, key: Any) -> Any:
        return json.loads(key)


def procedure_experiment(request: Request, game: Game | None, by: str | None) -> RuleExperiment:
    """`game` is already as the asking side sees it."""
    if is_clubs(name := request.procedure.id):  # --compare may bring another of that name
        if game and tuple(request.house_rules) != game.overlay:
            game = game._replace(overlay=tuple(request.house_rules)).with_text(game.document.text)
        request = request._replace(procedure=procedure_in(rulebook_for(request, game), name))
    what_if = what_if_asked(request, game) if request.names[1:] else None
    guess = None
    with tracking_overrides() as used:
        # Players ask for their chances before they commit, so a refusal is only a warning.
        forced = request._replace(force=True, auto=True, side=None)
        if what_if and game:
            resolved, guess = _supposed(forced, game, what_if)
        else:
            resolved = collect_facts(forced, game, rulebook_for(request, game))
    resolved = resolved._replace(inputs=resolved.inputs._replace(force=request.force))
    head: Json = dict(about(request.procedure.id, resolved, ()))
    head["title"] = request.procedure.rule.title
    refusals = resolved.scene.refusals if resolved.scene else []
    head["warnings"] += [] if request.force else refusals
    if guess:  # its facts are only one guess among many
        head |= {"facts": {}, "given": [], "assumed": [], "guess": True}

    def arguments() -> tuple[Any, ...]:
        asked = request._asdict() | {"facts": dict(request.facts), "choices": dict(request.choices)}
        played = game and (game.document.text, game.document.source, portable(game.rules))
        return asked | {"procedure": request.procedure.id}, played, by

    experiment = RuleExperiment(request.procedure, resolved, by, head, _Recipe(_remade, arguments))
    experiment.guess = guess
    experiment.marks |= used
    experiment.overruled.update(refusals if request.force else ())
    return experiment


def _supposed(request: Request, game: Game, what_if: WhatIf) -> tuple[ResolvedFacts, Guess | None]:
    """The facts of a what-if. If they need a secret: those of one guess, and how to make more."""
    base, rules = base_of(request.procedure.ruleset), rulebook_for(request, game)
    flags = {name: [str(value)] for name, value in what_if.order.flags.items()}
    request = request._replace(names=what_if.order.names, choices={**request.choices, **flags})

    def facts_in(state: Any) -> ResolvedFacts:
        resolved = collect_facts(request, game._replace(states={**game.states, base: state}), rules)
        resolved.warnings.insert(0, what_if.sentence)
        return resolved

    def guess(random: Random) -> ResolvedFacts:
        fog = fogs_of(game)[base]
        for _ in range(_GUESSES):
            with suppress(NapError):  # a guess may be one that brings no combat
                return facts_in(fog.sample_hidden(what_if.state, rules, random))
        return facts_in(fog.sample_hidden(what_if.state, rules, random))

    try:
        return facts_in(what_if.state), None
    except Refusal:
        if not getattr(what_if.state, "view_of", None):
            raise
    resolved = guess(Random(0))
    resolved.warnings.append(
        f"What is hidden is guessed at: anew for each run, or {_GUESSES} times for the odds."
    )
    return resolved, guess


def portable(rules: Rulebook) -> Rulebook:
    """With its charts written out, since another machine does not have their files."""
    if not rules.tables:
        return rules
    from nap_cli.charts.lookup import game_chart

    tables = dict(rules.tables)
    for name in tables:
        with suppress(FileError):
            tables[name] = chart.plain() if (chart := game_chart(rules, name)) else tables[name]
    return Rulebook(rules.house_rules, tables, rules.source, rules.lists, rules.clubs_game)


def _remade(
    asked: Json, played: tuple[str, str, Rulebook] | None, by: str | None
) -> RuleExperiment:
    game = None
    if played:
        text, source, rules = played
        game = load(text, source, asked["house_rules"], rules.house_rules)._replace(rules=rules)
    book = (game.rules if game else PRINTED).overlaid(asked["house_rules"])
    asked["procedure"] = procedure_in(book, asked["procedure"])
    return procedure_experiment(Request(**asked), game, by)


def table_experiment(
    request: TableRequest, name: str, chart: "Chart", by: str | None
) -> RuleExperiment:
    from nap_cli.rulings.chart_roll import TABLE, about_table, table_facts

    resolved = table_facts(request, chart)
    recipe = _Recipe(
        table_experiment, lambda: (request._replace(facts=dict(request.facts)), name, chart, by)
    )
    experiment = RuleExperiment(TABLE, resolved, by, about_table(name, resolved), recipe)
    results = list(dict.fromkeys(result for row in chart.rows for result in row))
    if not all(isinstance(result, int) for result in results):
        with suppress(FactError):  # --column all has no one column
            column = chart.column(resolved.facts.column, resolved.facts.shift)
            results = [row[column] for row in chart.rows]

        def rank(found: Any) -> Any:
            """As the chart lists them, and then any that were made by rolls inside a result."""
            result = found["result"] if type(found) is dict else found
            return (
                (results.index(result), (0,))
                if result in results
                else (len(results), in_order(result))
            )

        experiment.rank = rank
    return experiment
