"""Layouts in base widths. Bases are 1 deep, and an officer's base has a radius of a half."""

import json
import math
import os
import random
from fractions import Fraction

import pytest

from nap_cli.games.battalion import geometry
from nap_cli.games.battalion.geometry import Block

LAYOUTS = 40 * int(os.environ.get("NAP_RANDOM_GAMES", "1"))
MOVES = [(0, 0, 0), (90, 0, 0), (37, 11.3, -250.7), (211.5, -40, 3), (-0.01, 900, 900)]


def moved(point, move):
    angle, east, north = move
    sine, cosine = math.sin(math.radians(angle)), math.cos(math.radians(angle))
    x, y = point
    return x * cosine + y * sine + east, y * cosine - x * sine + north


@pytest.fixture(params=MOVES, ids=str)
def ask(request, nap):
    """Asks about a blue unit at the origin, facing north, on a turned and shifted table."""
    move = request.param

    def at(*point):
        return [round(4 * part, 5) for part in moved(point, move)]

    def unit(x, y, facing, **more):
        return {"at": at(x, y), "facing": (facing + move[0]) % 360, **more}

    def answer(line, enemies=(), officer=(0, -2), commander=(0, -50), **own):
        brigade = {"at": at(*officer), "units": {"blue": unit(0, 0, 0, **own)}}
        reds = {f"red-{number}": unit(*place) for number, place in enumerate(enemies, 1)}
        armies = {"a": {"at": at(*commander), "brigades": {"first": brigade}}, "b": {"units": reds}}
        nap.write(json.dumps({"rules": ["battalion"], "armies": armies}))
        return nap.json(f"battalion {line} -n")

    return answer


def test_contact_and_nearness_at_their_thresholds(ask):
    def measured(*enemy):
        return tuple(ask("measure blue", [(0, 30, 0), enemy])["outcome"].values())

    assert measured(0, 0, 180) == (0, True, True)
    assert measured(4, 0, 180) == (0, True, True)
    assert measured(0, 0.01, 180) == (1, True, False)
    assert measured(0, 4, 180) == (4, True, False)
    assert measured(0, 4.01, 180) == (5, False, False)
    assert measured(7, 4, 180) == (5, False, False)


def test_arcs_at_their_thresholds(ask):
    def arc(*enemy, **own):
        found = ask("arc blue red-1", [enemy], **own)["outcome"]
        return "ahead" if found["directly_ahead"] else found["arc"]

    assert arc(3.99, 3, 180) == "ahead"
    assert arc(4, 3, 180) == "front"
    assert arc(2, 0, 270) == "flank"  # two of its four bases are behind the front line
    assert arc(2, 0.01, 270) == "front"
    assert arc(0, -1, 0) == "rear"
    assert arc(4, -1, 0) == "flank"
    assert arc(0, -2, 0, formation="square") == "front"


def test_command_range_is_from_base_to_base(ask):
    def officer(**places):
        return ask("command blue", **places)["outcome"]["command"]

    assert officer(officer=(2, -7.5)) == "subcommander"
    assert officer(officer=(2, -7.51), commander=(12.5, 0)) == "commander"
    assert officer(officer=(2, -7.51), commander=(12.51, 0)) == "none"


def test_the_path_goes_round_an_enemy_one_width_clear(ask):
    report = ask("command blue", [(0, 2, 180)], officer=(0, 6))
    # A tangent to the far corner's circle, an arc, the enemy's depth, and then towards our corner.
    tangent, first_arc = math.sqrt(12), math.atan2(2, 3) + math.asin(1 / math.sqrt(13))
    expected = tangent + first_arc + 1 + math.pi / 6 + math.sqrt(3) - 0.5
    assert report["facts"]["subcommander"].endswith("bw")
    assert float(report["facts"]["subcommander"][:-2]) == pytest.approx(expected, abs=0.01)
    assert report["outcome"]["command"] == "none"
    assert ask("command blue", [(4, 2, 180)], officer=(2, 6))["facts"]["subcommander"] == "5.5bw"


def test_a_clear_straight_line_to_any_part_of_the_unit_will_do(ask):
    # The enemy hides the nearest part. The line past its corner at (0.5, 3) ends at (1, 0).
    report = ask("command blue", [(-1.5, 2, 180)], officer=(0, 6))
    assert report["facts"]["subcommander"] == f"{math.sqrt(37) - 0.5:.3f}bw"


def line(x, y, facing=0):
    return Block((x, y), facing, 4, 4, 1)


def test_the_path_cannot_slip_between_enemies_that_touch():
    path = geometry.command_path((0, 5), 0.5, line(0, 0), [line(-2, 3), line(2, 3)], 1)
    assert path.goes_round
    assert path.length > 8


def test_a_unit_in_contact_is_reached_round_its_enemy():
    path = geometry.command_path((0, 4), 0.5, line(0, 0), [line(0, 0, 180)], 1)
    assert 5 < path.length < 8


@pytest.mark.parametrize("move", MOVES)
def test_an_officer_on_an_enemys_very_edge_cannot_command_across_it(move):
    unit, enemy = (line(*moved((0, y), move), move[0]) for y in (0, 3))
    path = geometry.command_path(moved((0, 3), move), 0.5, unit, [enemy], 1)
    assert path.length is None


def test_a_ring_of_enemies_cuts_a_unit_off():
    ring = [Block(moved((0, 5), (turn, 0, 0)), turn, 10, 10, 1) for turn in (0, 90, 180, 270)]
    assert geometry.command_path((0, 9), 0.5, line(0, 0), ring, 1).length is None


def test_random_layouts_measure_alike_however_the_table_lies():
    rng, detours = random.Random(1), 0

    def block():
        # Whole numbers and right angles, so that thresholds are often met exactly.
        facing = rng.choice([0, 90, 180, 270, rng.randrange(360)])
        bases, files = rng.choice([(4, 4), (4, 2), (6, 6), (6, 2), (2, 1), (4, 3), (5, 2)])
        return Block((rng.randint(-5, 5), rng.randint(-5, 5)), facing, bases, files, 1)

    def answers(officer, blocks, move):
        unit, *enemies = (
            b._replace(front_centre=moved(b.front_centre, move), facing=b.facing + move[0])
            for b in blocks
        )
        pairs = [(geometry.gap(unit, enemy), geometry.bearing(unit, enemy)) for enemy in enemies]
        return pairs, geometry.command_path(moved(officer, move), 0.5, unit, enemies, 1)

    for _ in range(LAYOUTS):
        officer, blocks = (rng.randint(-8, 8), rng.randint(-8, 8)), [block() for _ in range(4)]
        move = rng.uniform(0, 360), rng.uniform(-99, 99), rng.uniform(-99, 99)
        before = answers(officer, blocks, MOVES[0])
        assert answers(officer, blocks, move) == before, (officer, blocks, move)
        straight = geometry.command_path(officer, 0.5, blocks[0], [], 1).length
        assert before[1].length is None or before[1].length >= straight - Fraction(1, 1000)
        detours += before[1].goes_round
    assert detours >= LAYOUTS // 8
