"""Political actions, surrenders and awards, on a game file."""

import pytest


@pytest.fixture
def europe(nap):
    nap("new coalition-1805")
    nap("set date 1805-08 nations.france.political_points 6 forces.danube.at salzburg")
    return nap


def points(nap, nation):
    return nap.json("status")["political_points"][nation]


def test_a_game_that_does_not_list_diplomacy_refuses_it(nap):
    nap("new europe-1805")
    assert "does not list diplomacy" in nap.fails("diplomacy declare france prussia")


def test_war_costs_two_or_one_to_join_and_brings_the_target_in(europe):
    europe("diplomacy declare france prussia")
    assert points(europe, "france") == 4
    prussia = europe.get("nations.prussia")
    assert (prussia["side"], prussia["controlled"]) == ("allies", True)
    assert "prussia" in europe.get("nations.bavaria.at_war")
    assert "this costs 1" in europe.fails("diplomacy declare spain prussia")
    assert "own side" in europe.fails("diplomacy declare france spain")


def test_a_side_courts_a_nation_once_a_month_and_pays_for_failure(europe):
    assert not europe.json("diplomacy court france prussia --dice 5,5")["outcome"]["joined"]
    assert points(europe, "france") == 4
    assert "already courted" in europe.fails("diplomacy court france prussia")
    assert europe.json("diplomacy court france ottomans --spy --dice 4,5")["outcome"]["joined"]
    assert europe.get("nations.ottomans.side") == "french"
    assert "no spy network" in europe.fails("logistics spy france")


def test_an_armistice_needs_both_and_sends_the_armies_home(europe):
    europe("set forces.army-of-italy.at venetia")
    europe("diplomacy armistice france austria --answer refuse")
    assert points(europe, "france") == 6
    assert "one offer" in europe.fails("diplomacy armistice austria france")
    europe("undo")
    europe("diplomacy armistice france austria --answer accept")
    assert (points(europe, "france"), points(europe, "austria")) == (5, 0)
    assert europe.get("forces.army-of-italy.at") == "lombardy"


def test_a_recruited_nation_hands_over_its_regions_and_raises_a_levy(europe):
    europe("diplomacy recruit france denmark --dice 5,5,2,4,4")
    assert {europe.get(f"regions.{at}.owner") for at in ("holstein", "copenhagen")} == {"france"}
    levy = europe.get("forces.holstein-levy")
    assert (levy["nation"], levy["generals"]) == ("denmark", [{"command": 3}])
    assert "britain" in europe.get("nations.denmark.at_war")


def test_a_region_that_resists_annexation_fights(europe):
    assert "no units" in europe.fails("diplomacy annex france hesse")
    europe("set forces.first-corps.at hesse")
    europe("diplomacy annex france hesse --dice 3,1,1,1")
    assert europe.get("nations.hesse.side") == "allies"
    assert europe.json("status")["battles"]["hesse"]["attackers"] == ["first-corps"]
    europe("undo")
    europe("diplomacy annex france hesse --dice 4 --reroll")
    assert europe.get("regions.hesse.owner") == "france"


def test_a_revolt_is_fomented_in_a_conquest_and_a_failed_suppression_costs_a_unit(europe):
    assert "outside its homeland" in europe.fails("diplomacy foment britain paris")
    europe("set forces.first-corps.units '[3 infantry, light-cavalry]'")
    europe("diplomacy foment britain hanover --dice 2")
    assert europe.json("diplomacy suppress hanover --dice 3")["outcome"]["lost"] == 1
    corps = europe.get("forces.first-corps")
    assert corps["moved"] and "3 infantry" not in corps["units"]
    assert "already been a try" in europe.fails("diplomacy suppress hanover")


def test_a_surrender_its_congress_and_its_grace(europe):
    assert "this costs 3" in europe.fails("diplomacy peace austria")
    europe("set nations.austria.defeated true")
    europe("set forces.grande-armee.at vienna")
    before = points(europe, "france")
    europe("diplomacy peace austria")
    assert points(europe, "france") == before + 2
    assert europe.get("nations.austria.political_debt") == 2
    assert europe.get("nations.france.victory_points") == 10

    assert "only when no other is left" in europe.fails("diplomacy congress france annex tyrol")
    europe("diplomacy congress france restore venetia galicia")
    assert europe.get("regions.galicia.owner") == "poland"
    assert "A capital goes last" in europe.fails("diplomacy congress france annex vienna")
    assert europe.json("diplomacy congress france annex tyrol")["outcome"] == {
        "cost": 2,
        "finished": True,
    }
    assert europe.get("forces.grande-armee.at") in ("tyrol", "munich")
    assert europe.get("forces.adige.at") in ("carinthia", "croatia")

    europe("set date 1806-08")
    assert "grace" in europe.fails("diplomacy declare france austria")
    europe("set nations.britain.political_points 2")
    assert "only the side that defeated" in europe.fails("diplomacy court britain austria")
    europe("set date 1806-09")
    europe("diplomacy declare france austria")


def test_the_surrender_of_france_ends_the_game(europe):
    europe("set nations.france.defeated true")
    assert europe.json("diplomacy peace france")["outcome"]["game_over"]
    assert europe.get("nations.france.victory_points") == -50


def test_the_monthly_roll_is_due_from_the_second_month(europe):
    assert "no roll due" in europe.fails("diplomacy points france")
    europe("campaign turn")
    europe("diplomacy points france --dice 5")
    assert points(europe, "france") == 7


def test_a_capital_gives_its_point_once(europe):
    for _ in range(2):
        europe("set forces.grande-armee.at salzburg")
        europe("set forces.danube.at bohemia")
        europe("campaign move grande-armee vienna --force")
        assert points(europe, "france") == 7


@pytest.mark.parametrize(("lost", "gain"), [(3, 0), (4, 1)])
def test_destroying_four_pieces_gives_a_point(europe, lost, gain):
    europe("set forces.grande-armee.at salzburg")
    europe(
        f"campaign result grande-armee danube --winner attacker --lost 'danube: {lost} infantry'"
    )
    assert points(europe, "france") == 6 + gain


@pytest.mark.parametrize(("date", "gain"), [("1808-12", 1), ("1809-03", 0)])
def test_napoleon_in_paris_gives_a_point_before_1809(europe, date, gain):
    europe(f"set date {date}")
    europe("set forces.grande-armee.at paris")
    europe("production france")
    assert points(europe, "france") == 6 + gain
