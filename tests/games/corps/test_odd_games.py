"""Games that track little, and orders that are forced or corrected."""

import json
import subprocess

import pytest

from tests.games.corps.boards import french, piece, prussian, said, start
from tests.support import NAP, environment, ruling

WINS_BY_TWO = "--cards 2/0 --cards 0/0"


def unmapped(nap, corps, **parts):
    nap.write(json.dumps({"format": 1, "rules": ["corps"], "corps": corps} | parts, indent=1))


def test_with_no_map_an_area_keeps_the_games_spelling(nap):
    unmapped(nap, {"lannes": french("Jena"), "hohenlohe": prussian("Bad Berka")})
    assert nap.json("corps move lannes --to bad-berka --attack --cards 3")["outcome"]["attacks"]
    assert nap.get("corps.lannes.at") == "Bad Berka"


@pytest.mark.parametrize("parts", [{}, {"areas": {"jena": {}, "a": {}, "b": {"adjacent": ["a"]}}}])
def test_a_retreat_is_taken_on_trust_where_the_game_gives_no_connections(nap, parts):
    unmapped(nap, {"lannes": french("jena"), "hohenlohe": prussian("jena")}, **parts)
    fight = f"corps combat jena lannes {WINS_BY_TWO}"
    assert "cannot go from Jena to Jena" in nap.fails(f"{fight} --retreat-to jena")
    assert "left to the players" in " ".join(nap(fight).split())
    nap("undo")
    assert nap.json(f"{fight} --retreat-to a --retreat-to b")["outcome"]["route"] == ["a", "b"]
    assert nap.get("corps.hohenlohe.at") == "b"
    nap("replay")


def test_with_no_map_a_retreat_still_follows_its_axis(nap):
    unmapped(nap, {"lannes": french("kahla"), "hohenlohe": prussian("jena")})
    nap("corps move lannes --to jena --attack --cards 3")
    nap("corps combat jena --cards 1/0")
    assert nap.get("corps.lannes.at") == "kahla"


@pytest.mark.parametrize(("jena", "status"), [({}, 0), ({"adjacent": []}, 1)])
def test_only_an_empty_list_of_connections_shuts_an_area_in(nap, jena, status):
    unmapped(nap, {"ney": french("jena")}, areas={"jena": jena, "a": {"adjacent": ["b"]}, "b": {}})
    assert "--to" in nap.fails("corps move ney --next a --cards 3", 2)
    assert nap.run("corps move ney --to a --cards 3").status == status


def test_flags_that_stand_in_for_a_game_are_not_ignored_in_one(nap):
    start(nap, {"lannes": french("hill")})
    assert "--to" in nap.fails("corps move lannes --to field --distance 3 --enemy", 2)
    assert "at Hill already" in nap.fails("corps move lannes --to hill,field", 2)


@pytest.mark.parametrize("order", ["move hohenlohe --to ford --cards 3", "recovery"])
def test_a_forced_order_calls_off_the_combat_that_it_breaks(nap, order):
    start(nap, {"lannes": french("field"), "hohenlohe": prussian("field")})
    nap("corps combat field lannes --declare")
    assert "The combat at Field is called off." in nap(f"corps {order} --force")
    assert nap.json("status")["combat"] is None


def test_a_corps_that_a_correction_took_away_does_not_fight(nap):
    start(nap, {"lannes": french("field"), "a": prussian("field"), "b": prussian("field")})
    nap("corps combat field lannes --declare")
    nap("set corps.a.at port")
    assert nap.json("odds corps combat field --by defender.cards")["odds"][0]["outcome"] == 1
    nap("set corps.b.at port")
    assert "nap set combat null" in nap.fails("corps combat field")


def test_vedettes_deployed_beside_the_enemy_are_eliminated(nap):
    start(nap, {"lannes": french(None), "ruchel": prussian(None)}, fog_of_war=True)
    nap("corps setup france --place lannes=hill --vedettes north,port")
    nap("corps setup prussia --place ruchel=port --vedettes hill,town")
    assert {vedette["at"] for vedette in nap.get("vedettes").values()} == {"north", "town"}
    nap("check")


def test_status_offers_each_side_a_legal_deployment(nap):
    nap("new saale-1806")
    for nation in "france", "prussia":
        nap(nap.json(f"status --as {nation}")["due"][0].removeprefix("nap "))
    assert nap.json("status")["deploying"] == []


def test_no_flag_reinforces_a_corps_past_eight(nap):
    start(nap, {"lannes": french("hill", infantry=7)})
    assert "have 9" in nap.fails("corps reinforce lannes --strength 3 --infantry 2 --write")


@pytest.mark.parametrize(("spent", "cards"), [(False, 2), (True, 1)])
def test_a_spent_commander_defends_but_does_not_attack(nap, spent, cards):
    chiefs = {n: piece(n, "field", bonus=1, spent=spent) for n in ("france", "prussia")}
    start(nap, {"lannes": french("field"), "ruchel": prussian("field")}, commanders=chiefs)
    outcome = nap.json("corps combat field lannes --seed 1")["outcome"]
    assert (outcome["attacker"]["cards"], outcome["defender"]["cards"]) == (cards, 2)


def test_combat_cards_alone_reveal_the_blocks_and_settle_the_area(nap):
    corps = {"lannes": french("field"), "ruchel": prussian("field", infantry=1)}
    areas, axes = {"field": {"control": "prussia"}}, {"field": {"france": "hill"}}
    start(nap, corps, areas, retreat_axes=axes, fog_of_war=True)
    report = nap.json(f"combat-cards field --attacker france --as france {WINS_BY_TWO}")
    assert "Prussia reveals Ruchel." in said(report)
    assert (nap.get("areas.field.control"), nap.get("retreat_axes")) == ("france", {})


def test_a_block_that_is_turned_over_does_not_seem_to_come_or_go(nap):
    start(nap, {"lannes": french("field"), "ruchel": prussian("field")}, fog_of_war=True)
    declared = nap.json("corps combat field lannes --declare --as france")
    fought = nap.json("corps combat field --as france --cards 0/0 --cards 0/0")
    paths = {change["path"] for change in declared["changes"] + fought["changes"]}
    assert paths == {"combat", "corps.lannes.spent", "blocks.prussia-1.spent"}


def test_the_log_explains_only_a_numbered_entry(nap):
    start(nap, {"lannes": french("field")})
    assert "nap log 3 --why" in nap.fails("log --why", 2)


@pytest.mark.parametrize("path", ["areas.munchberg", "areas.munchberg.name"])
def test_get_prints_a_name_in_any_locale(nap, path):
    nap("new saale-1806")
    ascii_only = environment() | {"PYTHONIOENCODING": "ascii"}
    printed = subprocess.check_output([*NAP, "get", path], cwd=nap.folder, env=ascii_only)
    assert "Münchberg" in printed.decode()


def test_from_flags_the_ruling_says_what_each_corps_has_left():
    facts = {
        "attacker": {"corps": [{"infantry": 3, "cavalry": 1}], "deck": "prussia"},
        "defender": {"corps": [{"infantry": 4}]},
    }
    report = ruling("corps.combat-cards", facts, cards=[["0/0"], ["2/0"]])
    assert "Corps 1: infantry 3 → 2, cavalry 1 → 0" in said(report)
    assert "One loss must fall on Corps 1's cavalry." in said(report)
    assert "Both sides use Prussia's deck" in report["warnings"][0]
