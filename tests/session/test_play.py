"""Leading a game from the command line, in batches and from Python."""

import json
from random import Random

import pytest

from nap_cli import api
from nap_cli.errors import NapError
from tests.support import EXAMPLES

LED = ["waterloo-1815", "saale-1806", "italy-1796", "cardless-1809", "danube-1809"]


@pytest.fixture
def waterloo(nap):
    nap("new waterloo-1815")
    return nap


def orders(report):
    return [one["order"] for one in report["orders"]]


def test_listing_the_orders_changes_nothing(waterloo):
    before, report = waterloo.game.read_bytes(), waterloo.json("orders")
    assert (report["side"], report["result"]) == ("france", None)
    assert "reille to charleroi" in orders(report)
    assert waterloo.game.read_bytes() == before


def test_an_order_is_taken_by_its_words_or_its_number(waterloo):
    waterloo("play 'Reille to Charl'")
    number = orders(waterloo.json("orders")).index("erlon to mons") + 1
    waterloo(f"play {number}")
    assert [waterloo.get(f"corps.{key}.at") for key in ("reille", "erlon")] == ["charleroi", "mons"]


def test_a_game_is_free_until_it_is_led_and_then_refuses_what_is_out_of_turn(waterloo):
    waterloo("play")
    refusal = waterloo.fails("waterloo move hill --to nivelles")
    assert "France must decide now (waterloo.order-of-play)" in refusal
    waterloo("waterloo move reille --to charleroi")
    waterloo("waterloo move hill --to nivelles --force")
    assert waterloo.get("corps.hill.at") == "nivelles"
    assert waterloo.json("replay")["differences"] == []


def test_undo_takes_back_an_order_with_the_machines_answer(waterloo):
    waterloo("play --seat allies=doctrine --seed 1")
    before = waterloo.game.read_bytes()
    report = waterloo.json("play pass --seed 1")
    assert report["side"] == "france" and waterloo.get("turn") == 2
    waterloo("undo")
    assert waterloo.game.read_bytes() == before


@pytest.mark.parametrize("name", LED)
def test_a_whole_game_ends_replays_and_takes_no_more_orders(nap, name):
    nap(f"new {name}")
    report = nap.json("play --seat all=doctrine --seed 1")
    assert (report["side"], report["orders"]) == (None, [])
    assert set(report["result"]) - {"nations"} == {"winner", "reason", "scores"}
    assert nap.json("status")["result"] == report["result"]
    assert "The game is over" in nap.fails("play pass")
    assert nap.json("replay")["differences"] == []
    nap("check")


def test_a_game_without_victory_offers_one_that_can_be_pasted(nap):
    nap("new europe-1805")
    offered = nap.fails("play")
    nap.write(nap.game.read_text(encoding="utf-8") + offered[offered.index("victory:") :])
    assert nap.json("play --seed 1")["side"] == "french"


def test_a_game_of_figures_says_what_is_due_and_why_it_is_not_led(nap):
    nap("new pratzen-1805")
    assert orders(nap.json("orders")) == ["nap brigade end-turn"]
    assert "figures that nap cannot see" in nap.fails("play")


def test_a_side_is_given_only_its_own_orders(nap):
    nap("new saale-1806")
    assert orders(nap.json("orders --as france"))
    assert nap.json("orders --as prussia")["orders"] == []
    assert "France" in nap.fails("play ready-made --as prussia")


def test_the_batch_forms(waterloo):
    requests = [{"do": "orders"}, {"do": "play", "order": "pass"}, {"do": "game", "runs": 3}]
    lines = waterloo("batch -g game.yaml", "\n".join(map(json.dumps, requests))).splitlines()
    listed, played, simulated = map(json.loads, lines)
    assert (listed["side"], played["side"], simulated["runs"]) == ("france", "allies", 3)
    assert waterloo.json("orders")["side"] == "france"


def test_the_python_game_is_immutable_and_ends():
    first, rng = api.Game.open(EXAMPLES / "waterloo-1815.yaml"), Random(1)
    game, opening = first, first.orders
    with pytest.raises(NapError):
        first.after("hill to nivelles", rng)
    while game.result is None:
        assert game.side in game.sides
        game = game.after(rng.choice(game.orders), rng)
    assert first.orders == opening and game.orders == []
    assert set(game.result.scores) == {"france", "allies"}
