"""The story of a game, and its changes in words."""

import re
from html import unescape

import pytest

from nap_cli.engine.dice_source import no_randomness
from nap_cli.engine.game_map import Counter, GameMap, Place
from nap_cli.gamefile.change_words import changes_in_words
from nap_cli.gamefile.load import load
from nap_cli.gamefile.movements import marches
from nap_cli.session.replay import led_again
from nap_cli.session.retrace import retraced
from nap_cli.store.gamefile import GameFile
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


@pytest.mark.parametrize(("die", "is_told"), [(1, False), (6, True)])
def test_a_surrender_and_the_fall_of_a_fort_are_told_without_unfolding(nap, die, is_told):
    nap("new coalition-1805")
    nap("set forces.grande-armee.at moravia nations.austria.defeated true")
    nap(f"logistics siege moravia --dice {die}")
    nap("diplomacy peace austria")
    summary = nap("log --markdown --summary")
    assert "News: Austria surrenders." in summary
    assert ("News: The siege of Moravia." in summary) == is_told
    assert "<p>Austria surrenders.</p>" in nap("log --html -")


def test_news_and_battles_are_told_in_the_order_that_they_happened(nap):
    nap("new coalition-1805")
    nap("set forces.grande-armee.at swabia nations.naples.defeated true")
    nap("diplomacy peace naples")
    nap("land battle swabia --seed 1")
    for story in nap("log --markdown --summary"), nap("log --html -"):
        assert story.index("Naples surrenders.") < story.index("wins after")


def test_a_battle_is_told_with_its_casualties_and_an_undone_one_is_not(ulm):
    ulm(["land", "battle", "swabia", "--seed", "1", "--note", "<b>what a day</b>"])
    page = ulm("log --html -")
    assert "<h3>The battle of Swabia</h3>" in page
    assert "All units" in page
    assert "&lt;b&gt;what a day" in page
    assert "<b>" not in page
    ulm("undo")
    assert "battle of Swabia" not in ulm("log --markdown --summary")


def marked(page, kind):
    """What each arrow or battle of that kind on the page's maps stands for."""
    return [unescape(tip) for tip in re.findall(f'<g class="{kind}"><title>(.*?)</title>', page)]


def test_a_march_is_an_arrow_and_a_correction_or_a_dry_run_is_not(nap):
    nap("new danube-1809")
    nap("campaign activations france --seed 1")
    nap("campaign move davout swabia")
    nap("set forces.davout.at paris")
    nap("campaign move army-of-germany alsace -n")
    assert marked(nap("log --html -"), "march") == ["Davout's Corps: Ratisbon to Swabia"]


def test_a_march_follows_its_route(nap):
    nap("new jena-1806")
    nap("set corps.davout.at erfurt")
    nap("corps move davout --to auerstedt --cards 5")
    legs = ["Davout: Erfurt to Weimar", "Davout: Weimar to Auerstedt"]
    assert marked(nap("log --html -"), "march") == legs


def test_troops_that_join_another_force_still_have_their_arrow():
    def with_counters(**counters):
        return GameMap(dict.fromkeys("ab", Place("")), {}, counters, "", {})

    before = with_counters(ney=Counter("Ney", "F", "a", 3), soult=Counter("Soult", "F", "b", 4))
    joined = with_counters(soult=Counter("Soult", "F", "b", 7))
    assert list(marches(before, joined, "b", ())) == [("F", "a", "b", "Ney")]
    destroyed = with_counters(soult=Counter("Soult", "F", "b", 4))
    assert list(marches(before, destroyed, "b", ())) == []


def test_a_battle_is_marked_where_it_fell_with_its_losses_and_the_retreat(ulm):
    outcome = ulm.json("land battle swabia --seed 1")["outcome"]
    page = ulm("log --html -")
    assert marked(page, "battle") == ["Battle at Swabia"]
    [retreat] = marked(page, "retreat")
    assert retreat.endswith(f"Swabia to {outcome['to'].title()}")
    lost = [outcome[f"{role}_losses"] for role in ("attacker", "defender")]
    shown = re.findall(r"\b[A-Z] −(\d+)", re.search("<figure.*?</figure>", page, re.S)[0])
    assert sorted(map(int, shown)) == sorted(filter(None, lost))


@pytest.mark.parametrize("name", ["waterloo-1815", "saale-1806", "italy-1796", "cardless-1809"])
def test_each_turn_is_retraced_as_it_really_ended(nap, name):
    nap(f"new {name}")
    nap("play --seat all=doctrine --seed 2")
    *_, (entry, before, after) = GameFile(nap.game).history()
    before, after = load(before, "before"), load(after, "after")
    runner = led_again(entry, before, no_randomness).runner
    true = {ruled.report["turn"]: ruled.after for ruled in runner.rulings}
    unrecorded = {key: value for key, value in entry.items() if key != "progress_by_turn"}
    for recorded in entry, unrecorded:
        ends = {step.ruling["turn"]: step for step in retraced(recorded, before, after)}
        assert all(step.has_score for step in ends.values())
        for turn, step in list(ends.items())[:-1]:
            assert step.after.states[runner.base] == true[turn]
    if name == "saale-1806":  # as if its orders were no longer legal
        steps = retraced(unrecorded | {"orders": []}, before, after)
        for turn, step in {step.ruling["turn"]: step for step in steps}.items():
            now, then = step.after.states[runner.base].play, true[turn].play
            assert step.has_score and (now.held, now.inflicted) == (then.held, then.inflicted)
    page = nap("log --html -")
    fought = sum(int(n) - 1 for n in re.findall(r">(\d+) battles</text>", page))
    assert fought + len(marked(page, "battle")) == page.count("<article>")


def test_a_side_sees_the_enemy_march_but_not_who_marches(nap):
    nap("new saale-1806")
    nap("play --seat all=doctrine --seed 1")
    whole, seen = (
        marked(nap(f"log --html - --as {who}"), "march") for who in ("umpire", "prussia")
    )
    assert any("Davout" in tip for tip in whole)
    assert not any("Davout" in tip for tip in seen)
    assert any(tip.startswith("Block #") and "Bamberg to" in tip for tip in seen)
    public = nap("log --html - --as public")
    assert "As every side saw it" in public
    assert not any("Davout" in tip or "Brunswick" in tip for tip in marked(public, "march"))


def test_the_story_keeps_a_sides_secrets(nap):
    nap("new saale-1806")
    nap("play --auto --seed 1")
    nap("play --auto --seed 2")
    for form in "--html -", "--markdown --summary":
        assert "Davout" in nap(f"log {form} --as umpire")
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
    assert told(nap, "8 infantry", "6 infantry") == ["Davout: loses 2 infantry"]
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
