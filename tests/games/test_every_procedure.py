"""What must hold for each procedure, shown on the example in its help."""

import json
import os
from contextlib import suppress
from fractions import Fraction
from typing import Literal, get_args, get_origin

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nap_cli.cli.command_info import describe
from nap_cli.cli.dispatch import identify
from nap_cli.documents.read.parser import parse
from nap_cli.errors import NapError
from nap_cli.games import procedure, procedure_rules
from nap_cli.records.annotations import Between, is_record, leaves_of, shape_of
from nap_cli.records.dotted_paths import flattened
from nap_cli.reference.schemas import SCHEMAS
from tests.support import EXAMPLES, ruling

RULES = {rule.id: rule for rule in procedure_rules()}
REPORT = jsonschema.Draft7Validator(SCHEMAS["report"]())


def exactly(step):
    return Fraction(step.get("exact", step["value"]))


def check_totals(steps):
    """Each total is the sum of the modifiers listed since its part began."""
    running, stated = {}, {}
    for step in steps:
        part = step["rule"], step.get("depth", 0)
        if step["kind"] == "modifier":
            running[part] = running.get(part, 0) + exactly(step)
        elif step["kind"] == "total":
            # With no new modifiers it is nothing, or the last total tested again.
            sums = [running.pop(part)] if part in running else [0, stated.get(part)]
            stated[part] = exactly(step)
            assert stated[part] in sums, step
        elif step["kind"] in ("heading", "roll"):
            running.pop(part, None)


def set_up_example(nap, name):
    *setup, example = [
        command.removeprefix("nap ") for command in RULES[name].example.split(" && ")
    ]
    for command in setup:
        nap(command)
    return example


@pytest.mark.parametrize("name", RULES)
def test_its_example_runs_adds_up_replays_and_undoes(nap, name):
    example = set_up_example(nap, name)
    before = nap.game.read_bytes() if nap.game.exists() else None
    seeded = example if "--seed" in example else f"{example} --seed 1"
    text = nap(f"{seeded} --why --dry-run")
    assert max(map(len, text.splitlines())) <= 80
    report = nap.json(seeded)
    assert report["procedure"] == name
    REPORT.validate(report)
    check_totals(report["steps"])
    if before is not None:
        assert nap.json("replay")["differences"] == []
        nap("undo")
        assert nap.game.read_bytes() == before


def values(annotation):
    """Small values of a fact's type; None for free text, which keeps the example's value."""
    shape = shape_of(annotation)
    base, limits = shape.base, shape.note(Between) or Between(-3, 12)
    if get_origin(base) is Literal:
        return st.sampled_from(get_args(base))
    if base is bool:
        return st.booleans()
    if base is int:
        return st.integers(max(limits.low, -12), min(limits.high, max(limits.low, 0) + 12))
    if get_origin(base) is tuple and (item := values(get_args(base)[0])) is not None:
        return st.lists(item, max_size=3)
    return some_of(leaves_of(base)) if is_record(base) else None


def some_of(fields):
    found = {path: values(field.annotation) for path, field in fields.items()}
    return st.fixed_dictionaries({}, optional={p: v for p, v in found.items() if v is not None})


@pytest.mark.parametrize("name", [name for name in RULES if not procedure(name).needs_game])
def test_any_facts_add_up_and_have_odds_that_sum_to_one(nap, name):
    example = set_up_example(nap, name)
    usual, ruled = flattened(procedure(name).facts, nap.json(f"{example} --dry-run")["facts"]), []

    @settings(max_examples=int(os.environ.get("NAP_EXAMPLES", "25")))
    @given(some_of(leaves_of(procedure(name).facts)), st.integers(-3, 3), st.integers(0, 999))
    def holds(facts, modifier, seed):
        request = {"facts": usual | facts, "modifiers": [str(modifier)], "force": True}
        with suppress(NapError):  # anything else is a fault in nap
            report = ruling(name, seed=seed, **request)
            check_totals(report["steps"])
            ruled.append(report)
            if len(report["dice"]) <= 4 and not report["cards"]:
                rows = ruling(name, odds=True, **request)["odds"]
                assert sum(Fraction(row["p"]) for row in rows) == 1
                assert report["outcome"] in [row["outcome"] for row in rows]

    holds()
    assert ruled


@pytest.mark.parametrize("program", ["", "odds", "simulate"])
def test_flags_are_distinct_and_explained(program):
    for name in RULES:
        called = identify(program, [name]) if program else identify(name, [])
        flags = [flag for flags in describe(called).sections.values() for flag in flags]
        spellings = [spelling for flag in flags for spelling in flag.spellings + flag.negations]
        assert len(spellings) == len(set(spellings)), name
        assert [str(flag) for flag in flags if not flag.help] == [], name


def test_the_schemas_accept_the_examples_and_catch_mistakes(nap):
    games, requests = (json.loads(nap(f"schema {kind}")) for kind in ("game", "request"))
    jsonschema.Draft7Validator.check_schema(games)
    games, requests = jsonschema.Draft7Validator(games), jsonschema.Draft7Validator(requests)
    for file in EXAMPLES.glob("*.yaml"):
        games.validate(parse(file.read_text(encoding="utf-8"), file.name).data)
    assert not games.is_valid({"rules": ["campaign"], "regions": {"a": {"terrain": "swamp"}}})
    assert not games.is_valid({"rules": ["campaign"], "wether": "mud"})
    assert requests.is_valid({"id": 1, "do": "avoid-battle", "facts": {"command": 12}, "dice": [4]})
    assert not requests.is_valid({"do": "avoid-battle", "facts": {"command": 13}})
