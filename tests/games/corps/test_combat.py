from fractions import Fraction

import pytest

from tests.games.corps.boards import decks, french, piece, prussian, start
from tests.support import odds, outcome

PAIR = {"a": french("field"), "d": prussian("field")}
FIGHT = "corps combat field --attacker france"


def wins_by(losses):
    return f"{FIGHT} --cards {losses}/0 --cards 0/0"


def test_corps_left_out_stay_ready_and_all_defenders_fight(nap):
    start(nap, PAIR | {"b": french("field"), "e": prussian("field", spent=True)})
    found = nap.json("corps combat field a --cards 0/0 --cards 0/0,0/0")["outcome"]
    assert (found["attacker"]["cards"], found["defender"]["cards"]) == (1, 2)
    assert [key for key, c in nap.get("corps").items() if not c.get("spent")] == ["b"]
    nap("corps move b --to hill --cards 3")


def test_only_ready_corps_attack_and_only_in_a_contested_area(nap):
    start(nap, PAIR | {"a": french("field", spent=True), "b": french("hill")})
    assert "all its corps there are spent" in nap.fails(FIGHT)
    assert "A is spent" in nap.fails("corps combat field a")
    assert "Prussia has no corps there" in nap.fails("corps combat hill b")
    assert "B is no corps of France at Field" in nap.fails("corps combat field b")
    assert nap.json(f"{FIGHT} --force --seed 1")["overruled"]


def test_on_a_tie_both_stay_and_nobody_pursues(nap):
    start(nap, PAIR | {"a": french("field", infantry=2, cavalry=2)})
    found = nap.json(f"{FIGHT} --cards 1/0 --cards 1/0")["outcome"]
    assert (found["winner"], found["route"], found["pursuit"]) == ("none", [], None)


def test_the_retreat_is_as_long_as_the_difference_and_free(nap):
    start(nap, PAIR)
    nap(f"{wins_by(3)} --retreat-to ford --retreat-to road --retreat-to town")
    assert nap.get("corps.d") == prussian("town", infantry=1, spent=True)


def test_a_beaten_attacker_retreats_with_his_commander_but_not_those_left_out(nap):
    start(nap, PAIR | {"b": french("field")}, commanders={"chief": piece("france", "field")})
    nap("corps combat field a --cards 0/0 --cards 1/0 --retreat-to hill")
    places = [nap.get(f"{path}.at") for path in ("corps.a", "commanders.chief", "corps.b")]
    assert places == ["hill", "hill", "field"]


def test_no_connection_is_used_twice(nap):
    start(nap, PAIR)
    assert "legal" in nap.fails(f"{wins_by(2)} --retreat-to ford --retreat-to field")
    assert nap.json(f"{wins_by(3)} --retreat-to hill")["outcome"]["route"] == ["hill", "north"]


def test_the_retreat_starts_along_the_axis_which_then_goes(nap):
    start(nap, PAIR, retreat_axes={"field": {"prussia": "wood", "france": "hill"}})
    assert nap.json(wins_by(2))["outcome"]["route"] == ["wood", "mill"]
    assert nap.get("retreat_axes") == {}


@pytest.mark.parametrize("friend", [{}, {"f": prussian("wood")}])
def test_a_retreat_stops_at_the_enemy_with_two_fatigue_for_each_corps(nap, friend):
    corps = PAIR | {"e": prussian("field"), "x": french("wood"), "y": french("wood")} | friend
    start(nap, corps, retreat_axes={"field": {"prussia": "wood"}})
    assert nap.json(f"{FIGHT} --cards 2/0 --cards 0/0,0/0")["outcome"]["route"] == ["wood"]
    assert (nap.get("corps.d.fatigue"), nap.get("corps.e.fatigue")) == (2, 2)
    assert nap.get("retreat_axes") == {"wood": {"prussia": "field"}}


def test_a_retreat_stops_at_no_cost_on_a_friendly_corps(nap):
    start(nap, PAIR | {"f": prussian("wood")})
    assert nap.json(f"{wins_by(3)} --retreat-to wood")["outcome"]["route"] == ["wood"]
    assert nap.get("corps.d.fatigue") == 0


def test_doctrine_retreats_away_from_the_enemy(nap):
    start(nap, PAIR | {"x": french("hill"), "y": french("ford")})
    assert nap.json(wins_by(1))["outcome"]["route"] == ["wood"]


def test_the_winner_takes_control(nap):
    start(nap, PAIR, {"field": {"control": "prussia"}})
    nap(wins_by(1))
    assert nap.get("areas.field.control") == "france"


def test_a_pursuit_deals_its_fatigue_evenly_and_no_losses(nap):
    start(nap, PAIR | {"a": french("field", infantry=3, cavalry=1), "e": prussian("field")})
    assert nap.json(f"{wins_by(2)},0/0 --cards 2/2")["outcome"]["pursuit"] == 2
    assert [(c["infantry"], c.get("fatigue")) for c in nap.get("corps").values()][1:] == [
        (3, 1)
    ] * 2


@pytest.mark.parametrize(("cavalry", "allowed"), [(1, True), (2, False)])
def test_no_pursuit_without_more_cavalry_or_where_it_is_barred(nap, cavalry, allowed):
    corps = {"a": french("field", infantry=2, cavalry=cavalry)}
    corps["d"] = prussian("field", infantry=3, cavalry=1)
    start(nap, corps, {"field": {"pursuit": allowed}})
    assert nap.json(wins_by(1))["outcome"]["pursuit"] is None


def test_typed_events_change_cards_retreat_and_pursuit(nap):
    start(nap, PAIR | {"a": french("field", infantry=3, cavalry=1)})
    found = nap.json(
        f"{FIGHT} --attacker-events 1 --defender-events -1 --retreat-events -1 "
        "--pursuit-events 2 --cards 1/0,1/0 --cards 0/1"
    )["outcome"]
    assert (found["retreat"], len(found["route"]), found["pursuit"]) == (2, 1, 3)


def test_event_cards_are_played_from_the_hand_attacker_first(nap):
    cards = decks(
        {"id": "charge", "own_cards": 1},
        {"id": "mud", "enemy_cards": -1},
        {"id": "rearguard", "retreat": -1},
        {"id": "sabres", "pursuit": 1},
    )
    hands = {"france": {"hand": ["charge", "sabres"]}, "prussia": {"hand": ["mud", "rearguard"]}}
    corps = PAIR | {"a": french("field", infantry=3, cavalry=1)}
    start(nap, corps, house_rules=cards, cards=hands)
    assert "legal choices" in nap.fails(f"{FIGHT} --attacker-event mud")
    report = nap.json(
        f"{wins_by(2)} --cards 0/1 --attacker-event charge --defender-event mud "
        "--defender-retreat-event rearguard --attacker-pursuit-event sabres"
    )
    assert [c["answer"] for c in report["choices"]][:2] == ["charge", "mud"]
    assert (len(report["outcome"]["route"]), report["outcome"]["pursuit"]) == (1, 2)
    assert nap.get("cards.france") == {"discards": ["charge", "sabres"]}


def test_a_declared_combat_holds_up_everything_else(nap):
    start(nap, PAIR | {"b": french("port")})
    nap(f"{FIGHT} --declare")
    assert nap.json("status")["due"] == ["nap corps combat field"]
    for command in "corps move b --to town", "corps recovery", "corps combat port":
        assert "must be fought out first" in nap.fails(command)
    nap("corps combat field --seed 1")
    assert nap.get("combat") is None


def test_strengths_that_the_file_leaves_out_are_asked_for(nap):
    start(nap, PAIR | {"d": piece("prussia", "field")})
    assert "--defender-corps" in nap.fails(FIGHT, 2)
    nap(f"{wins_by(1)} --defender-corps infantry=3")
    assert nap.get("corps.d.infantry") == 2


STACKS = {"attacker": {"corps": [{"cavalry": 2}]}, "defender": {"corps": [{"infantry": 4}]}}


def test_from_flags_alone():
    found = outcome("corps.combat", STACKS, cards=[["1/1"], ["0/0"], ["2/2"]])
    assert found["defender"]["corps"] == [{"infantry": 3, "cavalry": 0, "fatigue": 3, "bonus": 0}]


def test_the_pursuit_card_comes_from_what_the_combat_left():
    # France wins only by drawing the 1/0, which leaves it the 0/2 for the pursuit.
    french_deck = [{"combat": c, "move": 1, "recovery": 1} for c in ("1/0", "0/2")]
    rules = {"corps.cards.decks": {"france": french_deck, "prussia": french_deck[1:]}}
    chances = odds("corps.combat", STACKS, "pursuit", house_rules=rules)
    assert chances == {None: Fraction(1, 2), 2: Fraction(1, 2)}
