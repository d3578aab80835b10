"""Invasion, Spain's rising, depots and arrivals, as land changes hands."""

import pytest


@pytest.fixture
def coalition(nap):
    nap("new coalition-1805")
    return nap


def partisans(nap):
    """{region: nation} of every band."""
    forces = nap.get("forces").values()
    return {one["at"]: one["nation"] for one in forces if "partisans" in str(one.get("units"))}


def test_land_that_the_scenario_gives_away_is_no_invasion(coalition):
    coalition("economy round --seed 1")
    assert not (partisans(coalition) or coalition.get("insurrection"))
    assert not (coalition.get("nations.spain.invaded") or coalition.get("nations.britain.invaded"))
    assert "militia" in coalition.fails("economy buy britain militia")
    coalition("set nations.britain.political_points 3")
    assert "until a home region is occupied" in coalition.fails("diplomacy peace britain")


def test_troops_that_enter_invade_and_gibraltar_does_not_hold_up_the_liberation(coalition):
    coalition("campaign move home-forces andalusia --force")
    assert coalition.get("nations.spain.invaded") and coalition.get("insurrection") == "active"
    coalition("set forces.home-forces.moved false")
    coalition("campaign move home-forces london --force")
    assert coalition.get("insurrection") == "over"


@pytest.mark.parametrize(("owner", "is_attack"), [("prussia", True), ("france", False)])
def test_a_home_region_that_passes_to_no_friend_is_an_attack(coalition, owner, is_attack):
    coalition(f"campaign control navarre {owner}")
    assert coalition.get("nations.spain.invaded") == is_attack
    assert coalition.get("insurrection") == ("active" if is_attack else None)


@pytest.fixture
def surrendered(nap):
    nap("new peninsula-1808")
    nap("set rules '[campaign, economy, land, naval, diplomacy]'")
    nap("campaign control navarre spain --force")
    nap("campaign control old-castile spain --force")
    nap("set forces.band '{nation: spain, at: asturias, generals: [], units: [2 partisans]}'")
    nap("set nations.spain.defeated true")
    nap("diplomacy peace spain")
    return nap


def test_conquered_spain_fights_on_until_it_owns_its_land_again(surrendered):
    nap = surrendered
    nap("diplomacy congress france annex aragon")
    assert nap.get("congress") is None and nap.get("insurrection") == "active"
    nation = nap.get("nations.spanish-partisans")
    assert (nation["minor"], nation["side"], nation["at_war"]) == (True, "allies", ["france"])
    nap("set date 1808-09")
    nap("campaign insurrection --dice 4")
    assert partisans(nap) == dict.fromkeys(("asturias", "aragon"), "spanish-partisans")
    nap("campaign control aragon spain")
    assert nap.get("insurrection") == "over" and not partisans(nap)
    assert not nap.get("nations.spanish-partisans.at_war")


def test_the_rising_ends_with_a_congress_that_annexes_nothing(surrendered):
    assert surrendered.get("insurrection") == "active"
    surrendered("diplomacy congress france pass")
    assert surrendered.get("insurrection") == "over" and not partisans(surrendered)


@pytest.mark.parametrize(
    ("command", "depots"),
    [
        ("control swabia austria", 0),
        ("control swabia hesse", 0),
        ("ally bavaria none", 0),
        ("control swabia saxony", 1),
    ],
)
def test_a_depot_is_lost_when_its_land_leaves_the_side(nap, command, depots):
    nap("new danube-1809")
    nap(f"campaign {command} --force")
    assert nap.get("regions.swabia.depots") == depots


@pytest.mark.parametrize(
    ("due", "arrives"), [("warsaw", "lithuania"), ("lombardy", "venetia"), ("galicia", "galicia")]
)
def test_a_force_arrives_only_in_land_that_its_side_holds(coalition, due, arrives):
    coalition(f"set schedule.0.forces.army-of-volhynia.at {due} date 1805-10")
    coalition("campaign schedule")
    assert coalition.get("forces.army-of-volhynia.at") == arrives


def test_a_fleet_with_no_port_waits_for_one(nap):
    nap("new danube-1809")
    nap("set schedule.0.fleets.new '{nation: austria, at: venetia, squadrons: 1}' date 1809-05")
    ports = [key for key, one in nap.get("regions").items() if one.get("ports")]
    nap("set " + " ".join(f"regions.{key}.owner hesse" for key in ports))
    assert "waits" in nap("campaign schedule")
    assert "new" not in nap.get("fleets") and "imperial-guard" in nap.get("forces")
    nap(f"set regions.{ports[-1]}.owner austria date 1809-06")
    nap("campaign schedule")
    assert nap.get("fleets.new.at") == ports[-1] and "imperial-guard-2" not in nap.get("forces")


def test_a_declaration_tells_of_no_peace(coalition):
    told = coalition("diplomacy declare austria spain")
    assert "at peace" not in told and "no longer" not in told
