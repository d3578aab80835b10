"""House rules and stand-ins."""

import pytest

from nap_cli.gamefile.check import numbers_classes
from nap_cli.reference.rule_text import all_rules
from nap_cli.rulebook.catalog import rules_file, ruleset_names
from nap_cli.rulebook.rulebook import PRINTED
from tests.support import modifiers

COMBAT = "combat-cards --attacker-corps infantry=4 --defender-corps infantry=4"


def house(nap, text):
    (nap.folder / "house.yaml").write_text(text, encoding="utf-8")
    return "--house-rules house.yaml"


@pytest.mark.parametrize(
    "text",
    [
        "campaign: {avoid-battle: {terrain: {hills: 5}}}",
        "campaign.avoid-battle.terrain.hills: 5",
        "house_rules: {campaign.avoid-battle: {terrain.hills: 5}}",
    ],
)
def test_an_overlay_changes_a_number_and_is_marked(nap, text):
    report = nap.json(f"avoid-battle --terrain hills {house(nap, text)}")
    assert modifiers(report) == {"Hills": 5}
    assert [mark["path"] for mark in report["house_rules"]] == [
        "campaign.avoid-battle.terrain.hills"
    ]
    assert nap.json("avoid-battle --terrain forest --house-rules house.yaml")["house_rules"] == []


def test_the_game_then_the_environment_then_the_flag(ulm, monkeypatch):
    ulm("set house_rules.campaign.avoid-battle.terrain.plains 2")
    assert "House rule: campaign.avoid-battle.terrain.plains = 2" in ulm("avoid-battle")
    (ulm.folder / "mine.yaml").write_text("campaign.avoid-battle.terrain.plains: 3")
    monkeypatch.setenv("NAP_HOUSE_RULES", "mine.yaml")
    assert modifiers(ulm.json("avoid-battle")) == {"Plains": 3}
    flag = house(ulm, "campaign.avoid-battle.terrain.plains: 4")
    assert modifiers(ulm.json(f"avoid-battle {flag}")) == {"Plains": 4}
    assert ulm.json("replay") == {
        "rulings": 3,
        "differences": [],
        "corrected": [],
        "edited_since": False,
    }


def test_an_option_needs_no_rule_named(ulm):
    ulm("set date 1805-08")
    assert ulm.json(f"colonial-trade {house(ulm, 'campaign: {months_per_turn: 2}')}")["saved"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("campain: {a: 1}", "Did you mean campaign?"),
        ("campaign:\n  avoid-battle:\n    overun_ratio: 4", "house.yaml:3:5"),
        ("campaign.avoid-battle.terrain.swamp: wet", "must be a whole number"),
        ("campaign.avoid-battle.command_divisor: 0", "house.yaml:1:40"),
        ("campaign.avoid-battle.terrain.hills: null", "needs a value"),
        ("format: 2", "Upgrade nap"),
        ("- a list", "must be a mapping"),
    ],
)
def test_an_overlay_is_checked(nap, text, said):
    assert said in nap.fails(f"check {house(nap, text)}")
    assert said in nap.fails("avoid-battle --house-rules house.yaml")


def test_a_senseless_overlay_is_blamed(nap):
    flag = house(nap, "campaign.activations.faces.others: null")
    said = nap.fails(f"campaign activations --nation spain {flag}")
    assert said.startswith("house.yaml:1:36: campaign.activations")


def test_a_stand_in_is_marked_only_where_it_is_used(nap):
    assert len(nap.json(COMBAT)["stand_ins"]) >= 2
    assert "Stand-in" in nap(f"odds {COMBAT}")
    assert nap.json(f"{COMBAT} --cards 1/0 --cards 0/0")["stand_ins"] == []


def test_the_filled_in_overlay_leaves_no_stand_in(nap):
    flag = house(nap, nap("rules --stand-ins"))
    assert nap(f"check {flag}") == "No errors in the house rules.\n"
    assert [rule["id"] for rule in nap.json(f"rules {flag}") if rule["stand_ins"]] == []
    assert (
        nap.json(f"{COMBAT} --seed 1 {flag}")["outcome"]
        == nap.json(f"{COMBAT} --seed 1")["outcome"]
    )


@pytest.mark.parametrize("name", ruleset_names())
def test_every_number_has_a_class_that_checks_it(name):
    classes = list(numbers_classes(name))
    assert all(isinstance(PRINTED[cls], cls) for cls in classes)
    with_numbers = {rule.id for rule in rules_file(name).rules.values() if rule.numbers}
    assert with_numbers == {cls.RULE for cls in classes}


def test_rules_are_looked_up_and_searched(nap):
    assert "Ruling: Thirds are kept exact." in nap("rules avoid-battle")
    assert {"land.square", "land.attack"} <= {rule["id"] for rule in nap.json("rules square")}
    assert len(nap.json("rules")) == len(all_rules())
    assert "No rule mentions" in nap.fails("rules zeppelin", status=2)
