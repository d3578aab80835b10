"""Games that track little, were edited by hand, or were played out of order."""

import pytest

from nap_cli.errors import FactError, Refusal
from tests.support import outcome

FOOT = "infantry: 4"
AUSTRIA_MOVES = "initiative: france\nactive: austria"
SIEGE = {"u": f"mantua, {FOOT}", "m": "f, rank: 2, strategic: 3"}
GARRISON = {"w": f"mantua, {FOOT}, garrison: true"}


def due(nap):
    """The commands that the status offers, each of which must work."""
    commands = [command.removeprefix("nap ") for command in nap.json("status")["due"]]
    for command in commands:
        nap(f"{command} -n")
    return commands


def test_the_status_offers_each_attacker_when_the_game_names_none(board):
    nap = board({"u": f"c, {FOOT}"}, {"x": f"c, {FOOT}"}, top="initiative: france")
    assert due(nap) == [f"italy combat c --attacker {side}" for side in ("france", "austria")]


@pytest.mark.parametrize(("active", "first"), [("\nactive: austria", "pass"), ("", "combat c")])
def test_a_garrison_owes_no_attack(board, active, first):
    garrison = {"w": f"c, {FOOT}, garrison: true"}
    nap = board({"u": f"c, {FOOT}"}, garrison, top="initiative: france" + active)
    assert due(nap)[0] == f"italy {first}"


def test_nor_does_it_attack_from_flags():
    units = {"attacker.units": [{"garrison": True}], "defender.units": [{"infantry": 1}]}
    for rule in "combat", "bombard":
        with pytest.raises(Refusal, match="cannot attack"):
            outcome(f"italy.{rule}", units)


def test_a_combat_that_the_umpire_skipped_does_not_hold_up_the_turn(board):
    top = "initiative: france\nphase: movement\nactive: austria"
    nap = board({"u": f"c, {FOOT}"}, {"x": f"c, {FOOT}"}, top=top)
    nap("italy pass --force")
    assert due(nap) == ["italy end-turn"]


def test_no_one_marches_to_a_siege_that_nothing_attacks(board):
    nap = board(SIEGE, GARRISON, top=AUSTRIA_MOVES)
    assert "no combat at Mantua" in nap.fails("italy march-to-guns m mantua")


def test_a_unit_that_marches_into_the_siege_must_be_fought(board):
    nap = board(SIEGE, GARRISON | {"x": f"g, {FOOT}"})
    assert nap.json("status")["combats_due"] == []
    nap("italy march-to-guns x mantua --dice 6")
    assert due(nap) == ["italy combat mantua"]


def test_the_side_that_moved_in_does_not_march_to_the_guns(board):
    nap = board({"u": "c, from: b", "v": "b"}, {"x": "c", "y": "d"}, top="")
    assert "moving side" in nap.fails("italy march-to-guns v c")
    nap("italy march-to-guns y c --dice 6")


def test_the_status_names_those_who_may_march(board):
    austria = {"x": "c", "near": "d, hits: 2", "far": "g", "spent": "d, hits: 3"}
    assert "Free to try: near.\n" in board({"u": "c", "v": "b"}, austria)("status")


def test_a_unit_may_fall_or_be_removed_before_it_is_pursued(board):
    french = {"u": "c, cavalry: 3, from: b", "v": "vienna, infantry: 30"}
    nap = board(french, {"x": "c, infantry: 1, hits: 3", "z": "vienna, infantry: 1, hits: 3"})
    nap("italy retreat c --loser austria")
    nap("italy march-to-guns x vienna --dice 6 --force")
    nap("italy combat vienna --dice 6,1")
    nap("check")
    assert due(nap)[0] == "italy pass"


def test_a_game_with_no_map_or_strengths_plays_a_whole_combat(board):
    nap = board({"u": "verona"}, {"x": "rivoli"}, areas="")
    nap("italy move u --to rivoli")
    units = "--attacker-units cavalry=3 --defender-units infantry=3"
    assert nap(f"italy combat rivoli {units} --dice 6,1,6,1").count("by hand") == 1
    assert "give --to" in nap.fails("italy retreat rivoli", status=2)
    nap("italy retreat rivoli --to ala")
    assert "--cavalry" in nap.fails("italy pursuit rivoli", status=2)
    nap("italy pursuit rivoli --cavalry 3 --units infantry=3 --dice 6")
    assert (nap.get("units.x.at"), due(nap)[0]) == ("ala", "italy pass")


def test_the_side_that_the_game_tracks_takes_its_hits(board):
    nap = board({"u": "c, from: b"}, {"x": f"c, {FOOT}"})
    nap("italy combat c --attacker-units infantry=4 --dice 6,6,6,6")
    assert (nap.get("units.u.hits"), nap.get("units.x.hits")) == (0, 2)


def test_not_even_the_umpire_retreats_to_the_same_area(board):
    nap = board({"u": "c, from: b"}, {"x": "c"})
    assert "starts there" in nap.fails("italy retreat c --loser austria --to c --force")


def test_a_misspelt_formation_is_pointed_out(board):
    french = {"vaubois": "a, rank: 2", "u": "a, formation: vaubios", "v": "a, formation: lannes"}
    assert board(french).json("italy command")["warnings"] == [
        "No one leads the formation 'vaubios'. Did you mean vaubois?"
    ]


def test_deputies_keep_the_name_of_the_first_leader(board):
    nap = board(
        {"m": "a, rank: 2, name: Masséna"}, top="house_rules: {italy.generic_leaders: true}"
    )
    for _ in range(2):
        nap("italy leader-casualty m")
        assert nap.get("leaders.m.name") == "Masséna's deputy"


def test_an_eliminated_unit_neither_rallies_nor_moves():
    assert outcome("italy.rally", {"hits": 3, "tactical": 1}, [1])["hits"] == 2
    for rule, facts in ("rally", {"hits": 4}), ("move", {"pieces": [{"hits": 4}]}):
        with pytest.raises(FactError, match="already be eliminated"):
            outcome(f"italy.{rule}", facts)


@pytest.mark.parametrize(
    ("flags", "line"),
    [
        ("", "Austria takes 3 hits, on X (2) and Y (by doctrine)."),
        ("--defender-hit-on y", "Austria takes 3 hits, on Y and X (2) (partly by doctrine)."),
        ("--defender-hit-on y " * 3, "Austria takes 3 hits, on Y (3), which eliminates Y."),
    ],
)
def test_one_line_tells_where_the_hits_fell(board, flags, line):
    nap = board({"u": "c, infantry: 15"}, {"x": "c, infantry: 5", "y": "c, infantry: 6, hits: 1"})
    command = f"italy combat c -n --dice 6,1 --defender-stance retreat {flags}"
    assert line in nap(command)
    assert "hit 1 of 3" not in nap(command)
    assert "hit 1 of 3" in nap(f"{command} --why")
