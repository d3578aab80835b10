import pytest

from tests.support import outcome

MASSENA = "a, rank: 2, radius: 2"


def cut_off(nap):
    return nap.json("italy command")["outcome"]["out_of_command"]


@pytest.mark.parametrize(
    ("unit", "holds"),
    [
        ({"distance": 2, "radius": 2}, True),
        ({"distance": 3, "radius": 2}, False),
        ({"distance": 0}, True),
        ({"radius": 9}, False),
    ],
)
def test_from_flags(unit, holds):
    assert outcome("italy.command", {"units": [unit]})["in_command"] == ["1"] * holds


def test_the_radius_counts_areas_by_road(board):
    nap = board(
        {"massena": MASSENA, "near": "c, formation: massena", "far": "d, formation: massena"}
    )
    assert cut_off(nap) == ["far"]
    assert nap.get("units.far.out_of_command") is True


def test_only_rank_one_commands_other_formations(board):
    units = {"own": "a, formation: Masséna", "other": "a, formation: augereau", "loose": "a"}
    assert cut_off(board({"massena": MASSENA} | units)) == ["other", "loose"]
    assert cut_off(board({"bonaparte": "a, rank: 1, radius: 0"} | units)) == []


def test_the_enemys_army_leader_commands_nothing(board):
    nap = board({"massena": MASSENA, "loose": "b"}, {"alvinczi": "c, rank: 1, radius: 3"})
    assert cut_off(nap) == ["loose"]


@pytest.mark.parametrize(
    ("enemy", "expected"), [("b", ["u"]), ("c", ["u"]), ("a", []), ("b, rank: 2", [])]
)
def test_enemy_units_cut_the_path(board, enemy, expected):
    nap = board({"massena": MASSENA, "u": "c, formation: massena"}, {"enemy": enemy})
    assert cut_off(nap) == expected


def test_a_path_may_go_round_the_enemy(board):
    nap = board({"chief": "b, rank: 1, radius: 2", "u": "f"}, {"enemy": "c"})
    assert cut_off(nap) == []


def test_a_stacked_unit_is_in_command_among_enemies(board):
    assert cut_off(board({"massena": MASSENA, "u": "a, formation: massena"}, {"enemy": "a"})) == []


def test_the_seniors_radius_is_used(board):
    pieces = {"massena": MASSENA, "u": "c, formation: massena"}
    assert cut_off(board(pieces | {"bonaparte": "a, rank: 1, radius: 1"})) == ["u"]
    assert cut_off(board(pieces | {"bonaparte": "paris, rank: 1, radius: 1"})) == []


def test_the_french_trace_into_and_through_besieged_mantua(board):
    french, garrison = {"chief": "f, rank: 1, radius: 2", "beyond": "g"}, {"w": "mantua"}
    assert cut_off(board(french | {"besieger": "mantua"}, garrison)) == []
    nap = board(french, garrison)
    assert cut_off(nap) == ["beyond"]
    nap.edit("mantua: {roads", "mantua: {besieged: true, roads")
    assert cut_off(nap) == []


def test_the_austrians_do_not(board):
    nap = board({"besieger": "mantua"}, {"chief": "f, rank: 1, radius: 2", "w": "mantua", "x": "g"})
    assert cut_off(nap) == ["w", "x"]


def test_austria_checks_first_and_the_result_lasts_the_turn(board):
    nap = board(
        {"massena": MASSENA, "u": "d, formation: massena"},
        {"chief": "g, rank: 1, radius: 0", "x": "mantua"},
        top="initiative: france\nphase: command",
    )
    assert cut_off(nap) == ["x", "u"]
    nap("italy move massena --to d")
    assert "movement phase" in nap.fails("italy command")
    assert nap.json("status")["out_of_command"] == ["u", "x"]
    nap("italy pass")
    nap("italy pass")
    nap("italy end-turn")
    assert cut_off(nap) == ["x"]


def test_what_the_game_cannot_settle_is_left_alone(board):
    nap = board({"massena": MASSENA, "u": "b, formation: massena, out_of_command: true"}, areas="")
    report = nap.json("italy command")
    assert report["outcome"] == {"in_command": [], "out_of_command": []}
    assert "settle U" in report["warnings"][0]
    assert nap.get("units.u.out_of_command") is True
