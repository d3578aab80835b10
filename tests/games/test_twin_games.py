"""Two led games differ only in a secret, and the other side reads the same in both.

It reads the same until the rules themselves reveal something: the first line that differs must
be one of those. Whether it has to wait, which orders it has and what errors it gets may never be
the first to differ.
"""

import json
import os
import re
from collections.abc import Callable
from itertools import zip_longest
from random import Random
from typing import NamedTuple

import pytest

from nap_cli.agents.seats import random_order
from nap_cli.errors import Refusal
from nap_cli.gamefile.led import position_of
from nap_cli.gamefile.load import load
from tests.games.corps.boards import decks, french, game_data, piece, prussian
from tests.support import Nap

SEEDS = range(int(os.environ.get("NAP_TWIN_GAMES", "2")))
DECISIONS = 22


def corps_game(random):
    """Whatever is drawn from `random` is a secret of Prussia's."""

    def hidden(at):
        arms = {"infantry": random.randint(1, 2), "cavalry": random.randint(0, 2)}
        return prussian(at, **arms, fatigue=random.randint(0, 4), spent=at == "port")

    # The cards differ only in what is played from the hand, so both games draw alike.
    cards = [{"combat": "1/1", "count": 30}, {"combat": "1/1", "id": "ruse", "enemy_cards": -1}]
    corps = {"lannes": french("field", cavalry=4), "ney": french("ford", cavalry=4)}
    corps |= {key: hidden("field") for key in ("hohenlohe", "tauentzien")}
    vedettes = {}
    for key, at in ("ruchel", "town"), ("blucher", "port"):
        if random.random() < 0.5:
            corps[key] = hidden(at)
        else:
            vedettes[key] = piece("prussia", at, spent=at == "port")
    return game_data(
        corps,
        fog_of_war=True,
        vedettes=vedettes,
        cards={"prussia": {"hand": random.choice([[], ["1/1-m3-r1"], ["1/1-m3-r1"] * 2])}},
        house_rules=decks(*cards),
        victory={"last_turn": 3, "per_loss": 1},
    )


def waterloo_game(random):
    """Whatever is drawn from `random` is a secret of the Allies'."""
    values = {"cards": 3, "reduced_cards": 3, "track": 12, "tactical": 3}
    corps = {key: {"army": "french", "at": "field", **values} for key in ("reille", "erlon")}
    cohesion = random.choice([(1, 11), (2, 10), (6, 6), (11, 1)])
    for key, left in zip(("hill", "orange"), cohesion, strict=True):
        corps[key] = {"army": "anglo-allied", "at": "field", "cohesion": left, **values}
    places = {"field": {"adjacent": ["north", "south"]}, "north": {"adjacent": ["south"]}}
    return {
        "format": 1,
        "rules": ["waterloo"],
        "hidden_tracks": True,
        "locations": places | {"south": {}},
        "corps": corps,
        "victory": {"last_turn": 3, "per_loss": 1},
    }


class Fog(NamedTuple):
    game: Callable
    keeper: str  # of the secret
    reveals: str  # the lines in which the rules tell the other side something
    probes: tuple[str, ...]


FOGS = {
    "corps": Fog(
        corps_game,
        "prussia",
        r"reveals|scouts|loses (a block|\d+ vedette)|is removed|ursuit|reaches|takes control"
        r"|Secret modifiers|Cards|on joining|stops before|cuts",
        (
            "play 'ruchel to road'",
            "play 'attack port'",
            "corps recovery",
            "get corps.ruchel",
            "simulate corps combat lannes port --runs 20 --seed 1",
        ),
    ),
    "waterloo": Fog(
        waterloo_game,
        "allies",
        r"is eliminated",
        (
            "play 'loss on hill'",
            "odds waterloo combat field",
            "get corps.hill.cohesion",
            "simulate waterloo combat reille hill --runs 20 --seed 1",
        ),
    ),
}


def orders_for_both(positions, random):
    """The same order for both games, or two answers to a question that is itself a secret."""
    for _ in range(50):
        steps = [one.text for one in random_order(None, None, positions[0].decision, random)]
        try:
            if not positions[1].decision.follow(steps)[-1].is_step:
                return [" ".join(steps)] * 2
        except Refusal:
            if positions[0].state.play.pending:
                break
    return [
        position.decision.advice or position.decision.options[-1].text for position in positions
    ]


def is_revealed(reports, fog):
    """Whether the reports differ, which they may first do only by what the rules reveal."""
    lines = [
        [
            line
            for ruling in report["rulings"]
            for line in (
                ruling["title"],
                *(f"{one['label']} {one.get('value', '')}" for one in ruling["steps"]),
            )
        ]
        for report in reports
    ]
    for pair in zip_longest(*lines):
        if pair[0] != pair[1]:
            assert None not in pair, f"one game waits where the other goes on: {lines}"
            assert re.search(fog.reveals, " ".join(pair)), lines
            return True
    assert reports[0] == reports[1]
    return False


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", FOGS)
def test_the_other_side_reads_the_same_until_the_rules_reveal_it(tmp_path, monkeypatch, name, seed):
    fog, random, twins = FOGS[name], Random(seed), [Nap(tmp_path / one) for one in "ab"]

    def run(twin, line):
        monkeypatch.chdir(twin.folder)
        ran = twin.run(line)
        return f"{ran.status}\n" + re.sub(r"\d{4}-\d\d-\d\d[T ][\d:]+", "", ran.out + ran.err)

    games = dict.fromkeys(json.dumps(fog.game(random), indent=1) for _ in range(20))
    for twin, game in zip(twins, games, strict=False):
        twin.folder.mkdir()
        twin.write(game)
        run(twin, "play --seed 1")

    for number in range(DECISIONS):
        positions = [position_of(load(t.game.read_text("utf-8"), "game.yaml")) for t in twins]
        if positions[0].result:
            return
        side, dice = positions[0].side, random.randrange(10**6)
        assert positions[1].side == side
        for line in "orders", random.choice(("status", *fog.probes)):
            first, second = (run(twin, f"{line} --as france") for twin in twins)
            assert first == second
        if number == 0 and seed % 2:
            orders = ["attack field"] * 2
        elif side == fog.keeper:
            orders = orders_for_both(positions, random)
        else:
            orders = orders_for_both(positions[:1] * 2, random)
        told = []
        for twin, order in zip(twins, orders, strict=True):
            said = run(twin, ["play", order, "--as", side, "--seed", str(dice), "--json"])
            assert said.startswith("0"), said
            entry = json.loads(twin.journal.read_bytes().splitlines()[-1])["n"]
            said = said if side != fog.keeper else run(twin, f"log {entry} --as france --json")
            told.append(json.loads(said[1:]))
        if is_revealed(told, fog):
            return
