"""Rules that must hold by whichever command the players get there."""

import shlex

import pytest

from tests.games.campaign.boards import force, quiet, start, state


@pytest.mark.parametrize(
    "command",
    [
        "avoid-battle danube grande-armee",
        "initiative grande-armee danube",
        "campaign engage swabia",
        "campaign retreat swabia --beaten defender",
        "campaign result swabia --winner attacker",
        "campaign activations france",
        "campaign insurrection",
        "campaign war prussia france",
        "land experience danube infantry --kills 1",
        "land general-risk danube --battle-losses 1",
        "land battle swabia",
        "colonial-trade",
        "production france",
        "economy round",
        "economy buy france infantry",
        "economy subsidy britain austria 1",
    ],
)
def test_nothing_is_played_once_the_game_is_over(nap, command):
    start(nap, game_over="Paris was not retaken")
    assert nap.fails(command).count("The game is over") == 1
    assert nap.json(f"{command} --force --seed 1")["saved"]


def test_napoleons_army_still_retreats_when_he_falls(ulm):
    ulm('campaign result swabia --winner defender --lost "grande: Napoleon, Murat"')
    game = state(ulm)
    assert game.game_over and game.nations["france"].victory_points == -100
    assert (game.forces["grande-armee"].at, game.forces["grande-armee"].generals) == ("baden", ())


@pytest.mark.parametrize(
    ("changes", "dice", "commands"),
    [
        ({"forces__reserve": None}, "--dice 7", [7]),
        ({}, "", []),
        ({"forces__reserve": None, "nations__austria__controlled": False}, "", []),
    ],
)
def test_a_result_replaces_only_a_playing_nations_last_general(nap, changes, dice, commands):
    start(nap, **changes)
    nap(f'campaign result swabia --winner attacker --lost "danube: Mack" {dice}')
    assert [general.command for general in state(nap).forces["danube"].generals] == commands


def test_a_small_action_replaces_the_last_general_who_then_retreats(nap):
    start(nap, forces__reserve=None, forces__danube__units=[])
    report = nap.json("campaign small-action swabia --dice 10,6")
    assert [die["die"] for die in report["dice"]] == ["d100", "d8"]
    danube = state(nap).forces["danube"]
    assert (danube.at, [general.command for general in danube.generals]) == ("tyrol", [6])


CORNERED = {
    "forces__ney": force("france", "tyrol", "infantry"),
    "forces__bavarians__nation": "france",
}


@pytest.mark.parametrize(
    "command", ["campaign retreat swabia --beaten defender", "avoid-battle danube grande-armee"]
)
@pytest.mark.parametrize(
    ("reserve", "post"),
    [(None, "austria-staff"), (force("austria", "vienna", "militia", generals=()), "reserve")],
)
def test_a_last_general_lost_with_his_army_is_replaced_as_the_turn_ends(
    nap, command, reserve, post
):
    start(nap, date="1805-10", forces__reserve=reserve, forces__danube__units=["guard"], **CORNERED)
    assert "Austria has lost its last general" in nap(command)
    assert "Austria has lost its last general" in nap("status")
    nap("campaign turn --dice 8")
    game = state(nap)
    assert (game.forces[post].at, game.forces[post].commander.command) == ("vienna", 8)
    assert not game.nations["austria"].general_due


def raided(nap, cedes=False):
    """Ney takes Vienna in November and leaves it in December."""
    ney, reserve = force("france", "munich", "infantry"), force("austria", "tyrol", "infantry")
    quiet(nap, date="1805-11", forces__ney=ney, forces__reserve=reserve)
    nap("campaign move ney vienna")
    if cedes:
        nap("campaign control vienna france")
    nap("campaign turn")
    nap("campaign activations france")
    nap("campaign move ney munich")


@pytest.mark.parametrize("cedes", [False, True])
def test_a_capital_stays_lost_when_its_captor_marches_on(nap, cedes):
    raided(nap, cedes)
    status = nap.json("status")
    assert status["capitals_at_risk"]["austria"]["retake_by"] == "1805-12"
    assert status["occupied"] == ({} if cedes else {"vienna": "france"})
    assert {"danube", "reserve"} <= set(status["out_of_supply"])
    assert nap.json("economy round")["outcome"]["points"]["austria"] == 2 + 2
    assert "Vienna" in nap.fails("economy buy austria infantry --at vienna")
    assert nap.json("campaign turn")["outcome"]["defeated"] == ["austria"]


@pytest.mark.parametrize("remedy", ["move reserve vienna", "peace austria france"])
def test_troops_or_a_peace_free_a_captured_capital(nap, remedy):
    raided(nap)
    nap("campaign activations austria")
    nap(f"campaign {remedy}")
    assert state(nap).regions["vienna"].captured_by is None
    assert nap.json("economy round")["outcome"]["points"]["austria"] == 10 + 2 + 2
    assert nap.json("campaign turn")["outcome"]["defeated"] == []


def test_a_ceded_capital_that_is_retaken_stays_free_when_the_army_leaves(nap):
    raided(nap, cedes=True)
    nap("campaign activations austria")
    nap("campaign move reserve vienna")
    nap("campaign move reserve tyrol --force")
    nap("economy round")
    assert nap.json("campaign turn")["outcome"]["defeated"] == []


def test_a_convoy_that_is_destroyed_ashore_leaves_its_escorts_battle(nap):
    battle = {"attacker": "rochefort", "defender": "western-squadron", "convoy": "grande-armee"}
    start(nap, sea_battles={"bay-of-biscay": battle}, fleets__rochefort__at="bay-of-biscay")
    nap("set forces.grande-armee.generals []")
    nap("set forces.grande-armee.units [guard]")
    nap('campaign result swabia --winner defender --lost "grande: guard"')
    assert state(nap).sea_battles["bay-of-biscay"].convoy is None


def test_any_other_region_is_occupied_only_while_troops_stand_in_it(nap):
    quiet(nap, forces__ney=force("france", "munich", "infantry"))
    nap("campaign move ney tyrol")
    status = nap.json("status")
    assert (status["occupied"], status["out_of_supply"]) == ({"tyrol": "france"}, ["danube", "ney"])
    nap("campaign turn")
    nap("campaign activations france")
    nap("campaign move ney munich")
    assert nap.json("status")["occupied"] == {}


@pytest.mark.parametrize("command", ["initiative", "campaign engage"])
def test_the_force_that_marched_in_is_the_attacker(nap, command):
    quiet(nap)
    nap("campaign move grande swabia")
    assert "marched in" in nap.fails(f"{command} danube grande-armee")


def test_a_forced_march_leads_in_no_procedure(nap):
    tired = force("france", "swabia", "14 infantry", forced_march=True, attacking=True)
    start(nap, forces__ney=tired | {"from": "tyrol"}, forces__grande_armee__attacking=True)
    assert "forced march" in nap.fails("initiative ney danube")
    assert nap.json("campaign battle-size swabia")["facts"]["units"] == 12
    assert "where the attacker came from" in nap.fails("avoid-battle danube grande --to tyrol")
    nap("avoid-battle danube ney")
    nap("initiative grande-armee danube")
    assert state(nap).battles["swabia"].attacker == "grande-armee"


@pytest.mark.parametrize(("units", "saved"), [(12, True), (5, False)])
def test_a_count_that_contradicts_the_game_makes_engage_a_what_if(ulm, units, saved):
    assert ulm.json(f"campaign engage swabia --units {units}")["saved"] == saved


def test_a_battle_of_unlisted_units_takes_its_counts_as_flags_and_is_fought_on_the_board(nap):
    nap("new generals-only")
    assert "--enemy-cavalry" in nap.fails("campaign engage davout charles", 2)
    counts = "--units 9 --enemy-units 8 --cavalry 3 --enemy-cavalry 0"
    nap(f"campaign engage davout charles {counts} --dice 6,6,3,2")
    initiative = state(nap).battles["charles-v-davout"].initiative
    assert (initiative.margin, initiative.routed) == (12 + 2 + 3 + 1 - 5 - 3, 4)
    nap(shlex.split(nap.json("status")["due"][0])[1:])
    assert not state(nap).battles


def test_what_the_game_does_not_track_is_not_taken_for_nothing(nap):
    start(nap, "generals-only", date="1809-06", nations__france__treasury=18)
    assert "does not list the units" in nap.fails("campaign upgrade davout skirmishers")
    assert "nor any of its units" in nap.fails("campaign split davout vanguard infantry")
    nap("economy buy france infantry general --dice 4")
    forces = state(nap).forces
    assert len(forces["napoleon"].generals) == 1
    assert (forces["france-recruits"].size, forces["france-recruits"].commander.command) == (1, 4)


def test_not_even_the_umpire_makes_a_force_fight_itself(ulm):
    assert "cannot fight itself" in ulm.fails("avoid-battle danube danube --force")


def test_status_clears_a_battle_whose_forces_were_parted_by_hand(ulm):
    ulm("avoid-battle danube grande-armee --dice 8")
    ulm("set forces.danube.at tyrol")
    ulm(shlex.split(ulm.json("status")["due"][0])[1:])
    assert not state(ulm).battles


def test_a_nation_at_war_with_itself_is_a_fault_in_the_file(nap):
    start(nap, nations__prussia__at_war=["prussia"])
    assert "at war with itself" in nap.fails("status")


def test_the_flag_for_who_won_is_named(ulm):
    assert "--beaten attacker" in ulm.fails("campaign retreat swabia", 2)
    assert "give --winner" in ulm.fails("campaign result swabia", 2)


def test_a_force_far_over_its_limit_is_split_by_stages(nap):
    quiet(nap, forces__reserve__units=["45 infantry"])
    assert "may hold 20" in nap.fails('campaign split reserve first "21 infantry"')
    nap('campaign split reserve first "20 infantry"')
    assert state(nap).forces["reserve"].size == 25


def test_a_region_that_nobody_owns_is_friendly_to_nobody(nap):
    start(nap, regions__swabia__owner=None)
    report = nap.json("avoid-battle danube grande-armee")
    assert (report["facts"]["friendly_region"], report["warnings"]) == (False, [])


def test_nations_are_called_to_move_in_their_order(nap):
    quiet(nap, nations__france__activations=None)
    called = [line.split()[-1] for line in nap.json("status")["due"] if "activations" in line]
    assert called == ["france", "britain", "austria", "spain"]
