"""Commands in odd orders, and games that are only partly kept."""

import pytest


@pytest.fixture
def game(nap):
    nap("new three-tables")
    return nap


def test_a_march_in_the_first_round_does_not_spoil_the_setup(game):
    game("multitable flank-entry horn --to centre")
    assert "nap multitable setup" not in game.json("status")["due"]
    assert "setup" not in game("multitable round centre")


def test_a_reserve_named_late_by_force_does_not_enter_in_the_past(nap):
    assert nap.json("multitable reserve --clock 16:00 --force")["outcome"]["clock"] == "16:00"


def test_a_reserve_with_no_sector_enters_where_it_waits(game):
    game.edit("morale: 14, table: centre, sector: sw", "table: centre")
    assert "--crossed" in game.fails("multitable reserve yermolov --sector ne", 2)
    assert game.json("multitable reserve yermolov")["outcome"]["delay"] == 0


@pytest.mark.parametrize("division", ["yermolov", "horn"])
@pytest.mark.parametrize(
    "deed",
    [
        "terrain {} --action ford",
        "edge {} --distance 9",
        "forced-march {} --rate 9",
        "losses {} --points 1",
    ],
)
def test_a_division_off_the_tables_does_nothing_on_them(game, division, deed):
    game("multitable flank-entry horn --to centre")
    assert "off the tables" in game.fails(f"multitable {deed.format(division)}")


def test_a_division_that_breaks_is_not_said_to_lose_nothing(game):
    assert game("multitable losses horn --broken").startswith("Horn breaks\n")


@pytest.mark.parametrize(("typed", "holder"), [("France", "french"), ("nobody", "none")])
def test_a_holder_however_it_is_said(game, typed, holder):
    game(f"multitable objective mill {typed}")
    assert game.get("boards.west.objectives.mill") == holder
