"""A game from Python: its view, score and advice, functions as seats, and sweeps."""

import pickle
import threading
from fractions import Fraction
from random import Random

import pytest

from nap_cli import api
from nap_cli.documents.emit import dump
from tests.games.test_twin_games import FOGS

VALUES = {"cards": 3, "reduced_cards": 2, "track": 6, "tactical": 3}
SKIRMISH = {
    "format": 1,
    "rules": ["waterloo"],
    "hidden_tracks": True,
    "locations": {"south": {"adjacent": ["ridge"]}, "ridge": {"adjacent": ["town"]}, "town": {}},
    "corps": {
        "reille": {"army": "french", "at": "south", "cohesion": 5, **VALUES},
        "lobau": {"army": "french", "at": "south", **VALUES},
        "hill": {"army": "anglo-allied", "at": "town", "cohesion": 4, **VALUES},
    },
    "victory": {"last_turn": 2, "objectives": {"ridge": 3, "town": 2}},
}


@pytest.fixture
def file(nap):
    nap.write(dump(SKIRMISH))
    return nap.game


def study(file, seat, **more):
    asked = {"runs": 4, "seed": 1, "by": "winner", "seats": {"france": seat}} | more
    return api.simulate("game", game=file, **asked)


def at_random(game, rng):
    return rng.choice(game.orders)


def test_a_pickled_game_goes_on_as_the_game_itself_does(file):
    """The copy has to gather the facts of a waiting combat again, which the game has kept."""
    game, prompts = api.Game.open(file), []
    for order in "all at south", "to town", "attack town":
        game = game.after(order, Random(1))
    while not game.result:
        prompts.append(game.prompt)
        copy, order = pickle.loads(pickle.dumps(game)), game.orders[-1]
        game, copy = (one.after(order, Random(len(prompts))) for one in (game, copy))
        assert game.view("umpire") == copy.view("umpire")
    assert any(prompt.startswith("Loss 2 of") for prompt in prompts)


def test_a_game_tells_its_seat_scores_and_each_sides_view(file):
    game = api.Game.open(file)
    assert (game.seat, game.scores) == ("france", {"france": 0, "allies": 2})
    for side, known in ("france", [5, None]), (None, [5, None]), ("allies", [None, 4]):
        assert [game.view(side)["corps"][k].get("cohesion") for k in ("reille", "hill")] == known
    game.view()["corps"]["reille"]["at"] = "town"
    moved = game.after("reille to ridge", Random(1))
    assert [one.view()["corps"]["reille"]["at"] for one in (game, moved)] == ["south", "ridge"]
    assert moved.scores["france"] == 3
    end = game.play_out(seed=1)
    assert (end.seat, end.scores, end.advice()) == (None, end.result.scores, [])


def test_advice_is_that_of_nap_advise(nap, file):
    told = [(row["order"], row["probability"]) for row in nap.json("advise --effort 6")["advice"]]
    assert [(one.order, one.probability) for one in api.Game.open(file).advice(6)] == told


@pytest.mark.parametrize("name", FOGS)
def test_nothing_that_a_seat_can_ask_tells_a_secret(nap, name):
    """Two games differ only in a secret, and the seat's first questions get the same answers."""

    def answers(game, rng):
        with pytest.raises(api.Refusal, match="knows only what france does"):
            game.view(FOGS[name].keeper)
        with pytest.raises(api.Refusal):
            game.view("umpire")
        later = [game.play_out(seed=3), game.after(game.doctrine())]
        while later[-1].seat and len(later) < 12:
            later.append(later[-1].after(later[-1].doctrine()))
        seen.append([game.view(), game.orders, game.prompt, game.scores, game.advice(2)])
        seen[-1] += [(one.view("umpire"), one.scores) for one in later]
        raise KeyboardInterrupt

    seen, games = [], [FOGS[name].game(Random(seed)) for seed in (1, 5)]
    assert games[0] != games[1]
    for data in games:
        nap.write(dump(data))
        with pytest.raises(KeyboardInterrupt):
            study(nap.game, answers, runs=1)
    assert seen[0] == seen[1]


@pytest.mark.parametrize("name", FOGS)
def test_a_seat_is_asked_for_every_step_and_choice_and_may_look_ahead(nap, name):
    def curious(game, rng):
        assert game.seat == game.view()["view_of"]
        order = rng.choice([*game.orders, game.doctrine()])
        if "pending" not in game.view()["play"]:
            game.after(order)
        return order

    nap.write(dump(FOGS[name].game(Random(1))))
    done = api.simulate("game", game=nap.game, seats={"all": curious}, runs=2, seed=1)
    assert set(done.report["seats"].values()) == {"curious"}


def test_a_seat_cannot_read_another_seats_standing_orders(nap):
    sheets = {"sheets": {"allies": {"always": ["a secret plan"]}}}
    nap.write(dump(SKIRMISH | {"hidden_tracks": False, "active": "france", "play": sheets}))

    def reader(game, rng):
        for one in game, game.after(game.doctrine()):
            assert "secret" not in str([one.view(side) for side in (None, "allies", "umpire")])
        return game.doctrine()

    assert "secret" in str(api.Game.open(nap.game).view("allies"))
    study(nap.game, reader, runs=1)


def test_a_closure_plays_the_same_games_in_other_processes(file):
    last = -1

    def seat(game, rng):
        return rng.choice([*game.orders, game.orders[last]])

    assert study(file, seat, by=None, jobs=2) == study(file, seat, by=None)


def test_a_function_that_cannot_be_sent_says_why(file):
    lock = threading.Lock()
    with pytest.raises(api.UsageError, match=r"<lambda> cannot be sent .*lock.* Use jobs=1"):
        study(file, lambda game, rng: lock and game.orders[0], jobs=2)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_seat_that_raises_stops_even_a_sweep_and_its_seed_repeats_it(file, jobs):
    def unlucky(game, rng):
        raise api.Refusal(f"drew {rng.random()}")

    with pytest.raises(api.SeatError, match="france's seat, unlucky, raised Refusal") as first:
        study(file, unlucky, jobs=jobs, vary={"seat.allies": ["random", "doctrine"]})
    assert f"seed {first.value.seed}," in str(first.value)
    with pytest.raises(api.SeatError) as again:
        api.Game.open(file).play_out({"france": unlucky}, seed=first.value.seed)
    assert str(again.value) == str(first.value)
    assert isinstance(again.value.__cause__, api.Refusal)


@pytest.mark.parametrize("order", [None, 0, "", "hill to ridge", ["pass"]])
def test_a_seat_that_returns_no_legal_order_is_told_what_was(file, order):
    with pytest.raises(api.SeatError, match=r"seed \d+.*no legal order") as error:
        study(file, lambda game, rng: order)
    assert repr(order) in str(error.value)
    assert repr(api.Game.open(file).orders[0]) in str(error.value)


def test_a_sweep_has_a_case_for_each_value_and_each_function(file):
    vary = {"victory.start.france": (0, 99), "seat.allies": [at_random]}
    done = study(file, lambda game, rng: game.orders[-1], vary=vary)
    assert done.sweep[1].values == {"victory.start.france": 99, "seat.allies": "at_random"}
    assert (done.sweep[1].chance("france"), done.sweep[1].runs) == (1, 4)
    assert [case.report for case in done.sweep] == done.report["sweep"]


def test_odds_take_a_sweep_and_give_no_chance_for_the_whole_of_it():
    found = api.odds("{n}d6", vary={"n": range(1, 3)})
    assert [case.chance(2) for case in found.sweep] == [Fraction(1, 6), Fraction(1, 36)]
    with pytest.raises(api.UsageError, match="each case"):
        found.chance(2)
    with pytest.raises(api.UsageError, match="its values"):
        api.odds("{n}d6", vary={"n": 2})
