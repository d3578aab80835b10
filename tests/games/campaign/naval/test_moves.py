"""Sailing, splitting, merging, convoys and ports."""

from fractions import Fraction

import pytest

from tests.support import odds, outcome, run_script

UNMAPPED = """format: 1
rules: [campaign, naval]
nations: {france: {activations: 3}, britain: {}}
fleets:
  toulon: {nation: france, at: gulf, squadrons: 2}
  watch: {nation: britain, at: straits}
"""


def test_each_sea_is_a_chance_of_interception():
    facts = {"enemy_squadrons": [2, 0, 1], "channel_at": 3}
    assert odds("naval.sail", facts, "intercepted")[False] == Fraction(3, 5) * Fraction(1, 2)
    assert outcome("naval.sail", facts, [40]) == {"intercepted": True, "moves": 1, "at": None}


def test_a_fleet_finds_its_way_on_one_activation(sea):
    sea("naval sail keith bay-of-biscay")
    sea("naval sail keith mid")
    fleet = sea.get("fleets.keith")
    assert (fleet["at"], fleet["from"], fleet["sailed"]) == ("mid-atlantic", "bay-of-biscay", 3)
    assert sea.get("nations.britain.activations") == 2


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("sail keith mediterranean", "takes 4"),
        ("sail keith gibraltar", "takes 4"),
        ("sail keith picardy", "not a friendly port"),
        ("sail keith midlands", "has no port"),
        ("sail keith london", "already in London"),
        ("sail cornwallis london north-sea", "ends when it enters a port"),
        ("intercept keith", "in port"),
        ("split keith scouts --squadrons 3", "only 2 squadrons"),
        ("split keith scouts --squadrons 2", "leave nothing"),
        ("split keith scouts --admirals 1", "0 admirals"),
        ("split keith Nelson", "already a fleet"),
        ("merge keith nelson", "not together"),
        ("merge keith keith", "itself"),
        ("merge ganteaume texel", "not of one nation"),
        ("convoy expedition channel", "name the region"),
        ("convoy expedition provence", "3 seas at most"),
        ("convoy expedition amsterdam --escort nelson", "must be in London or North Sea"),
        ("convoy boulogne london --escort cornwallis", "not on the convoy's side"),
        ("sortie london", "No fleet or prize"),
        ("battle channel", "No two fleets"),
    ],
)
def test_refusals(sea, line, reason):
    assert reason in sea.fails(f"naval {line}")


def test_moves_add_up_over_a_turn_and_a_port_ends_them(sea):
    sea("naval sail keith bay-of-biscay")
    assert "has 1 left" in sea.fails("naval sail keith mediterranean")
    sea("naval sail cornwallis london")
    assert "ended the move" in sea.fails("naval sail cornwallis channel")


def test_a_move_needs_an_activation_unless_the_umpire_says_otherwise(sea):
    sea("set nations.britain.activations 0")
    assert "no activation" in sea.fails("naval sail keith north-sea")
    sea("naval sail keith mediterranean --force")
    assert sea.get("fleets.keith.at") == "mediterranean"


def test_of_two_equal_ways_the_safer_is_taken(sea):
    sea.edit("amsterdam], ports: [channel]", "amsterdam], ports: [channel, north-sea]")
    assert sea.json("naval convoy boulogne london")["dice"] == []


def test_an_interception_ends_the_move_in_a_battle(sea):
    sea.edit("channel, squadrons: 3", "channel, squadrons: 1")
    assert not sea.json("naval sail texel brittany --dice 51 -n")["outcome"]["intercepted"]
    sea("naval sail texel brittany --dice 50")
    assert sea.get("sea_battles.channel.attacker") == "texel"
    assert (sea.get("fleets.texel.at"), sea.get("fleets.texel.from")) == ("channel", "north-sea")
    assert "nap naval battle channel" in sea.json("status")["due"]
    for line in ("sail texel brittany", "sail keith channel", "split cornwallis"):
        assert "comes first" in sea.fails(f"naval {line}")


def test_a_fleet_placed_by_hand_can_be_intercepted(sea):
    sea("set fleets.ganteaume.at channel")
    assert sea.json("status")["contested_seas"] == ["channel"]
    sea("naval intercept ganteaume --dice 100")
    assert sea.get("sea_battles.channel.defender") == "cornwallis"


def test_what_the_game_leaves_out_is_unknown(nap):
    nap.write(UNMAPPED)
    assert "--enemy-squadrons" in nap.fails("naval sail toulon straits", 2)
    assert "one number for each" in nap.fails("naval sail toulon straits --enemy-squadrons 1,1", 2)
    assert "counts as one move" in nap("naval sail toulon straits --enemy-squadrons 2 --dice 40")
    assert "--defender-squadrons" in nap.fails("naval battle straits", 2)
    nap("naval battle straits --defender-squadrons 3 --dice 1,6,1,1,6,1")
    assert list(nap.get("fleets")) == ["watch"]
    assert nap.get("fleets.watch.squadrons") == 3


def test_splitting_and_merging_neither_gain_nor_lose(sea):
    sea("naval split nelson 'Lee Column' --squadrons 3 --admirals 1")
    assert (sea.get("fleets.lee-column.squadrons"), sea.get("fleets.nelson.squadrons")) == (3, 4)
    sea("naval sail lee bay-of-biscay mid-atlantic")
    sea("naval merge nelson lee")
    fleet = sea.get("fleets.nelson")
    assert (fleet["squadrons"], fleet["admirals"], fleet["sailed"]) == (7, 1, 2)
    assert "lee-column" not in sea.get("fleets")


def test_a_convoy_lands_with_its_escort_offshore(sea):
    sea("naval convoy expedition picardy --escort keith")
    force = sea.get("forces.expedition")
    assert (force["at"], force["from"], force["attacking"]) == ("picardy", "london", True)
    assert (sea.get("fleets.keith.at"), sea.get("nations.britain.activations")) == ("channel", 2)
    assert "already moved" in sea.fails("naval convoy expedition london")


def test_a_convoy_caught_alone_turns_back(sea):
    report = sea.json("naval convoy boulogne london --dice 1")
    assert report["outcome"]["result"] == "turned-back"
    assert [mark["path"] for mark in report["stand_ins"]] == ["naval.convoy.unescorted"]
    assert (sea.get("forces.boulogne.at"), sea.get("sea_battles")) == ("picardy", {})


def test_a_house_rule_drowns_it(sea):
    sea.edit("date:", "house_rules: {naval.unescorted: lost}\ndate:")
    sea("naval convoy boulogne london --dice 1")
    assert "boulogne" not in sea.get("forces")


@pytest.mark.parametrize(
    ("dice", "result", "ends_in"),
    [("61,6,1", "landed", "london"), ("60,6,1", "turned-back", "picardy")],
)
def test_an_escorted_convoy_goes_on_only_if_the_escort_wins(sea, dice, result, ends_in):
    sea.edit("channel, squadrons: 3", "channel, squadrons: 1")
    sea.edit("brittany, squadrons: 4", "picardy, squadrons: 1")
    sea("naval convoy boulogne london --escort ganteaume --dice 50")
    assert sea.get("forces.boulogne.at") == "picardy"
    assert sea.json(f"naval battle channel --dice {dice}")["outcome"]["convoy"] == result
    assert sea.get("forces.boulogne.at") == ends_in


def test_a_convoy_that_fights_through_can_be_caught_again(sea):
    sea.edit("channel, squadrons: 3", "channel, squadrons: 1")
    sea.edit("brittany, squadrons: 4", "picardy, squadrons: 1")
    sea("set fleets.keith.at bay-of-biscay")
    sea("naval convoy boulogne asturias --escort ganteaume --dice 50")
    sea("naval battle channel --dice 61,6,1,40")
    battle = sea.get("sea_battles")["bay-of-biscay"]
    assert (battle["convoy"], battle["route"]) == ("boulogne", ["asturias"])


def test_a_conquered_port_turns_its_fleets_out_into_the_safer_sea(sea):
    sea("set regions.brittany.owner britain")
    assert "nap naval sortie brittany" in sea.json("status")["due"]
    assert not sea.json("naval sortie brittany")["outcome"]["intercepted"]
    assert sea.get("fleets.ganteaume.at") == "bay-of-biscay"


@pytest.mark.parametrize("line", ["sortie brittany", "intercept nelson"])
def test_nothing_is_played_once_the_game_is_over(sea, line):
    sea("set regions.brittany.owner britain")
    sea("set game_over peace")
    assert "The game is over" in sea.fails(f"naval {line}")


def test_a_fleet_caught_outside_its_lost_port_cannot_go_back_in(sea):
    sea("set regions.brittany.owner britain")
    sea("naval sortie brittany --sortie-to channel --dice 100")
    sea("set fleets.ganteaume.squadrons 1")
    sea("set fleets.cornwallis.squadrons 1")
    report = sea.json("naval battle channel --dice 1,1,1,1,1,1 --choose withdraw")
    assert report["outcome"]["to"] == "picardy"


def test_prizes_leave_a_conquered_port(sea):
    sea.edit("fleets:", "prizes: [{nation: spain, at: western-spain, turns: 1}]\nfleets:")
    sea.edit("france, at: western-spain", "france, at: provence")
    sea("set regions.western-spain.owner britain")
    sea("naval sortie western-spain")
    assert sea.get("prizes.0.at") == "asturias"


def test_taking_control_of_a_port_forces_the_fleet_out_at_once(sea):
    sea("campaign control western-spain britain --dice 100")
    assert sea.get("sea_battles.mid-atlantic.attacker") == "villeneuve"
    assert "sea battle" in sea.fails("campaign turn")


def test_prizes_serve_after_two_turns_and_fleets_may_move_again(sea):
    sea.edit("fleets:", "prizes: [{nation: britain, at: london, turns: 2, squadrons: 3}]\nfleets:")
    sea("naval sail nelson gibraltar")
    sea("campaign turn")
    assert (sea.get("fleets.keith.squadrons"), sea.get("prizes.0.turns")) == (2, 1)
    assert (sea.get("fleets.nelson.sailed"), sea.get("fleets.nelson.halted")) == (0, False)
    sea("campaign turn")
    assert (sea.get("fleets.keith.squadrons"), sea.get("prizes")) == (5, [])


def test_a_prize_starts_a_fleet_where_its_nation_has_none(sea):
    sea.edit("fleets:", "prizes: [{nation: spain, at: western-spain, turns: 1}]\nfleets:")
    sea("campaign turn")
    assert sea.get("fleets.western-spain-fleet.squadrons") == 1
    assert sea.get("fleets.villeneuve.squadrons") == 5


def test_an_unopposed_landing_in_london_raises_the_home_army(sea):
    sea("naval convoy expedition amsterdam")
    sea("naval sail cornwallis north-sea")
    sea("naval convoy boulogne london")
    assert sea.get("home_army_raised")


def test_a_force_that_faces_the_enemy_cannot_embark(sea):
    sea("naval convoy expedition picardy")
    assert "face of the enemy" in sea.fails("naval convoy boulogne london")


def test_check_finds_a_fleet_inland(sea):
    sea.edit("britain, at: london, squadrons", "britain, at: midlands, squadrons")
    ran = sea.run("check")
    assert (ran.status, "midlands has no port" in ran.out + ran.err) == (1, True)


def test_the_example_plays(tmp_path):
    printed = run_script("trafalgar-1805.sh", tmp_path)
    assert "Prizes refitting" in printed
    assert "November 1805" in printed


def test_a_merge_keeps_the_players_own_keys(sea):
    sea.edit("cornwallis: {", "cornwallis: {notes: old, ")
    sea.edit("keith:      {", "keith: {x-flag: red, notes: new, ")
    sea("naval sail keith channel")
    assert "notes of Keith" in sea("naval merge cornwallis keith")
    assert (sea.get("fleets.cornwallis.x-flag"), sea.get("fleets.cornwallis.notes")) == (
        "red",
        "old",
    )


@pytest.mark.parametrize("route", ["[]", "[channel]", "[paris, amsterdam]"])
def test_a_convoys_route_must_end_ashore(sea, route):
    sea("set fleets.texel.at north-sea")
    sea("naval convoy expedition amsterdam --escort keith --dice 1")
    sea.edit("route: [amsterdam]", f"route: {route}")
    assert "region to land in" in sea.fails("naval battle north-sea")
    assert sea.run("check").status == 1


def test_a_battle_that_cannot_be_fought_says_how_to_call_it_off(sea):
    sea("set fleets.gravina.at mid-atlantic")
    sea("naval intercept nelson --dice 1")
    sea("set fleets.gravina.squadrons 0")
    sea(sea.fails("naval battle mid-atlantic").split(": nap ")[1])
    assert sea.json("status")["sea_battles"] == []
