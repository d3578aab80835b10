"""Whom a command speaks to in a led game with secrets, when it has no `--as`."""

import errno
import json
import re

import pytest

from nap_cli import api
from nap_cli.cli.completion import complete
from nap_cli.rulings.request import Request
from nap_cli.session.run_request import run_request
from nap_cli.session.session import GameMovedOn, Session
from tests.games.campaign.club import GAME

FRENCH, PRUSSIAN = "davout", "hohenlohe"
SHOWING = ["status", "status --json", "get corps", "log --json", "log --markdown", "map", "view"]


def names_in(text):
    return {name for name in (FRENCH, PRUSSIAN) if name in text.lower()}


@pytest.fixture
def alone(nap):
    nap("new saale-1806")
    assert PRUSSIAN not in nap("play --seat prussia=doctrine ready-made --seed 1").lower()
    return nap


@pytest.fixture
def two(nap):
    nap("new saale-1806")
    assert names_in(nap("play ready-made --seed 1")) == {FRENCH}
    assert names_in(nap("play ready-made --seed 1")) == {PRUSSIAN}
    return nap


def test_a_player_alone_is_shown_what_his_side_knows(alone):
    for command in [*SHOWING, "orders", "undo -n"]:
        assert alone(command) == alone(f"{command} --as france"), command
        assert PRUSSIAN not in alone(command).lower(), command
    assert names_in(alone("status")) == {FRENCH}
    assert names_in(alone("status --as umpire")) == {FRENCH, PRUSSIAN}


def test_two_players_are_shown_what_both_know_but_the_one_to_move_gets_his_orders(two):
    for command in SHOWING[:2] + SHOWING[3:]:
        assert not names_in(two(command)), command
    assert names_in(two("orders")) == {FRENCH}
    played = two.json("play pass --seed 1")
    assert (played["side"], played["seat"], played["orders"]) == ("prussia", "prussia", [])
    assert names_in(two("orders")) == {PRUSSIAN}


def test_a_batch_goes_by_the_seats_too(alone):
    request = {"do": "play", "game": "game.yaml", "order": "pass", "seed": 1}
    assert json.loads(alone("batch", json.dumps(request)))["rulings"] == []
    assert json.loads(alone("batch", json.dumps(request | {"as": "umpire"})))["rulings"]


def test_a_game_that_is_over_or_has_no_human_shows_everything(alone):
    alone("set victory.last_turn 1")
    alone("play --seat france=doctrine --seed 1")
    alone("play --seat france=human")
    assert names_in(alone("status")) == {FRENCH, PRUSSIAN}
    alone("undo")
    alone("undo")
    assert alone.get("play.result") is None
    assert names_in(alone("status")) == {FRENCH, PRUSSIAN}


def test_a_change_of_seats_is_told_and_outlasts_an_undo_of_the_order(two):
    two("play pass --as france --seat prussia=doctrine --seed 1")
    assert "Prussia is played by the machine (doctrine)" in two("log --as prussia")
    two("undo")
    assert two.get("play.seats") == {"prussia": "doctrine"}
    assert "played by the machine" in two("orders --as prussia")
    assert two.json("replay")["differences"] == []


def test_a_refused_order_changes_no_seat(two):
    two.fails("play --seat prussia=doctrine 'davout to the moon'")


def test_an_answer_counts_only_for_the_game_that_was_shown(nap):
    nap("new waterloo-1815")
    nap("play")
    session = Session(nap.game)
    shown = session.text()[0]
    nap("play pass")
    with pytest.raises(GameMovedOn):
        session.act(lambda context: run_request(Request(order="pass"), context), shown=shown)
    assert nap.json("orders")["side"] == "allies"


def test_a_broken_file_tells_a_player_no_more_than_a_sound_one(alone):
    alone.edit(f"{PRUSSIAN}:", f"{PRUSSIAN}-x: 3\n  {PRUSSIAN}:")
    for command in ["status", "orders", "play pass", "map", "get turn", "corps draw france"]:
        assert "may touch a secret" in alone.fails(command), command
    assert PRUSSIAN in alone.fails("set turn 2") and PRUSSIAN in alone.fails("status --as umpire")
    assert PRUSSIAN not in alone.run("batch", '{"do": "orders", "game": "game.yaml"}').out
    with pytest.raises(api.FileError, match="may touch a secret"):
        api.odds("corps.draw", "france", game="game.yaml")
    for command in ["log --json", "log --markdown", "log 2", "undo --force", "redo", "log"]:
        assert PRUSSIAN not in alone(command).lower(), command
    assert "line" not in alone.fails("undo")
    assert PRUSSIAN not in alone("undo --force --as france").lower()


def test_a_secret_that_is_taken_back_stays_one(alone):
    alone("undo")
    alone("undo")
    assert PRUSSIAN not in alone("redo --all --json").lower()


def test_an_undone_deployment_is_kept_from_the_log_and_from_redo(nap):
    nap.write(GAME)
    for order in "end politics", "third-corps to vienna", "end moves", "end moves":
        nap(["play", order])
    nap("play stand --seat french=doctrine --dice 3,3,3,3")
    hidden = nap("get battles --as umpire")
    number, placed = nap.json("undo")["target"], r'(a0\d at|a0\d to|"at":) "?line-'
    for side in "", " --as allies":
        for command in "log --json", f"log {number} --json", "log --markdown", "redo -n --json":
            assert not re.search(placed, nap(command + side)), command
    assert re.search(placed, nap("redo -n --json --as umpire"))
    assert re.search(placed, nap("log --json --as umpire"))
    assert not re.search(placed, nap("redo"))
    assert nap("get battles --as umpire") == hidden


def test_tab_offers_the_orders_of_the_seat_that_must_decide(two):
    assert names_in(" ".join(complete(["play"], ""))) == {FRENCH}
    assert not names_in(" ".join(complete(["get"], "corps.")))


def test_a_procedures_command_gives_the_fields_of_its_own_ruling(nap):
    nap("new waterloo-1815")
    nap("play")
    assert all("names" in ruling for ruling in nap.json("play pass")["rulings"])
    nap("undo")
    moved = nap.json("waterloo move reille --to charleroi")
    assert (moved["seat"], moved["turn"]) == ("human", "Turn 1")


def step_by_step(nap, *, back):
    """Gives the first order that has steps, a command for each. Says how many that took."""
    offered, commands = nap.json("orders")["orders"], 0
    order = next(one for one in offered if one["more"])
    for typed in [order["order"], "back"] * back:
        nap(["play", typed])
    while True:
        offered, commands = (
            json.loads(nap(["play", order["order"], "--json"]))["orders"],
            commands + 1,
        )
        if not order["more"]:
            return commands
        order = offered[0]


@pytest.mark.parametrize("back", [0, 2])
def test_the_steps_of_an_order_under_fog_cannot_be_counted(two, back):
    before, entries = two.game.read_bytes(), two.json("log --as prussia")
    assert step_by_step(two, back=back) > 1
    assert [one["n"] for one in two.json("log --as prussia")[len(entries) :]] == [len(entries) + 1]
    replayed = two.json("replay")
    assert not (replayed["differences"] or replayed["edited_since"])
    two("undo")
    assert two.game.read_bytes() == before


def test_a_step_keeps_its_entry_if_the_next_cannot_be_written(two, monkeypatch):
    first = next(one for one in two.json("orders")["orders"] if one["more"])
    two(["play", first["order"]])

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("nap_cli.store.disk.write_new", full)
    assert "Nothing was changed" in two.fails("play back")
