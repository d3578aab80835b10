"""Set NAP_RANDOM_GAMES to play more."""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from nap_cli.errors import Refusal
from nap_cli.gamefile import load
from nap_cli.games import procedure
from nap_cli.rulings.context import Context
from nap_cli.rulings.request import Request
from nap_cli.rulings.under_fog import rule_on
from tests.support import EXAMPLES


def deed(state, random):
    pieces = {**state.armies, **state.navy}
    own = [key for key, piece in pieces.items() if piece.power == state.acting]
    armies = [key for key in own if key in state.armies]
    key, army = random.choice(own), random.choice(armies)
    through = random.choice(state.borders[state.armies[army].at])
    unit = random.choice(["infantry", "cavalry", "artillery"])
    return random.choice(
        [
            f"march {key} {random.choice(state.borders[pieces[key].at])}",
            f"force-march {army} {through} {random.choice(state.borders[through])}",
            *(f"declare {pieces[key].at} {power}" for power in state.powers_in(pieces[key].at)),
            f"refit {army} {random.choice('+-')}{unit}",
            f"transfer {army} {random.choice(armies)}",
        ]
    )


def next_request(state, random):
    if state.declared:
        place = next(iter(state.declared))
        lender = {random.choice(["attacker_ally", "defender_ally"]): [random.choice(state.order)]}
        choices = random.choice([{}, lender, {"to": [random.choice(state.borders[place])]}])
        return "sea-battle" if state.provinces[place].sea else "battle", [place], choices
    if state.phase == "auction":
        return "auction", [], {}
    if state.phase == "winter":
        return "upkeep", [random.choice(state.order)], {}
    deeds = [deed(state, random) for _ in range(random.randint(1, 2))]
    return "act", [state.acting, *(["pass"] if random.random() < 0.15 else deeds)], {}


def units(state):
    held = [a.units for a in state.armies.values()] + [p.barracks for p in state.powers.values()]
    return Counter(unit for group in held for unit in group) + Counter(fleet=len(state.navy))


def commanders(state):
    return {(army.power, army.commander) for army in state.armies.values() if army.commander}


@pytest.mark.parametrize("seed", range(int(os.environ.get("NAP_RANDOM_GAMES", "3"))))
def test_random_legal_play_keeps_the_game_valid(seed):
    random = Random(seed)
    game = load.load((EXAMPLES / "cardless-1809.yaml").read_text(encoding="utf-8"), "game.yaml")
    while (before := game.states["cardless"]).year < 1811:
        do, names, choices = next_request(before, random)
        request = Request(procedure(f"cardless.{do}"), names, choices=choices)
        context = Context(
            game, True, ask=lambda asked: random.choice(list(asked.options)), random=random.random
        )
        with suppress(Refusal):
            report, game, *_ = rule_on(request, context)
            after, lost = game.states["cardless"], 0
            if do.endswith("battle"):
                sides = [report["facts"][side] for side in ("attacker", "defender")]
                lost = sum(side.get("fleets") or len(side["units"]) for side in sides)
                lost -= report["outcome"]["attacker_left"] + report["outcome"]["defender_left"]
            assert units(after) <= units(before)
            assert units(before).total() - units(after).total() == lost
            assert commanders(after) == commanders(before)
            assert after.passes < len(after.powers)
            assert not any(after.provinces[army.at].sea for army in after.armies.values())
