"""Whole games. NAP_RANDOM_GAMES=200 plays more of them."""

import os
from random import Random

import pytest

from nap_cli.documents.emit import dump
from nap_cli.gamefile.check import check_game
from nap_cli.gamefile.load import load
from nap_cli.games import procedure
from nap_cli.games.corps.state import standing
from nap_cli.games.corps.view import view
from nap_cli.rulings.context import Context
from nap_cli.rulings.request import Request
from nap_cli.rulings.under_fog import rule_on
from tests.games.corps.boards import french, game_data, piece, prussian
from tests.support import run_script


def test_the_example_script_plays_a_turn(tmp_path):
    printed = run_script("saale-1806.sh", tmp_path)
    assert "Turn 2, as Prussia sees it" in printed
    assert "Soult" not in (tmp_path / "evening.md").read_text(encoding="utf-8")


def test_jena_can_be_played_from_what_status_offers(nap):
    nap("new jena-1806")
    while nap.get("turn") == 5:
        nap(nap.json("status")["due"][0].removeprefix("nap ") + " --seed 1")
    nap("check")


def test_the_blank_game_loads(nap):
    nap("new --rules corps")
    assert nap.json("status")["turn"] == 1


def opening(fog):
    corps = {
        f"f{n}": french(at, infantry=6, cavalry=n) for n, at in enumerate(["north", "hill", "hill"])
    }
    corps |= {f"p{n}": prussian(at, cavalry=n) for n, at in enumerate(["town", "road", "road"])}
    vedettes = {"fv": piece("france", "wood"), "pv": piece("prussia", "port")} if fog else {}
    return game_data(
        corps,
        {key: {"victory": True, "control": "prussia"} for key in ("ford", "mill", "town", "port")},
        fog_of_war=fog,
        vedettes=vedettes,
        commanders={"chief": piece("france", "hill", bonus=1)},
        cards={nation: {"hand": ["0/1", "0/2"]} for nation in ("france", "prussia")},
    )


def legal_order(state, random):
    """The procedure, its names and facts, and who gives the order."""
    ready = [k for k, p in {**state.corps, **state.vedettes}.items() if not p.spent]
    if state.combat:
        return "combat", [state.combat.area], {}, random.choice(("france", "prussia"))
    if state.rested or not ready or random.random() < 0.05:
        return "recovery", [], {}, state.enemy_of(state.rested[0]) if state.rested else "france"
    key = random.choice(ready)
    nation, at = state.pieces[key].nation, state.pieces[key].at
    kind = state.vedettes if key in state.vedettes else {**state.corps, **state.commanders}
    others = [k for k in standing(kind, at, nation) if k != key and not kind[k].spent]
    stack = [key, *random.sample(others, random.randint(0, len(others)))]
    if state.is_contested(at) and random.random() < 0.7:
        return "combat", [at, *stack], {}, nation
    route = [at]
    for _ in range(random.randint(1, 5)):
        route.append(random.choice(state.connections[route[-1]]))
    return "move", stack, {"to": route[1:], "attack": random.random() < 0.6}, nation


@pytest.mark.parametrize("seed", range(int(os.environ.get("NAP_RANDOM_GAMES", "4"))))
def test_random_legal_play_stays_valid(seed):
    random, fog = Random(seed), bool(seed % 2)
    game = load(dump(opening(fog)), "game.yaml")
    for _ in range(40):
        before = game.states["corps"]
        name, names, facts, side = legal_order(before, random)
        request = Request(procedure(f"corps.{name}"), names, facts, seed=random.randrange(10**6))
        game = rule_on(request._replace(side=side), Context(game, saves=True)).after
        check_game(game)
        state = game.states["corps"]
        assert state.pieces.keys() <= before.pieces.keys()
        for key, corps in state.corps.items():
            assert corps.infantry <= before.corps[key].infantry
            assert corps.cavalry <= before.corps[key].cavalry
        if not state.combat:
            assert all(map(state.is_contested, state.retreat_axes))
        if fog:
            seen = view(state, side)
            assert len(seen.pieces) + len(seen.blocks) == len(state.pieces)
