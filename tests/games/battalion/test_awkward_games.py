"""Rosters that are only partly kept, and flags mixed with positions."""

import pytest

from nap_cli.games.battalion import geometry
from nap_cli.games.battalion.geometry import Block


@pytest.fixture
def game(nap):
    nap("new saalfeld-1806")
    return nap


def at(game, phase):
    game.write(
        game.game.read_text("utf-8") + f"sequence: {{turn: 1, side: french, phase: {phase}}}\n"
    )


def test_a_tape_to_the_subcommander_leaves_the_commander_to_be_measured(game):
    # Xavier's back is at 64 cm and the commander's base reaches 98 cm: 8.5 BW.
    report = game.json("battalion command xavier --subcommander 30cm")
    assert report["facts"]["commander"] == "8.5bw"
    assert report["outcome"]["command"] == "commander"


def test_a_tape_that_is_in_range_asks_for_no_other(game):
    game.edit("    at: [60, 100]\n", "")
    game.edit("        at: [50, 80]\n", "")
    assert not game.json("battalion command xavier --subcommander 5bw").get("warnings")


def test_an_independent_unit_has_no_subcommander(game):
    assert "independent" in game.fails("battalion command hussars --subcommander 3cm", 2)


def test_a_flag_cannot_rescale_units_that_are_placed(game):
    assert "house rule" in game.fails("battalion measure hussars xavier --base-width 2cm", 2)
    given = game.json("battalion measure hussars saxon-horse --distance 9 --base-width 2cm")
    assert given["outcome"]["bw"] == 5


def test_a_distance_just_over_a_whole_width_is_shown_as_typed(nap):
    assert "16.0001 cm ÷ 4 cm = 4.000025" in nap("battalion measure --distance 16.0001")


def test_a_first_position_needs_a_facing(game):
    assert "--facing" in game.fails("battalion act saxon-horse --to 10,90", 2)
    game("battalion act saxon-horse --to 10,90 --facing 180")
    game("check")


def test_a_missing_position_is_pointed_out_only_where_command_matters(game):
    assert "no position" not in game("battalion act saxon-horse --action shoot")
    assert "no position" not in game("battalion act saxon-horse")
    assert "no position" in game("battalion act saxon-horse --test")
    assert "no position" in game("battalion act saxon-horse --target hussars")


def test_a_target_is_never_dropped_and_an_officer_never_tests(game):
    assert "--target" in game.fails("battalion act hussars --action move --target xavier", 2)
    assert "officer" in game.fails("battalion act suchet --test")


def test_a_charge_ends_a_move(game):
    at(game, "activation")
    game("battalion act hussars --target xavier")
    assert "has charged" in game.fails("battalion act hussars --target muffling")


def test_a_charge_with_no_new_position_can_still_be_fought_but_once(game):
    at(game, "activation")
    game("battalion act ligne-34 --target xavier")
    for _ in range(3):
        game("battalion phase")
    assert "does not touch" in game.fails("battalion combat ligne-34 muffling")
    due = game.json("status")["due"][0].removeprefix("nap ")
    assert due == "battalion combat ligne-34 xavier"
    assert game.json(f"{due} --flanking -n --seed 1")["facts"]["flanking"]
    assert "--flanking" in game(f"{due} --dice 1,1,1,1,1,1,1,1,1,1,1,1")
    assert "already attacked" in game.fails(due)


def test_nothing_touches_the_gap_in_a_short_rear_rank():
    # Three bases in front and one behind, on the left.
    unit = Block((0, 0), 0, 4, 3, 1)
    assert geometry.gap(unit, Block((1, -2), 0, 1, 1, 1)) == 1
    assert geometry.gap(unit, Block((-1, -2), 0, 1, 1, 1)) == 0


@pytest.mark.parametrize(
    "line",
    [
        "disrupt muffling --disruption 5 --bases 12",
        "recover muffling --disruption 9 --dice 6",
        "recover foot-guns --disruption 2 --dice 6",
        "combat hussars muffling --force --attacker-disruption 7 --defender-disruption 7 --seed 1",
    ],
)
def test_a_saved_what_if_leaves_a_valid_roster(game, line):
    game(f"battalion {line} --write")
    game("check")


def test_no_combat_is_due_that_cannot_be_fought(game):
    assert "two different" in game.fails("battalion act hussars --target hussars --force", 2)
    game("battalion act hussars --target ligne-34 --force")
    game("battalion act legere-17 --target xavier")
    game.edit("disruption: 1", "broken: true")
    at(game, "combat")
    assert game.json("status")["due"] == ["nap battalion phase"]
