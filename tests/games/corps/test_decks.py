from collections import Counter

import pytest

from nap_cli.games.corps.decks import cards_of, deck_of
from nap_cli.games.corps.state import Pile
from nap_cli.rulebook.rulebook import PRINTED
from tests.games.corps.boards import decks, french, prussian, start

KINDS = ("0/0", "0/1", "0/2", "1/0", "1/1", "1/2", "2/0")
CORPS = {"a": french("north"), "d": prussian("port")}


@pytest.mark.parametrize(
    ("nation", "counts"), [("france", (6, 10, 4, 6, 6, 2, 2)), ("prussia", (8, 12, 5, 5, 4, 1, 1))]
)
def test_the_stand_in_decks(nation, counts):
    cards = [cards_of(nation, PRINTED)[key] for key in deck_of(nation, Pile(), PRINTED).left]
    assert Counter(card.combat for card in cards) == dict(zip(KINDS, counts, strict=True))
    assert sum(bool(card.event) for card in cards) == 36 / 4
    for kind in "own_cards", "enemy_cards", "retreat", "pursuit", "reinforce":
        assert any(getattr(card, kind) for card in cards)


def test_a_pile_from_before_the_events_leaves_the_same_cards_in_the_deck():
    """All ten French 0/1 cards are out, though only six still go by that name."""
    deck = deck_of("france", Pile(hand=("0/1",) * 3, discards=("0/1",) * 7), PRINTED)
    values = [[cards_of("france", PRINTED)[key].combat for key in keys] for keys in deck[1:3]]
    assert (len(values[0]), "0/1" in values[0], values[1]) == (26, False, ["0/1"] * 7)


@pytest.mark.parametrize(("infantry", "after"), [(7, 8), (8, 8)])
def test_an_event_reinforces_the_corps_that_takes_it_up_to_eight(nap, infantry, after):
    corps = CORPS | {"a": french("north", infantry=infantry, fatigue=3, spent=True)}
    start(nap, corps, cards={"france": {"hand": ["replacements"]}})
    nap("corps recovery --play a=replacements")
    assert (nap.get("corps.a.infantry"), nap.get("corps.a.fatigue")) == (after, 2)


@pytest.mark.parametrize(("is_led", "kept"), [(True, []), (False, ["flank-march"])])
def test_doctrine_plays_its_best_event_only_in_a_led_game(nap, is_led, kept):
    corps = {"a": french("field", infantry=4), "d": prussian("field", infantry=8)}
    hand = {"france": {"hand": ["flank-march", "grand-battery"]}}
    start(nap, corps, cards=hand, victory={"last_turn": 1})
    if is_led:
        nap("play --seat all=doctrine --seed 1 'attack field'")
    else:
        nap("corps combat field a --seed 1 --auto")
    assert nap.get("cards.france.hand") == [*kept, "grand-battery"]


def test_an_opening_hand_is_three_cards_from_its_own_deck(nap):
    start(nap, CORPS)
    report = nap.json("corps draw prussia --seed 1")
    assert nap.get("cards") == {"prussia": {"hand": sorted(report["cards"][0]["cards"])}}
    assert len(nap.get("cards.prussia.hand")) == 3
    assert "corps.draw.opening_hand" in [mark["path"] for mark in report["stand_ins"]]


def test_an_empty_deck_is_refilled_from_its_discards_and_never_from_the_hand(nap):
    rules = decks({"id": "held", "move": 5}, {"id": "used", "move": 1})
    pile = {"france": {"hand": ["held"], "discards": ["used"]}}
    start(nap, CORPS, house_rules=rules, cards=pile)
    report = nap.json("corps move a --to hill,field")
    assert (report["cards"][0]["cards"], report["outcome"]["points"]) == (["used"], 1)


def test_a_printed_deck_replaces_the_stand_in_and_each_card_has_its_own_values(nap):
    rules = decks({"combat": "1/2", "move": 2, "recovery": 4}, {"combat": "1/2", "move": 5})
    corps = {"a": french("hill", fatigue=4, spent=True), "b": french("north")}
    start(nap, corps, house_rules=rules, cards={"france": {"hand": ["1/2-m2-r4"]}})
    report = nap.json("corps move b --to hill")
    assert report["outcome"]["points"] == 5
    assert [mark["path"] for mark in report["stand_ins"]] == ["corps.move.costs"]
    nap("corps recovery --play a=1/2-m2-r4")
    assert nap.get("corps.a.fatigue") == 0


@pytest.mark.parametrize(
    ("cards", "fault"),
    [
        ([{"combat": "one"}], "written like 1/2"),
        ([{"id": "x"}, {"id": "x", "move": 1}], "two different cards are called x"),
        ([{"id": "none"}], "no card can be called none"),
    ],
)
def test_a_faulty_deck_is_refused(nap, cards, fault):
    start(nap, CORPS, house_rules=decks(*cards))
    assert fault in nap.fails("check")


def test_check_finds_what_the_rules_cannot_produce(nap):
    corps = {"a": french("hill", infantry=9), "b": french("hill", fatigue=9)}
    start(nap, corps, cards={"prussia": {"hand": ["2/0"], "discards": ["2/0"]}})
    faults = nap.fails("check")
    assert all(fault in faults for fault in ("not 9", "more than 8", "the deck has 1"))


def test_the_last_recovery_promises_no_new_turn(nap):
    start(nap, CORPS, victory={"last_turn": 2})
    assert "All are ready for turn 2" in nap("corps recovery")
    assert "That was the last turn" in nap("corps recovery")
