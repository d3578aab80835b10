import shlex

import pytest

from tests.games.campaign.boards import force, quiet, roster, start, state
from tests.support import outcome, run_script

TURN = "campaign turn"


def taken(nap, capital, by, **changes):
    """January, with no round until March."""
    return quiet(nap, date="1806-01", forces__captor=force(by, capital, "infantry"), **changes)


def test_a_turn_is_a_month_and_clears_what_lasts_one(nap):
    quiet(nap)("campaign move grande-armee lorraine paris --dice 6")
    report = nap.json(TURN)
    game = state(nap)
    army = game.forces["grande-armee"]
    assert report["outcome"]["date"] == "1805-11"
    assert (game.nations["france"].activations, army.moved, army.forced_march) == (
        None,
        False,
        False,
    )
    assert "nap campaign activations france" in report["outcome"]["due"]


@pytest.mark.parametrize("month", range(1, 13))
def test_a_production_round_closes_every_third_month(nap, month):
    quiet(nap, date=f"1805-{month:02}")
    if month % 3 == 0:
        assert "nap economy round" in nap.fails(TURN)
        nap("economy round")
    assert nap.json(TURN)["outcome"]["date"] == (
        "1806-01" if month == 12 else f"1805-{month + 1:02}"
    )


def test_turns_of_two_months(nap):
    quiet(nap, date="1805-03", house_rules={"campaign": {"months_per_turn": 2}})("economy round")
    assert nap.json(TURN)["outcome"]["date"] == "1805-05"
    assert "production round" in nap.fails(TURN)
    nap("economy round")
    nap(TURN)
    assert nap.json(TURN)["outcome"]["date"] == "1805-09"


def test_a_turn_waits_for_battles_on_land_and_sea(nap):
    fight = {"bay-of-biscay": {"attacker": "rochefort", "defender": "western-squadron"}}
    refusal = start(nap, date="1805-10", sea_battles=fight).fails(TURN)
    assert "nap campaign engage swabia" in refusal
    assert "nap naval battle bay-of-biscay" in refusal


def test_prizes_return(nap):
    quiet(nap, prizes=[{"nation": "france", "turns": 1, "at": "gascony"}])(TURN)
    assert (state(nap).prizes, state(nap).fleets["rochefort"].squadrons) == ((), 3)


def test_a_game_of_generals_only_keeps_its_rounds_on_the_board(nap):
    assert start(nap, "generals-only", date="1809-06").json(TURN)["outcome"]["date"] == "1809-07"


@pytest.mark.parametrize(
    ("lost", "at_risk", "defeated"),
    [
        ({"vienna": 0}, ["austria"], []),
        ({"Vienna": 1}, [], ["austria"]),
        ({"moscow": 5}, [], []),
        ({"moscow": 5, "st-petersburg": 0}, ["russia"], []),
        ({"moscow": 5, "St Petersburg": 1}, [], ["russia"]),
        ({"paris": 1}, ["france"], []),
        ({"paris": 2}, [], ["france"]),
    ],
)
def test_capitals_from_flags(lost, at_risk, defeated):
    expected = {"at_risk": at_risk, "defeated": defeated, "game_over": defeated == ["france"]}
    assert outcome("campaign.capitals", {"lost": lost}) == expected


def test_a_capital_not_retaken_in_a_turn_defeats_its_nation_until_it_makes_peace(nap):
    taken(nap, "vienna", "france", forces__reserve=None)
    assert nap.json("status")["capitals_at_risk"]["austria"]["retake_by"] == "1806-02"
    assert nap.json(TURN)["outcome"]["at_risk"] == ["austria"]
    assert nap.json("campaign capitals")["outcome"]["defeated"] == ["austria"]
    assert not state(nap).nations["austria"].defeated
    assert nap.json(TURN)["outcome"]["defeated"] == ["austria"]
    assert nap.json("status")["due"][0] == "nap campaign peace austria france"
    nap("campaign peace austria france")
    assert nap.json("status")["defeated"] == []


@pytest.mark.parametrize(("winner", "defeated"), [("attacker", []), ("defender", ["austria"])])
def test_only_a_won_battle_retakes_a_capital(nap, winner, defeated):
    taken(nap, "vienna", "france", forces__reserve__at="tyrol", forces__bavarians=None)
    nap("campaign control vienna france")
    nap(TURN)
    nap("campaign activations austria")
    nap("campaign move reserve vienna")
    nap(f"campaign result vienna --winner {winner}")
    assert nap.json(TURN)["outcome"]["defeated"] == defeated


def test_russia_needs_both_capitals_held_at_once(nap):
    changes = {
        "date": "1806-01",
        "forces__third_corps__at": "moscow",
        "forces__imperial_guard": None,
    }
    start(nap, "europe-1805", **changes)(TURN)
    assert state(nap).nations["russia"].capital_lost is None
    nap("campaign control st-petersburg france")
    assert str(state(nap).nations["russia"].capital_lost) == "February 1806"


def test_paris_lost_for_two_turns_ends_the_game(nap):
    taken(nap, "paris", "austria")
    assert [nap.json(TURN)["outcome"]["game_over"] for _ in range(2)] == [False, False]
    nap("economy round")
    assert nap.json(TURN)["outcome"]["game_over"]
    assert state(nap).nations["france"].victory_points == -50
    assert "The game is over" in nap.fails(TURN)
    assert nap.json("status")["due"] == []


def test_londons_fall_raises_an_army_at_once_and_only_once(nap):
    quiet(nap, regions__baden__adjacent=["london"])("campaign move grande-armee london")
    army = state(nap).forces["home-army"]
    assert (army.nation, army.at, army.commander.command) == ("britain", "midlands", 5)
    raised = {"infantry": 2, "militia": 5, "light-cavalry": 1, "light-artillery": 1}
    assert roster(nap, "home-army") == raised
    nap("campaign move grande-armee baden --force")
    nap("campaign move grande-armee london --force")
    assert [f.nation for f in state(nap).forces.values()].count("britain") == 1


def test_london_does_not_fall_while_it_is_defended(nap):
    quiet(
        nap, regions__baden__adjacent=["london"], forces__moore=force("britain", "london", "guard")
    )
    nap("campaign move grande-armee london")
    assert not state(nap).home_army_raised
    nap("avoid-battle moore grande-armee --dice 1")
    assert state(nap).home_army_raised


def test_every_command_that_status_lists_runs(ulm):
    status = ulm.json("status")
    assert (status["date"], status["treasuries"]["britain"]) == ("1805-09", 20)
    assert status["activations"]["france"] is None
    assert "nap campaign turn" not in status["due"]
    for command in status["due"]:
        ulm([*shlex.split(command)[1:], "-n", "--seed", "1"])


def test_the_europe_map_is_whole(nap):
    nap("new europe-1805")
    game = state(nap)
    assert len(game.regions) >= 60
    assert sum(region.capital for region in game.regions.values()) == 8
    assert sum(not nation.minor for nation in game.nations.values()) == 7
    assert game.regions["tunis"].north_africa
    assert not game.regions["egypt"].north_africa


def test_the_script_plays_a_year(nap):
    printed = run_script("europe-1805.sh", nap.folder)
    assert "Austria has not retaken Vienna" in printed
    assert str(state(nap).date) == "August 1806"
    nap("check")
