"""A procedure's classes come from its functions' annotations, or else are given."""

from typing import ClassVar

import pytest
from attrs import frozen

from nap_cli.engine.procedure import GameProcedure, Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee

Facts, Outcome, Names = (frozen(type(name, (), {})) for name in ("Facts", "Outcome", "Names"))


@frozen
class Rules:
    RULE: ClassVar[str] = "test.rule"


def resolve(facts: Facts, rules: "Rules", referee: Referee) -> Outcome: ...
def without_numbers(facts: Facts, _: None, referee: Referee) -> Outcome: ...
def gather(scene: Scene[dict, Names]) -> Known: ...
def without_names(scene: Scene[dict, None]) -> Known: ...
def apply(scene: Scene[dict, Names], facts: Facts, outcome: Outcome) -> dict: ...
def change(scene: Scene[dict, Names], facts: Facts, referee: Referee) -> tuple[Outcome, dict]: ...
def bare(facts, rules, referee): ...


@pytest.mark.parametrize(
    ("procedure", "rules", "names"),
    [
        (Procedure("a.b", resolve=resolve), Rules, None),
        (Procedure("a.b", resolve=resolve, gather=gather), Rules, Names),
        (Procedure("a.b", resolve=resolve, apply=apply), Rules, Names),
        (Procedure("a.b", resolve=without_numbers, gather=without_names), None, None),
        (GameProcedure("a.b", change=change, rules=Rules), Rules, Names),
        (Procedure("a.b", resolve=bare, facts=Facts, outcome=Outcome, names=Names), None, Names),
    ],
)
def test_a_procedure_knows_its_classes(procedure, rules, names):
    assert (procedure.facts, procedure.outcome) == (Facts, Outcome)
    assert (procedure.rules, procedure.names) == (rules, names)


def test_a_function_without_annotations_is_named_in_the_error():
    with pytest.raises(TypeError, match="Annotate the arguments and the result of bare"):
        Procedure("a.b", resolve=bare)
