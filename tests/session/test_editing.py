"""new, check, get, set, add and remove."""

import pytest

from nap_cli.rulebook.catalog import ruleset_names
from tests.support import EXAMPLES


@pytest.mark.parametrize("example", sorted(file.stem for file in EXAMPLES.glob("*.yaml")))
def test_every_example_opens(nap, example):
    nap(f"new {example}")
    assert nap("check") == "No errors in game.yaml.\n"
    assert max(map(len, nap("status").split("Due next")[0].splitlines())) <= 80


@pytest.mark.parametrize("rules", [*ruleset_names(), "brigade,multitable"])
def test_a_blank_game_opens(nap, rules):
    nap(f"new --rules {rules}")
    assert set(rules.split(",")) <= set(nap.json("status")["rules"])


def test_new_never_loses_a_game(ulm):
    ulm("set title Mine")
    assert "already exists" in ulm.fails("new jena")
    ulm("new jena --force")
    assert ulm("get title -g game.old-1.yaml") == "Mine\n"


def test_several_values_are_one_entry_checked_at_the_end(nap):
    nap("new jena-1806")
    before = nap.game.read_bytes()
    assert "one nap set" in nap.fails("set corps.davout.cavalry 8", 2)
    assert nap.json("set corps.davout.cavalry 8 corps.davout.infantry 0")["entry"] == 1
    assert [nap.get(f"corps.davout.{arm}") for arm in ("infantry", "cavalry")] == [0, 8]
    nap("undo")
    assert nap.game.read_bytes() == before


def test_a_later_pair_sees_an_earlier_one_and_a_bad_pair_stops_all(ulm):
    ulm("set regions.linz '{owner: austria}' regions.linz.name Linz x-debt -3")
    assert (ulm.get("regions.linz.name"), ulm.get("x-debt")) == ("Linz", -3)
    assert "weather" in ulm.fails("set title Mine wether mud", 2)
    assert "'weather' has no value" in ulm.fails("set title Mine weather", 2)


def test_check_lists_every_error_with_its_line(ulm):
    ulm.edit("weather: clear", "wether: clear")
    ulm.edit("treasury: 10,", "treasury: lots,")
    ulm.edit("terrain: mountains", "terrain: montains")
    ulm.edit("at: munich", "at: munchen")
    first, second, third, fourth = ulm.fails("check").splitlines()
    assert first == "game.yaml:6:1: wether: unknown key. Did you mean weather?"
    assert second.startswith("game.yaml:9:55: nations.france.treasury: must be a whole number")
    assert third.startswith("game.yaml:26:") and third.endswith("Did you mean mountains?")
    assert fourth.startswith("game.yaml:68:9:") and fourth.endswith("Did you mean munich?")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "this is no game"),
        ("- a list", "this is no game"),
        ("format: 1", "rules is missing"),
        ("format: 2\nrules: [campaign]\nfuture: 1", "reads format 1, not 2. Upgrade nap"),
        ("rules: [campain]", "Did you mean campaign?"),
        ("rules: [campaign]\nnations: {France: {}, france: {}}", "twice"),
        ("rules: [campaign]\ndate: 1805-09\ndate: 1805-10", "game.yaml:3:1"),
        ("rules: [campaign]\nnations:\n\tfrance: {}", "tab"),
        ("rules: [campaign]\ndate: 01/09/1805", "day first or month first"),
        ("rules: [campaign]\ntitle: !!python/object/apply:os.getcwd []", "game.yaml:2:8"),
    ],
)
def test_a_wrong_file_is_explained(nap, text, said):
    nap.write(text)
    assert said in nap.fails("check")


def test_get_gives_bare_values_and_defaults(ulm):
    assert ulm("get nations.spain.treasury") == "4\n"
    assert ulm.get("Nations.Bavaria.Treasury") == 0
    assert ulm.get("forces.Grande Armée.generals.murat.command") == 7
    assert ulm.get("forces.danube.units.0") == {"type": "infantry", "cv": 1, "count": 6}
    assert "Did you mean spain?" in ulm.fails("get nations.spian", status=2)


@pytest.mark.parametrize(
    ("path", "typed", "value"),
    [
        ("nations.bavaria.treasury", "3", 3),
        ("nations.prussia.at_war", "'[france]'", ["france"]),
        ("regions.tyrol.revolt", "yes", True),
        ("date", "'October 1805'", "1805-10"),
        ("title", "'a: b # c'", "a: b # c"),
        ("title", "1805", "1805"),
        ("forces.danube.x-painted", "'not yet'", "not yet"),
        ("forces.grande-armee.from", "null", None),
        ("nations.sweden", "'{minor: true}'", {"minor": True}),
    ],
)
def test_set(ulm, path, typed, value):
    ulm(f"set {path} {typed}")
    assert ulm.get(path) == value


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("set nations.spain.treasury -1", "must be from 0"),
        ("set nations.spian.treasury 1", "Did you mean spain?"),
        ("set nations.spain.tresury 1", "Did you mean treasury?"),
        ("set forces.danube.at atlantis", "is not in regions"),
        ("set forces.danube.units.9.cv 1", "has 3 entries"),
        ("set house_rules.campaign.avoid-battle.die many", "whole number"),
        ("add force danube --nation austria", "already a force"),
        ("add force landwehr", "nation is missing"),
        ("add unit danube dragons", "must be militia"),
        ("add forse x", "Did you mean force?"),
        ("remove region swabia", "forces.danube.at"),
        ("remove unit danube infantry --count 7", "only 6"),
    ],
)
def test_corrections_are_checked(ulm, line, said):
    assert said in ulm.fails(line, status=2)


def test_set_can_mend_a_game_that_does_not_load(ulm):
    ulm.edit("treasury: 10,", "treasury: lots,")
    ulm("set nations.france.treasury 10")
    assert ulm.get("nations.france.treasury") == 10


def test_add_and_remove(ulm):
    before = ulm.game.read_bytes()
    ulm("add region styria --owner austria --terrain Hills --adjacent vienna,tyrol --capital")
    ulm("add force landwehr nation=austria at=styria")
    ulm("add unit land 'Light Cavalry' --count 3")
    ulm("add general landwehr Johann --command 4")
    ulm("remove unit landwehr light --count 2")
    assert ulm.get("forces.landwehr") == {
        "nation": "austria",
        "at": "styria",
        "units": [{"type": "light-cavalry"}],
        "generals": [{"name": "Johann", "command": 4}],
    }
    ulm("remove region tyrol")
    assert ulm.get("regions.styria.adjacent") == ["vienna"]
    for _ in range(6):
        ulm("undo")
    assert ulm.game.read_bytes() == before


def test_a_record_that_outgrows_its_line_becomes_a_block(ulm):
    ulm("avoid-battle danube grande --dice 2")
    ulm("initiative grande danube --dice 6,6,1,1")
    assert "  swabia:\n    attacker: grande-armee\n" in ulm.game.read_text(encoding="utf-8")
