"""What must hold for each procedure, shown on the example in its help."""

import json
from fractions import Fraction

import jsonschema
import pytest

from nap_cli.cli.describing import describe
from nap_cli.cli.dispatch import identify
from nap_cli.rules import procedure_rules
from nap_cli.umpire.schemas import SCHEMAS
from tests.support import EXAMPLES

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


@pytest.mark.parametrize("name", RULES)
def test_its_example_runs_adds_up_replays_and_undoes(nap, name):
    *setup, example = [
        command.removeprefix("nap ") for command in RULES[name].example.split(" && ")
    ]
    for command in setup:
        nap(command)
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


@pytest.mark.parametrize("program", ["", "odds", "simulate"])
def test_flags_are_distinct_and_explained(program):
    for name in RULES:
        called = identify(program, [name]) if program else identify(name, [])
        flags = [flag for flags in describe(called).sections.values() for flag in flags]
        spellings = [spelling for flag in flags for spelling in flag.spellings + flag.negations]
        assert len(spellings) == len(set(spellings)), name
        assert [str(flag) for flag in flags if not flag.help] == [], name


def test_the_schemas_accept_the_examples_and_catch_mistakes(nap):
    from nap_cli.documents.parsing import parse

    games, requests = (json.loads(nap(f"schema {kind}")) for kind in ("game", "request"))
    jsonschema.Draft7Validator.check_schema(games)
    games, requests = jsonschema.Draft7Validator(games), jsonschema.Draft7Validator(requests)
    for file in EXAMPLES.glob("*.yaml"):
        games.validate(parse(file.read_text(encoding="utf-8"), file.name).data)
    assert not games.is_valid({"rules": ["campaign"], "regions": {"a": {"terrain": "swamp"}}})
    assert not games.is_valid({"rules": ["campaign"], "wether": "mud"})
    assert requests.is_valid({"id": 1, "do": "avoid-battle", "facts": {"command": 12}, "dice": [4]})
    assert not requests.is_valid({"do": "avoid-battle", "facts": {"command": 13}})
