"""No edit that nap accepts leaves a led game with no way on."""

import json
import os
from collections.abc import Mapping
from random import Random
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import attrs
import pytest

from nap_cli.agents.seats import doctrine_order, machines_order
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.play.runner import Runner
from nap_cli.gamefile.led import base_and_position
from nap_cli.gamefile.load import load
from nap_cli.session.add_remove import singular
from tests.conformance import example
from tests.games.test_own_scenarios import GAMES as OWN
from tests.games.test_own_scenarios import text_of

SEEDS = range(*map(int, os.environ.get("NAP_EDITED_GAMES", "2").split(",")))
EDITS = 10


def fields(record):
    hints = get_type_hints(type(record))
    return [(one.name, hints[one.name]) for one in attrs.fields(type(record)) if one.init]


def any_value(kind, old, ids, random):
    """A value of the right type, which may well make no sense."""
    origin, args = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return any_value(random.choice(args), old, ids, random)
    if origin is Literal:
        return random.choice(args)
    if origin is tuple:
        like = old[0] if isinstance(old, tuple) and old else None
        return [any_value(args[0], like, ids, random) for _ in range(random.randrange(3))]
    if kind is str:
        alike = [section for section in ids if old in section]
        return random.choice(random.choice(alike or ids))
    if kind is int:
        return random.choice([0, 1, 2, 5, (old or 0) + 1])
    return random.random() < 0.5 if kind is bool else NoneType()


def any_setting(record, ids, random):
    """A path into the record, and a value for it."""
    # A file that is marked as a side's view is no longer the game.
    name, kind = random.choice([one for one in fields(record) if one[0] != "view_of"])
    path, value = [name.rstrip("_")], getattr(record, name)
    while isinstance(value, Mapping) and value and random.random() < 0.95:
        kind = get_args(get_args(kind)[0] if type(None) in get_args(kind) else kind)[1]
        path.append(key := random.choice(list(value)))
        value = value[key]
    if attrs.has(type(value)) and random.random() < 0.9:
        rest, new = any_setting(value, ids, random)
        return [*path, *rest], new
    return path, any_value(kind, value, ids, random)


def any_edit(state, data, random):
    sections = {
        key: section
        for key, section in data.items()
        if isinstance(getattr(state, key, None), Mapping) and section
        if all(isinstance(entry, dict) for entry in section.values())
    }
    ids, what = [list(section) for section in sections.values()], random.random()
    name = random.choice(list(sections))
    under_way = json.dumps([data.get(key) for key in ("play", "combat", "combats", "declared")])
    involved = [
        key
        for key, entry in sections[name].items()
        if f'"{key}"' in under_way or f'"{entry.get("at")}"' in under_way
    ]
    key = random.choice(involved if involved and random.random() < 0.7 else list(sections[name]))
    entry = getattr(state, name)[key]
    if what < 0.25:
        return ["remove", singular(name), key]
    if what < 0.35:
        values = sections[name][key].items()
        kept = [f"{k}={v}" for k, v in values if isinstance(v, str | int) and random.random() < 0.8]
        return ["add", singular(name), f"new-{random.randrange(999)}", *kept]
    if what < 0.65 and attrs.has(type(entry)):
        path, value = any_setting(entry, ids, random)
        path = [name, key, *path]
    else:
        path, value = any_setting(state, ids, random)
    return ["set", ".".join(map(str, path)), json.dumps(value)]


def played(position, random, orders):
    """The position some orders later. It fails if there is no way on."""
    runner = Runner(UntrackedDice(random.random))
    position = position.settled(runner)
    for _ in range(orders):
        if position.result:
            break
        assert position.decision.options, position.decision.prompt
        if random.random() < 0.4:
            position = position.without_draft()
            options = machines_order(position, doctrine_order, random)
        else:
            options = [random.choice(position.decision.options)]
        position = position.take(options, runner)
        if position.state.play.pending and random.random() < 0.2:
            break
    return position


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "name", ["waterloo-1815", "saale-1806", "italy-1796", "cardless-1809", *OWN]
)
def test_play_goes_on_after_random_edits(nap, name, seed):
    random, game = Random(seed), load(text_of(name), "game.yaml") if name in OWN else example(name)
    base, position = base_and_position(game, whole=True)
    for _ in range(EDITS):
        position = played(position, random, random.randint(4, 16))
        if position.result:
            return
        game = game.with_state(base, position.state)
        nap.write(game.document.text)
        edit = any_edit(position.state, game.document.data, random)
        ran = nap.run(edit)
        print(edit, ran.status)  # for a failure's report
        if ran.status == 0:
            game = load(nap.game.read_text(encoding="utf-8"), "game.yaml")
            position = base_and_position(game, whole=True)[1]
    played(position, random, 30)
