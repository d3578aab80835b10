"""What forts, spies, depots and admirals do to the other rules, and a port that is occupied."""

import pytest

from tests.support import modifiers, outcome


@pytest.fixture
def europe(nap):
    nap("new coalition-1805")
    return nap


def test_a_fort_and_a_spy_add_to_the_initiative(europe):
    europe("set forces.danube.at moravia")
    europe("set forces.third-corps.at moravia")
    europe("logistics spy france")
    added = modifiers(europe.json("initiative third-corps danube --seed 1"))
    assert (added["Fort of level 1"], added["Spy network"]) == (1, 2)
    assert not europe.get("nations.france").get("spying")


def test_an_occupied_depot_is_destroyed(europe):
    europe("set forces.army-of-italy.at piedmont")
    europe("campaign move adige lombardy --force")
    assert not europe.get("regions.lombardy").get("depots")


@pytest.mark.parametrize(
    ("admirals", "most"), [({}, 20), ({"enemy_admiral": True}, 30), ({"admiral": True}, 10)]
)
def test_an_admiral_moves_the_chance_to_intercept_by_ten(admirals, most):
    facts = {"enemy_squadrons": 1, **admirals}
    assert outcome("naval.intercept", facts, [most])["intercepted"]
    assert not outcome("naval.intercept", facts, [most + 1])["intercepted"]


@pytest.mark.parametrize(
    ("admiral", "needed"), [("", 60), ("--defender-admiral", 70), ("--attacker-admiral", 50)]
)
def test_an_admiral_moves_the_roll_for_who_fires_by_ten(nap, admiral, needed):
    assert f"({needed}%)" in nap(f"naval battle {admiral} --seed 1 --why").split("the shot")[1]


def test_a_fleet_whose_port_is_occupied_puts_to_sea(nap):
    nap("new europe-1805")
    nap("set forces.home-forces.at normandy")
    nap("campaign move home-forces brittany --force --dice 100")
    assert nap.get("fleets.brest.at") == "bay-of-biscay"


def test_the_lanes_have_no_secret_setup(nap):
    nap("new europe-1805")
    nap("set forces.grande-armee.at venetia")
    report = nap.json("campaign engage grande-armee adige --dice 3,3,3,3")
    assert (report["outcome"]["board"], report["outcome"]["effect"]) == ("lanes", "none")
