import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nap_cli.games.common.distance import Distance, Point
from tests.support import environment, outcome, ruling


@pytest.mark.parametrize(
    ("typed", "amount", "unit"),
    [
        ("23cm", 23, "cm"),
        ("9in", 9, "in"),
        ('9"', 9, "in"),
        ("9”", 9, "in"),
        ("5bw", 5, "bw"),
        (" 5 BW ", 5, "bw"),
        ("12,5cm", "25/2", "cm"),
        ("9½ inches", "19/2", "in"),
        ("1,2 m", "6/5", "m"),
        ("25mm", 25, "mm"),
        (0.7, "7/10", ""),
        (1e-7, "1/10000000", ""),
    ],
)
def test_a_distance_is_read_exactly(typed, amount, unit):
    assert Distance.parse(typed) == (Fraction(amount), unit)


@pytest.mark.parametrize(
    "typed", ["", "cm", "-1", "3 leagues", "1/0", "1,2,3", True, [3], float("nan"), "9" * 5000]
)
def test_what_is_no_distance_is_refused(typed):
    with pytest.raises(ValueError, match="must be"):
        Distance.parse(typed)


@given(st.fractions(0, 9999, max_denominator=10**9), st.sampled_from(["", "cm", "in", "bw"]))
def test_a_distance_reads_back_as_written(amount, unit):
    assert Distance.parse(Distance(amount, unit).plain()) == (amount, unit)


@pytest.mark.parametrize("typed", ["12.5,-20", "12,5; -20", "12,5 -20", "[12.5, -20]", [12.5, -20]])
def test_a_point_is_two_distances(typed):
    assert Point.parse(typed).plain() == [12.5, -20]


@pytest.mark.parametrize("typed", ["12", "1,2,3", [1, "x"], [1, 2, "x"], None])
def test_what_is_no_point_is_refused(typed):
    with pytest.raises(ValueError, match="two distances"):
        Point.parse(typed)


@pytest.mark.parametrize(
    ("distance", "width", "bw", "near"),
    [
        (16, None, 4, True),
        ("16,01cm", None, 5, False),
        ("9in", None, 6, False),
        ("4.1bw", None, 5, False),
        (2.1, 0.7, 3, True),
        ("10.16cm", '1"', 4, True),
        ("4in", "25mm", 5, False),
    ],
)
def test_distances_round_up_and_four_is_near(distance, width, bw, near):
    found = outcome("battalion.measure", {"distance": distance, "base_width": width})
    assert found == {"bw": bw, "near": near, "contact": False}


def test_bases_that_touch_are_in_contact():
    assert outcome("battalion.measure", {"distance": 0})["contact"]


def test_the_report_shows_the_conversion_and_the_width_assumed(nap):
    assert "9 in (22.86 cm) ÷ 4 cm = 5.715" in nap("battalion measure --distance 9in")
    assert ruling("battalion.measure", {"distance": 1})["facts"]["base_width"] == 4


@pytest.mark.parametrize("width", ["0", "1bw"])
def test_a_base_width_must_be_a_real_width(nap, width):
    assert "--base-width" in nap.fails(f"battalion measure --distance 3 --base-width {width}", 2)


def test_one_house_rule_sets_the_base_width_for_all_three_rulesets(nap, monkeypatch):
    (nap.folder / "club.yaml").write_text("battalion.base_width: 25mm\n")
    monkeypatch.setenv("NAP_HOUSE_RULES", "club.yaml")
    assert nap.json("battalion measure --distance 23cm")["outcome"]["bw"] == 10
    assert nap.json("battalion command --subcommander 15,1cm")["outcome"]["command"] == "none"
    assert nap.json("brigade move --rate 20 --route 4bw")["outcome"]["distance"] == 10
    assert not nap.json("multitable edge --distance 12bw")["outcome"]["allowed"]


def test_shapely_is_imported_only_for_positions(nap):
    nap.write("rules: [battalion]\narmies: {a: {units: {x: infantry}}, b: {units: {y: cavalry}}}\n")
    script = """
import sys
from nap_cli.cli.main import run
for line in "status", "battalion discipline x", "battalion combat x y":
    assert run(line.split()) == 0
assert "shapely" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True, env=environment())
