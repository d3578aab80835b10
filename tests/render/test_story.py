"""The story of a game, and its changes in words."""

import re

import pytest

from nap_cli.gamefile.change_words import changes_in_words
from nap_cli.gamefile.load import load
from tests.games.test_every_procedure import check_totals


def test_a_game_played_in_one_command_has_a_chapter_and_a_map_for_each_turn(nap):
    nap("new waterloo-1815")
    result = nap.json("play --seat all=doctrine --seed 3")["result"]
    turns = nap.get("turn") - 1
    page = nap("log --html -")
    assert re.findall(r"<h2>Turn (\d+)</h2>", page) == [str(n) for n in range(1, turns + 1)]
    maps = re.findall(r"<figure.*?</figure>", page, re.S)
    assert len(maps) == turns
    assert len({re.sub(r"[Tt]urn.\d+", "", one) for one in maps}) > 1
    assert not re.search(r"<script|<link|<img|src=|https?://(?!www.w3.org)", page)
    summary = nap("log --markdown --summary")
    assert summary.count("\n## Turn") == turns
    last = [line for line in summary.splitlines() if line.startswith("Score:")][-1]
    assert re.findall(r"\d+", last) == [str(score) for score in result["scores"].values()]


def test_a_battle_is_told_with_its_casualties_and_an_undone_one_is_not(ulm):
    ulm(["land", "battle", "swabia", "--seed", "1", "--note", "<b>what a day</b>"])
    page = ulm("log --html -")
    assert "<h3>The battle of Swabia</h3>" in page
    assert "All units" in page
    assert "&lt;b&gt;what a day" in page
    assert "<b>" not in page
    ulm("undo")
    assert "battle of Swabia" not in ulm("log --markdown --summary")


def test_the_story_keeps_a_sides_secrets(nap):
    nap("new saale-1806")
    nap("play --auto --seed 1")
    nap("play --auto --seed 2")
    for form in "--html -", "--markdown --summary":
        assert "Davout" in nap(f"log {form}")
        assert "Davout" not in nap(f"log {form} --as prussia")


@pytest.mark.parametrize("flags", ["--summary", "--html a.html --markdown", "3 --html a.html"])
def test_the_story_is_of_the_whole_game(ulm, flags):
    assert "whole game" in ulm.fails(f"log {flags}", 2)


def told(nap, old, new):
    text = nap.game.read_text("utf-8")
    assert old in text
    return changes_in_words(load(text, "a"), load(text.replace(old, new, 1), "b"))


def test_changes_are_told_in_the_games_words(nap):
    nap.write(
        "format: 1\nrules: [campaign]\nnations: {france: {}}\nforces:\n"
        "  davout: {nation: france, at: baden, generals: [{name: Davout, command: 9}"
        ", {name: Murat, command: 6}], units: [8 infantry, guard]}\n"
        "  ney: {nation: france, generals: []}\n"
    )
    murat = ", {name: Murat, command: 6}"
    assert told(nap, murat, "") == ["Murat is killed"]
    assert told(nap, "8 infantry", "6 infantry") == ["Davout: 8 → 6 infantry"]
    assert told(nap, "at: baden", "at: upper-swabia") == ["Davout: now in Upper Swabia"]
    rest = "], units: [8 infantry, guard]}\n  ney: {nation: france, generals: ["
    moved = told(nap, murat + rest, rest + murat[2:])
    assert moved == ["Davout: without Murat", "Ney: joined by Murat"]


def test_paths_stay_in_the_json_and_under_why(ulm):
    command = "avoid-battle danube grande-armee --dice 2 -n"
    assert "battles.swabia" not in ulm(command)
    assert "battles.swabia" in ulm(f"{command} --why")
    assert ulm.json(command)["changes"][0]["path"] == "battles.swabia"


def test_a_sum_with_a_secret_in_it_says_so_and_adds_up(nap):
    nap("new jena-1806")
    nap("set fog_of_war true")
    nap("set corps.davout.at " + (area := nap.get("corps.brunswick.at")))
    steps = nap.json(f"corps combat {area} --attacker france --as france --seed 1")["steps"]
    assert "Secret modifiers" in [step["label"] for step in steps]
    check_totals(steps)


def test_undo_takes_back_a_whole_turn(nap):
    nap("new waterloo-1815")
    nap("play --seat allies=doctrine --seed 1")
    while nap.get("turn") == 1:
        nap("play --auto --seed 1")
    start = nap.game.read_bytes()
    nap("play --auto --seed 1")
    nap("play --auto --seed 1")
    nap("undo --turn")
    assert nap.game.read_bytes() == start
    nap("undo --turn")
    assert (nap.get("turn"), nap.get("corps.reille.at")) == (1, "beaumont")


def test_undo_of_a_battle_needs_one(ulm):
    ulm("set weather mud")
    assert "no part of a battle" in ulm.fails("undo --battle")
