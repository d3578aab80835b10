from fractions import Fraction

import pytest

from nap_cli.games.campaign.rules.pieces import Pieces
from nap_cli.games.campaign.state.pieces import Unit
from nap_cli.records.load import read
from nap_cli.rulebook.rulebook import PRINTED
from tests.games.campaign.boards import force, quiet, roster, stand_ins, state
from tests.support import odds, outcome, ruling

DEFAULT_CV = {
    0: "militia partisans militia-cavalry",
    1: "irregular-cavalry cossacks",
    2: "infantry light-cavalry medium-cavalry cavalry light-artillery artillery horse-artillery",
    3: "elite-infantry heavy-cavalry heavy-artillery",
    4: "guard",
}


def test_a_unit_has_its_types_cv_unless_it_has_its_own():
    for cv, types in DEFAULT_CV.items():
        assert {PRINTED[Pieces].cv_of(read(Unit, kind)) for kind in types.split()} == {cv}
    assert PRINTED[Pieces].cv_of(Unit("guard", cv=0)) == 0


@pytest.mark.parametrize(
    "pieces",
    [
        {"units": [{"type": "guard", "cv": 7}]},
        {"generals": [{"command": 0}]},
        {"generals": [{"command": 13}]},
    ],
)
def test_ratings_out_of_range_are_faults(nap, pieces):
    assert "must be from" in quiet(nap, forces__bad={"nation": "france", **pieces}).fails("status")


def test_the_best_general_commands_and_none_is_a_unit(ulm):
    army = state(ulm).forces["grande-armee"]
    assert (army.commander.name, army.size) == ("Napoleon", 12)


@pytest.mark.parametrize(
    ("nation", "faces"),
    [
        ("France", [4, 4, 5, 5, 6, 6]),
        ("britain", [3, 4, 4, 5, 5, 6]),
        ("spain", [3, 3, 4, 4, 5, 6]),
    ],
)
def test_each_nation_has_its_own_die(nation, faces):
    reports = [ruling("campaign.activations", {"nation": nation}, [die]) for die in range(1, 7)]
    assert [report["outcome"]["activations"] for report in reports] == faces
    assert stand_ins(reports[0]) == ["campaign.activations.faces"]


def test_activations_are_rolled_once_a_turn(nap):
    quiet(nap)("campaign activations austria --dice 6 --modifier=-1")
    assert state(nap).nations["austria"].activations == 5
    assert "already rolled" in nap.fails("campaign activations austria")
    assert "Did you mean france" in nap.fails("campaign activations --nation frence", 2)


def test_a_move_costs_one_activation_in_any_terrain_and_is_remembered(nap):
    report = quiet(nap, regions__lorraine__terrain="mountains").json(
        "campaign move grande Lorraine"
    )
    army = state(nap).forces["grande-armee"]
    assert (army.at, army.from_, army.attacking) == ("lorraine", "baden", False)
    assert state(nap).nations["france"].activations == 2
    assert (report["dice"], report["stand_ins"]) == ([], [])


@pytest.mark.parametrize(
    ("changes", "route", "reason"),
    [
        ({}, "gascony", "Gascony does not adjoin Baden"),
        ({}, "baden", "in Baden already"),
        ({}, "lorraine tyrol", "Tyrol does not adjoin Lorraine"),
        ({}, "swabia tyrol", "Swabia holds enemy units"),
        ({"nations__france__activations": 0}, "lorraine", "no activation left"),
        ({"nations__france__activations": None}, "lorraine", "nap campaign activations france"),
        ({"forces__grande_armee__generals": []}, "lorraine", "has no general"),
        ({"forces__grande_armee__moved": True}, "lorraine", "already moved"),
        ({"forces__danube__at": "baden"}, "lorraine", "faces the enemy"),
        ({"forces__grande_armee__units": ["21 infantry"]}, "lorraine", "may hold 20 units"),
        ({"game_over": "Paris was not retaken"}, "lorraine", "The game is over"),
    ],
)
def test_refused_moves_and_the_umpires_word(nap, changes, route, reason):
    assert reason in quiet(nap, **changes).fails(f"campaign move grande-armee {route}")
    assert nap.json(f"campaign move grande-armee {route} --force --seed 1")["overruled"]


def test_a_force_with_no_generals_listed_is_asked_about(nap):
    quiet(nap, nations__bavaria__activations=3)
    assert "--general" in nap.fails("campaign move bavarians tyrol", 2)
    assert nap.json("campaign move bavarians tyrol --general")["outcome"]["to"] == "tyrol"


@pytest.mark.parametrize(
    ("die", "at", "origin"), [(3, "lorraine", "baden"), (4, "paris", "lorraine")]
)
def test_a_forced_march_adds_a_region_on_four(nap, die, at, origin):
    report = quiet(nap).json(f"campaign move grande-armee lorraine paris --dice {die}")
    army = state(nap).forces["grande-armee"]
    assert (army.at, army.from_, army.forced_march) == (at, origin, die == 4)
    assert state(nap).nations["france"].activations == 2
    assert stand_ins(report) == ["campaign.move.forced_march_on"]


def test_a_forced_march_from_flags():
    facts = {"forced_march": True}
    assert odds("campaign.move", facts, "regions") == {1: Fraction(1, 2), 2: Fraction(1, 2)}
    assert outcome("campaign.move", facts, [4], modifiers=["-1 mud"])["regions"] == 1


def test_whoever_marches_in_attacks_and_a_relief_joins_the_defence(nap):
    quiet(nap, forces__reserve__at="tyrol", nations__austria__activations=1)
    nap("campaign move grande-armee swabia")
    nap("campaign move reserve swabia")
    battle = nap.json("status")["battles"]["swabia"]
    assert battle == {"attackers": ["grande-armee"], "defenders": ["danube", "reserve"]}


def test_a_game_without_a_map_takes_any_region(nap):
    nap("new generals-only")
    nap("campaign activations france")
    assert nap.json("campaign move davout 'Upper Bavaria'")["outcome"]["to"] == "upper-bavaria"


@pytest.mark.parametrize(
    ("nation", "date", "general", "cards", "limit"),
    [
        ("austria", "1808-12", "Mack", [], 20),
        ("austria", "1809-01", "Mack", [], 25),
        ("prussia", "1812-12", "Yorck", [], 25),
        ("austria", "1813-01", "Mack", [], 30),
        ("france", "1813-01", "Napoleon", [], 20),
        ("spain", "1813-01", "Blake", [], 20),
        ("france", "1805-10", "Napoleon", ["berthier"], 25),
        ("france", "1805-10", "Ney", ["berthier"], 20),
    ],
)
def test_the_limit_on_an_army(nap, nation, date, general, cards, limit):
    forces = {
        "army": force(nation, "midlands", f"{limit - 1} infantry", generals=[general] * 30),
        "one": force(nation, "midlands", "guard"),
        "two": force(nation, "midlands", "guard"),
    }
    quiet(nap, date=date, forces=forces, **{f"nations__{nation}__cards": cards})
    assert nap.json("campaign merge army one")["outcome"]["units"] == limit
    assert f"may hold {limit} units, not {limit + 1}" in nap.fails("campaign merge army two")


def test_a_split_and_a_merge_keep_every_piece(nap):
    before = roster(quiet(nap, forces__grande_armee__moved=True), "grande-armee")
    nap("campaign split grande-armee 'Avant Garde' murat 2 'light cavalry' '4 infantry, guard'")
    assert roster(nap, "avant-garde") == {"guard": 1, "infantry": 4, "light-cavalry": 2}
    vanguard = state(nap).forces["avant-garde"]
    assert (vanguard.name, vanguard.at, vanguard.moved) == ("Avant Garde", "baden", True)
    assert vanguard.commander.name == "Murat"
    nap("campaign merge grande-armee avant")
    assert roster(nap, "grande-armee") == before
    assert len(state(nap).forces["grande-armee"].generals) == 2
    assert state(nap).nations["france"].activations == 3


def test_a_merge_keeps_the_players_own_keys_and_warns_of_a_clash(nap):
    wing = force("france", "baden", "guard", notes="new", **{"x-flag": "red"})
    quiet(nap, forces__wing=wing, forces__grande_armee__notes="old")
    warnings = nap.json("campaign merge grande-armee wing")["warnings"]
    assert warnings == ["Only the journal keeps the notes of Wing."]
    assert state(nap).forces["grande-armee"].own == {"notes": "old", "x-flag": "red"}


def test_pieces_are_picked_by_cv_or_name(nap):
    units = [
        {"type": "infantry", "cv": 3},
        "infantry",
        {"type": "infantry", "cv": 1},
        {"type": "guard", "name": "Old Guard"},
        "cossacks",
    ]
    quiet(nap, forces__army=force("france", "paris", *units, supply_trains=2))
    nap("campaign split army worst infantry")
    nap("campaign split army best 'infantry cv 3' 'old guard' 'supply train' cossacks")
    forces = state(nap).forces
    assert [unit.cv for unit in forces["worst"].units] == [1]
    assert [(unit.cv, unit.name) for unit in forces["best"].units[:2]] == [
        (3, None),
        (None, "Old Guard"),
    ]
    assert (forces["best"].supply_trains, forces["army"].supply_trains) == (1, 1)


@pytest.mark.parametrize(
    ("command", "status", "reason"),
    [
        ("split grande-armee new '7 infantry'", 1, "does not have 7 infantry"),
        ("split grande-armee new Ney", 1, "It has Napoleon, Murat"),
        ("split grande-armee new '0 infantry'", 2, "from 1 to 999"),
        ("split grande-armee Danube guard", 2, "a name that is free"),
        ("split grande-armee notes guard", 2, "a name that is free"),
        ("split reserve new Charles '4 infantry'", 1, "Each part"),
        ("merge danube reserve", 1, "not in the same region"),
        ("merge grande-armee bavarians", 1, "different nations"),
        ("merge danube danube", 1, "itself"),
        ("upgrade grande-armee skirmishers", 1, "has 0 line infantry"),
        ("upgrade danube horse-artillery --count 3", 1, "has 2 light artillery"),
    ],
)
def test_refused_reorganisations(nap, command, status, reason):
    assert reason in quiet(nap).fails(f"campaign {command}", status)


def test_no_reorganising_on_the_way_to_a_battle(nap):
    quiet(nap, forces__ney=force("france", "munich", "infantry"))
    nap("campaign move grande-armee swabia")
    nap("campaign move ney swabia")
    assert "separate groups" in nap.fails("campaign merge grande-armee ney")
    nap("campaign engage swabia")
    assert "battle to fight first" in nap.fails("campaign split grande-armee new guard")


def test_upgrades_change_only_the_units_named(nap):
    quiet(nap)("campaign upgrade danube skirmishers --count 2")
    nap("campaign upgrade danube horse-artillery")
    units = {(u.type, u.cv, u.skirmishers): u.count for u in state(nap).forces["danube"].units}
    assert units == {
        ("infantry", 1, False): 4,
        ("infantry", 1, True): 2,
        ("light-cavalry", None, False): 1,
        ("light-artillery", None, False): 1,
        ("horse-artillery", None, False): 1,
    }
