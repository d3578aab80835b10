"""Every change is told in the game's words: by rulings in a free game, by edits and by undo."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import partial
from random import Random
from typing import Literal, get_args, get_origin

import pytest

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.names import by_flag, by_position, candidates
from nap_cli.engine.order import Order
from nap_cli.engine.play.protocol import FreePlay
from nap_cli.engine.play.runner import Given, Rules, Runner
from nap_cli.errors import NapError
from nap_cli.gamefile.change_words import state_in_words, unworded
from nap_cli.gamefile.in_force import clubs_rules, procedure_in
from nap_cli.gamefile.load import load, parts_of
from nap_cli.games import base_of, procedure_rules
from nap_cli.records.annotations import Between, leaves_of, shape_of
from tests.games.campaign import club
from tests.support import EXAMPLES

ORDERS = 400
ODD = r"\d{4}, \d|, ,|\b(None|none|True|False|yes)\b|_|[{}]|\b1 (cards|bases|\w+ points)\b"
# The other examples have the same rulesets as these, and test_at_the_table.py leads them.
FREE = sorted({*(path.stem for path in EXAMPLES.glob("*.sh")), "ulm-1805"} - {"ulm-battle"})


def any_value(annotation, random):
    shape = shape_of(annotation)
    base, limits = shape.base, shape.note(Between) or Between(0, 9)
    if get_origin(base) is Literal:
        return random.choice(get_args(base))
    if base in (int, Fraction):
        return random.randint(max(limits.low, 0), min(limits.high, max(limits.low, 0) + 5))
    return random.random() < 0.5 if base is bool else None


def any_order(procedure, state, random):
    """Names from the game, and a few facts. The rules will refuse most such orders."""

    def name(field):
        known = candidates(field, state)
        return random.choice(list(known)) if known else any_value(field.annotation, random)

    def given(field):
        return field.required or random.random() < 0.3

    names = [name(field) for field in by_position(procedure)]
    if names and not given(by_position(procedure)[-1]):
        names.pop()
    flags = {field.key: name(field) for field in by_flag(procedure) if given(field)}
    for path, field in leaves_of(procedure.facts).items():
        if random.random() < 0.05 or (field.required and random.random() < 0.5):
            flags[path] = any_value(field.annotation, random)
    flags = {key: value for key, value in flags.items() if value is not None}
    return Order(procedure.id, tuple(str(one) for one in names if one is not None), flags)


def random_changes(name):
    """Each ruleset's state before and after each ruling of a game that its players lead."""
    path, random = EXAMPLES / f"{name}.yaml", Random(2)
    game = load(path.read_text("utf-8"), str(path))
    rules = Rules(FreePlay(), game.rules, partial(procedure_in, game.rules))
    own = clubs_rules(game.rules) or procedure_rules(*game.header.rules)
    procedures = [one for rule in own if (one := rules.procedure(rule.id)).apply or one.change]
    base = base_of(procedures[0].ruleset)
    runner = Runner(UntrackedDice(random.random), players=PlayerInputs(auto=True))
    state = game.states[base]
    for _ in range(ORDERS):
        with suppress(NapError):
            order = any_order(random.choice(procedures), state, random)
            before, state = state, runner.run(rules, state, Given(order, None))
            yield from parts_of(base, before, state)


@pytest.mark.parametrize("name", FREE)
def test_no_ruling_of_a_free_game_falls_back_on_a_diff(name):
    clubs_own = {"units.steps", "units.disrupted", "units.figures", "units-"}  # in its own words
    lines, lacking = set(), set()
    for base, old, new in random_changes(name):
        lines.update(state_in_words(base, old, new))
        lacking |= unworded(base, old, new) | unworded(base, new, old, "undo")
    assert lines
    assert {key for key in lacking - clubs_own if not key.startswith("counters.")} == set()
    assert [line for line in lines if re.search(ODD, line)] == []


@pytest.mark.parametrize(
    ("command", "told", "undone"),
    [
        (
            "set date 1805-09",
            "It is now September 1805 (was August 1805)",
            "It is now August 1805 (was September 1805)",
        ),
        (
            "set forces.reserve.at rhine",
            "Reserve: now in Rhine (was Paris)",
            "Reserve: now in Paris (was Rhine)",
        ),
        (
            "set nations.france.cards [corps-d-armee]",
            "France: now holds Corps d'Armée",
            "France: no longer holds Corps d'Armée",
        ),
        ("set weather_rolled 1805-08", "Weather rolled now August 1805", None),
        (
            "set house_rules.campaign.order-of-play.minor_activations 3",
            "The house rule campaign.order-of-play.minor_activations is now 3",
            "The house rule campaign.order-of-play.minor_activations is dropped",
        ),
        ("set regions.rhine.name Rhein", "Rhine is now called Rhein", "Rhein is now called Rhine"),
        ("remove force reserve", "Reserve is removed", "Reserve is now in Paris"),
        ("set forces.reserve.generals []", "Reserve: without Ney", "Reserve: joined by Ney"),
        (
            "set forces.reserve.moved true forces.third-corps.moved true",
            "Third Corps and Reserve: each has moved",
            "Third Corps and Reserve: may move again",
        ),
    ],
)
def test_an_edit_its_undo_and_its_redo_are_told_in_words(nap, command, told, undone):
    nap.write(club.GAME)
    assert nap.json(command)["in_words"] == [told]
    assert nap.json("undo")["in_words"] == ([undone] if undone else [])
    assert nap.json("redo")["in_words"] == ([told] if undone else [])


def test_what_a_ruling_has_just_said_is_not_said_again(nap):
    nap("new pratzen-1805")
    assert nap("brigade end-turn").count("Turn 2 begins") == 1
