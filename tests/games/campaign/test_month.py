"""A side moves and then fights, and what follows from that for battles and capitals."""

import shutil

import pytest

from tests.support import ROOT

# Ney stands between two allied armies, each weaker than he is.
GAME = """
format: 1
rules: [campaign, economy, land]
date: 1805-10
victory: {last_turn: 1806-06}
nations:
  france:  {side: french, controlled: true, at_war: [austria, russia]}
  russia:  {side: allies, controlled: true}
  austria: {side: allies, controlled: true}
  spain:   {side: french, controlled: true, at_war: [austria]}
regions:
  paris:  {owner: france, capital: true, adjacent: [rhine, madrid, tyrol]}
  madrid: {owner: spain, capital: true, adjacent: [tyrol]}
  rhine:  {owner: france, adjacent: [vienna, poland]}
  vienna: {owner: austria, capital: true, adjacent: [buda]}
  buda:   {owner: austria, adjacent: [tyrol]}
  tyrol:  {owner: austria}
  poland: {owner: russia}
forces:
  ney:     {nation: france, at: rhine, generals: [{name: Ney, command: 6}], units: [4 infantry]}
  romana:  {nation: spain, at: paris, generals: [{name: Romana, command: 3}], units: []}
  kutuzov: {nation: russia, at: poland, generals: [{name: Kutuzov, command: 9}], units: [3 infantry]}
  mack:    {nation: austria, at: vienna, generals: [{name: Mack, command: 3}], units: [3 infantry]}
"""  # noqa: E501


@pytest.fixture
def game(nap):
    nap.write(GAME)
    return nap


def orders(nap):
    return [one["order"] for one in nap.json("orders")["orders"]]


def give(nap, *texts):
    for text in texts:
        nap(["play", text, "--seed", "1"])


def until_move_of(nap, nation, date="1805-10"):
    while (nap.get("date"), nap.get("play.nation")) != (date, nation):
        give(nap, "end buying" if nap.get("play.phase") == "production" else "end moves")


def test_the_french_side_moves_and_then_the_allies(game):
    game("play --seed 1")
    movers = []
    while game.get("date") == "1805-10":
        movers.append(game.get("play.nation"))
        give(game, "end moves")
    assert movers == ["france", "spain", "russia", "austria"]


def test_allies_attack_together(game):
    game("play --seed 1")
    until_move_of(game, "russia")
    give(game, "kutuzov to rhine")
    assert "mack to rhine" in orders(game)
    give(game, "mack to rhine")
    assert "6 against 4" in game("orders") and orders(game) == ["stand", "avoid battle"]


def test_a_nation_that_changes_sides_moves_once(game):
    game("play --seed 1")
    until_move_of(game, "russia")
    game("set nations.spain.side allies nations.spain.at_war []")
    give(game, "end moves", "end moves")
    assert game.get("date") == "1805-11"


@pytest.mark.parametrize(("others", "result"), [(0, "overrun"), (1, "battle")])
def test_avoiding_battle_counts_every_force_on_both_sides(game, others, result):
    game("set forces.ney.units [infantry]")
    if others:
        game("set forces.guard '{nation: france, at: rhine, generals: [], units: [infantry]}'")
    game("campaign move kutuzov rhine --force")
    game("campaign move mack rhine --force")
    report = game.json("avoid-battle ney mack --dice 8")
    assert (report["facts"]["enemy_command"], report["facts"]["enemy_units"]) == (9, 6)
    assert report["outcome"]["result"] == result


def test_a_capital_lost_in_the_french_turn_is_checked_that_month(game):
    game("set forces.mack.at buda")
    game("play --seed 1")
    assert "until the end of October 1805" in " ".join(game("play 'ney to vienna'").split())
    until_move_of(game, "austria")
    give(game, "end moves")
    assert game.get("nations.austria.side") is None


def test_a_capital_lost_in_the_allied_turn_is_checked_a_month_later(game):
    game("set forces.mack.at tyrol")
    game("play --seed 1")
    until_move_of(game, "austria")
    give(game, "mack to madrid")
    until_move_of(game, "austria", "1805-11")
    assert game.get("nations.spain.side") == "french"
    give(game, "end moves")
    assert game.get("nations.spain.side") is None


def test_france_has_two_whole_turns_to_retake_paris(game):
    game("set forces.mack.at tyrol forces.romana.at madrid")
    game("play --seed 1")
    until_move_of(game, "austria")
    give(game, "mack to paris")
    until_move_of(game, "austria", "1805-12")
    while not game.get("play.result"):
        assert game.get("date") == "1805-12"
        give(game, orders(game)[-1])
    assert "Paris" in game.get("play.result.reason")


def test_a_beaten_attacker_goes_back_and_fights_no_more_that_turn(game):
    game("play --seed 1")
    give(game, "ney to vienna", "end moves")
    game("set forces.kutuzov.at rhine")
    game("campaign retreat vienna --beaten attacker --force")
    assert game.get("forces.ney.at") == "rhine"
    game("play --seed 1")
    assert (game.get("play.side"), game.get("play.nation")) == ("allies", "austria")


def test_an_attacker_that_did_not_march_in_has_no_way_back(game):
    game("set forces.ney.from vienna forces.mack.at buda forces.kutuzov.at rhine")
    game("play --seed 1")
    give(game, "end moves")
    game("campaign retreat rhine --beaten attacker --force")
    assert game.get("forces.ney.at") == "paris"


def test_a_led_game_that_lists_no_fleets_has_none(game):
    game("set date 1805-09 nations.spain.at_war [austria,britain] nations.britain '{side: allies}'")
    assert game.json("play --seat all=doctrine --seed 1")["result"]


def test_allies_retreat_where_all_of_them_may_go(game):
    game("set forces.mack.at tyrol forces.kutuzov.at tyrol forces.kutuzov.units [infantry]")
    game("set forces.ney.at buda regions.paris.adjacent [rhine] regions.poland.adjacent [tyrol]")
    game("play --seed 1")
    give(game, "ney to tyrol", "end moves")
    game("campaign retreat tyrol --beaten defender --force")
    # Madrid is farther from Buda, but Spain is neutral to Russia.
    assert game.get("forces.mack.at") == game.get("forces.kutuzov.at") == "poland"


@pytest.mark.parametrize("path", ["date", "victory", "forces.mack.at", "forces.mack.units"])
def test_an_edit_cannot_take_away_what_play_needs(game, path):
    game("play --seed 1")
    assert "nap leads this game" in game.fails(f"set {path} null", 2)


def test_a_battle_that_an_edit_has_undone_is_called_off(game):
    game("play --seed 1")
    game("set battles.vienna '{attacker: ney, defender: mack}'")
    assert "called off" in game("play --seed 1")
    assert "ney to vienna" in orders(game)


def saved(nap, name):
    shutil.copytree(ROOT / "tests/fixtures/release-0.3.0" / name, nap.folder, dirs_exist_ok=True)


def test_a_month_that_release_0_3_began_gives_each_nation_one_move(nap):
    saved(nap, "coalition-1805-allies")  # Russia has moved and fought, and Austria is next
    date, movers = nap.get("date"), []
    while nap.get("date") == date and nap.get("play.phase") != "production":
        movers.append(nap.get("play.nation"))
        give(nap, next(one for one in orders(nap) if one.startswith("end")))
    assert list(dict.fromkeys(movers)) == ["austria", "spain"]
    assert nap.get("insurrection") == "over"
    assert "all move before it fights" in " ".join(nap("replay").split())


@pytest.mark.parametrize(
    "name", ["danube-1809-battle", "danube-1809-choice", "russia-1812", "coalition-1805-battle"]
)
def test_a_month_that_release_0_3_began_is_played_out(nap, name):
    saved(nap, name)
    nap(f"set victory.last_turn {nap.get('date')}")
    assert nap.json("play --seat all=doctrine --seed 1")["result"]


def test_an_occupied_objective_is_not_retaken_before_the_battle(game):
    game("set victory.objectives.rhine 5 forces.ney.at paris forces.mack.at rhine")
    give(game, "ney to rhine")
    assert game.get("forces.ney.at") == game.get("forces.mack.at") == "rhine"
    scores = {one["side"]: one["score"] for one in game.json("status")["standing"]}
    assert (scores["french"], scores["allies"]) == (0, 5)
