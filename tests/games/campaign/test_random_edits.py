"""No edit that nap accepts leaves a led campaign with no way on."""

import json
import os
from random import Random

import pytest
from attrs import fields, has

from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.play.runner import Runner
from nap_cli.gamefile.led import position_of
from nap_cli.gamefile.load import load
from nap_cli.records.dump import saved

KINDS = {"forces": "force", "fleets": "fleet", "regions": "region", "nations": "nation"}
BOOKS = ("battles", "sea_battles", "congress", "play")


def leaves(value, path=()):
    """Every path in a state, unset fields included, with its value."""
    if path:
        yield path, value
    if has(type(value)):
        for field in fields(type(value)):
            if field.name not in ("own", "rulesets", "house_words"):
                yield from leaves(getattr(value, field.name), (*path, field.name.rstrip("_")))
    elif isinstance(value, dict) and "fight" not in path[:-2]:
        for key, item in value.items():
            yield from leaves(item, (*path, key))
    elif type(value) is tuple:
        for index, item in enumerate(value):
            yield from leaves(item, (*path, str(index)))


def typed(value):
    return value if isinstance(value, str) else json.dumps(value)


def random_edit(state, random):
    """A command. It favours the pieces that are fighting, and the order of play."""
    known = list(leaves(state))
    books = [book for book in BOOKS if getattr(state, book)]
    section = random.choice([*KINDS, *books, "forces", "schedule", None])
    among = [one for one in known if one[0][0] == section] or [k for k in known if not k[0][1:]]
    busy = {str(value) for path, value in known if path[0] in BOOKS and isinstance(value, str)}
    busy |= {key for key, force in state.forces.items() if force.at in busy}
    if random.random() < 0.7:
        among = [one for one in among if busy.intersection(one[0][1:2])] or among
    path, value = random.choice(among)
    if section in KINDS and path[1:] and random.random() < 0.2:
        if section == "forces" and random.random() < 0.5:
            return ["add", "force", f"new-{random.randrange(99)}", "--nation", "austria"]
        return ["remove", KINDS[section], path[1]]
    ids = [key for kind in (*KINDS, "seas") for key in getattr(state, kind) or ()]
    alike = [saved(other) for at, other in known if at[-1] == path[-1] and other != value]
    others = [None, 0, 1, True, [], random.choice(ids), [random.choice(ids)], "1809-06", "allies"]
    new = random.choice(alike if alike and random.random() < 0.5 else others)
    return ["set", ".".join(path), typed(not value if isinstance(value, bool) else new)]


def is_delicate(state):
    """Whether an order has stopped in the middle, or something else is half done."""
    is_ready = any(not battle.fight for battle in state.battles.values())
    return bool(state.play.pending or state.sea_battles or state.congress or is_ready)


def played_on(position, random, runner, orders, stops=lambda state: False):
    for _ in range(orders):
        if position.decision is None:
            break
        position = position.take([random.choice(position.decision.options)], runner)
        if stops(position.state):
            break
    return position


@pytest.mark.parametrize("seed", range(int(os.environ.get("NAP_RANDOM_GAMES", 2))))
def test_play_goes_on_after_random_edits(nap, seed):
    random = Random(seed)
    runner = Runner(UntrackedDice(random.random))
    nap(f"new {os.environ.get('NAP_SCENARIO', 'danube-1809')}")

    def opened():
        game = load(nap.game.read_text(encoding="utf-8"), "game.yaml")
        return game, position_of(game, whole=True).settled(runner)

    game, position = opened()
    for _ in range(8):
        position = played_on(position, random, runner, random.randrange(100), is_delicate)
        if position.result:
            return
        nap.write(game.with_state("campaign", position.state).document.text)
        for _ in range(4):
            edit = random_edit(position.state, random)
            ran = nap.run(edit)
            assert "A fault in nap" not in ran.err, edit
            print(ran.status, *edit)
        nap("status")
        game, position = opened()
    played_on(position, random, runner, 200)
