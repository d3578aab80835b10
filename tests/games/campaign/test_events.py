from fractions import Fraction

import pytest

from tests.games.campaign.boards import force, quiet, roster, start, state
from tests.support import odds, outcome

DO = "campaign.insurrection"


def partisans(nap):
    forces = state(nap).forces.values()
    return {f.at: u.count for f in forces for u in f.units if u.type == "partisans"}


def test_each_region_raises_a_die_less_one():
    assert outcome(DO, {"regions": 3}, [1, 6, 3]) == {"result": "rising", "partisans": 7}
    assert odds(DO, {"regions": 1}, "partisans") == dict.fromkeys(range(6), Fraction(1, 6))


@pytest.mark.parametrize(
    ("facts", "dice", "result"),
    [
        ({"attacked": False}, [], "quiet"),
        ({"liberated": True}, [], "dispersed"),
        ({"eliminated": 19}, [2], "rising"),
        ({"eliminated": 20}, [], "dispersed"),
    ],
)
def test_when_partisans_rise(facts, dice, result):
    assert outcome(DO, {"regions": 1} | facts, dice)["result"] == result


def test_they_appear_once_a_round_in_occupied_regions_but_not_madrid(nap):
    nap("new peninsula-1808")
    nap("campaign insurrection --dice 6,3,1")
    assert partisans(nap) == {"navarre": 5, "catalonia": 2}
    assert "already risen" in nap.fails("campaign insurrection")
    nap("economy round")
    nap("campaign turn")
    assert "production round" in nap.fails("campaign insurrection")
    assert "nap campaign engage catalonia" in nap.fails("campaign turn")


def test_a_band_grows_to_an_armys_limit_and_then_another_forms(nap):
    band = force("spain", "navarre", "18 partisans", generals=())
    start(nap, "peninsula-1808", forces__band=band)("campaign insurrection --dice 6,1,1")
    assert (roster(nap, "band"), roster(nap, "navarre-partisans")) == (
        {"partisans": 20},
        {"partisans": 3},
    )


@pytest.mark.parametrize(("before", "left"), [(18, {"navarre": 5, "valencia": 1}), (19, {})])
def test_the_twentieth_loss_disperses_them(nap, before, left):
    start(nap, "peninsula-1808", partisans_eliminated=before)("campaign insurrection --dice 6,3,1")
    nap("campaign result catalonia --winner attacker --lost 'catalonia-partisans: partisans'")
    assert partisans(nap) == left
    assert state(nap).insurrection == ("active" if left else "over")


def test_an_attack_starts_it_and_liberation_ends_it(nap):
    mixed = force("spain", "madrid", "infantry", "3 partisans")
    quiet(nap, forces__grande_armee__at="gascony", forces__mixed=mixed)
    nap("campaign war france spain")
    assert state(nap).insurrection is None
    nap("campaign move grande-armee asturias")
    nap("campaign control asturias france")
    nap("campaign move grande-armee gascony --force")
    assert state(nap).insurrection == "active"
    nap("campaign control asturias spain")
    assert (state(nap).insurrection, roster(nap, "mixed")) == ("over", {"infantry": 1})


def test_war_and_peace_are_journalled_and_bind_both_nations(nap):
    assert quiet(nap).json("campaign war prussia france spain")["outcome"]["at_war"] == [
        "france",
        "spain",
    ]
    assert "already at war" in nap.fails("campaign war france prussia")
    assert nap.json("campaign peace france prussia austria")["outcome"]["at_war"] == ["britain"]
    assert state(nap).nations["austria"].at_war == ("bavaria",)
    assert "not at war" in nap.fails("campaign peace france prussia")
    assert "both sides" in nap.fails("campaign war france france")
    assert "declares war" in nap("log")


def test_peace_waits_for_a_recorded_battle(ulm):
    ulm("campaign engage swabia")
    assert "Swabia comes first" in ulm.fails("campaign peace france austria")
    ulm("campaign peace france austria --force")
    assert state(ulm).battles == {}


def test_sides(ulm):
    assert ulm.json("campaign ally prussia Austria")["outcome"]["side"] == "allies"
    assert "at war with France" in ulm.fails("campaign ally austria french")
    assert ulm.json("campaign ally spain none")["outcome"]["side"] is None


def test_cards_are_taken_and_given_up(ulm):
    for card in ("Berthier", "corps-d-armee", "'en grandes bandes'"):
        ulm(f"campaign card france {card}")
    assert "already holds" in ulm.fails("campaign card france berthier")
    ulm("campaign card france berthier --discard")
    assert "does not hold" in ulm.fails("campaign card france berthier --discard")
    france = state(ulm).nations["france"]
    assert (france.cards, france.en_grandes_bandes) == (("corps-d-armee",), True)


def test_a_region_changes_hands_but_keeps_its_home(nap):
    quiet(nap)("campaign control tyrol france")
    assert (state(nap).regions["tyrol"].owner, state(nap).regions["tyrol"].home) == (
        "france",
        "austria",
    )
    assert "Swabia holds enemy units" in nap.fails("campaign control swabia france")
    assert "already owns" in nap.fails("campaign control tyrol france")
    nap("campaign control tyrol austria")
    assert state(nap).regions["tyrol"].home is None


def test_a_conquered_port_sends_its_fleet_to_sea(ulm):
    ulm("campaign control gascony britain --dice 100")
    assert state(ulm).fleets["rochefort"].at == "bay-of-biscay"


def test_revolts_start_and_end(ulm):
    ulm("campaign revolt tyrol")
    assert "In revolt: Tyrol" in ulm("status")
    assert "already in revolt" in ulm.fails("campaign revolt tyrol")
    ulm("campaign revolt tyrol --end")
    assert not state(ulm).regions["tyrol"].revolt
