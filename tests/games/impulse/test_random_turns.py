"""Set NAP_RANDOM_GAMES to play more."""

import os
from contextlib import suppress
from random import Random

import pytest

from nap_cli.errors import Refusal
from nap_cli.gamefile import load
from nap_cli.games import procedure
from nap_cli.games.impulse.procedures.end_impulse import TrackStatus
from nap_cli.rulings.context import Context
from nap_cli.rulings.request import Request
from nap_cli.rulings.under_fog import rule_on
from tests.support import EXAMPLES


def next_request(state, now, random):
    anyone, nation = random.choice(list(state.powers)), now.active
    if now.turn_over:
        return "new-turn", [anyone], {"deal": {key: random.randint(0, 3) for key in state.powers}}
    if now.may_preempt and random.random() < 0.5:
        return "preempt", [now.may_preempt], {}
    effect = random.choice([{}, {}, {"gains": {anyone: 1}}, {"loses": {anyone: 1}}])
    return random.choice(
        [
            ("play", [nation], {"cp": random.randint(1, 6)}),
            ("play", [nation, random.choice(["event", "drawn", "resource", "reserve"])], effect),
            ("play", [anyone], {"response": True}),
            ("spend", [nation], {"on": random.choice(["unit", "fleet"])}),
            ("proxy", [nation], {"colour": random.choice(["plain", "red"]), "cp": 2}),
            *[("pass", [nation], {})] * 2,
        ]
    )


@pytest.mark.parametrize("seed", range(int(os.environ.get("NAP_RANDOM_GAMES", "3"))))
def test_random_legal_play_keeps_the_game_valid(seed):
    random = Random(seed)
    game = load.load((EXAMPLES / "impulse-1805.yaml").read_text(encoding="utf-8"), "game.yaml")
    while (before := game.states["impulse"]).turn < 4:
        do, names, facts = next_request(before, TrackStatus.of(before, game.rules), random)
        request = Request(procedure(f"impulse.{do}"), names, facts)
        with suppress(Refusal):
            game = rule_on(request, Context(game, saves=True)).after
            after = game.states["impulse"]
            if do == "preempt":
                assert (before.impulse, before.preempted_by) == (None, None)
                assert names != [before.last_impulse]
            if after.phase == "attrition":
                assert len(after.holding_cards) <= 1
                assert after.impulse is None
            if after.impulse:
                assert after.impulse.nation in (after.scheduled, after.preempted_by)
            assert (after.turn, after.round) >= (before.turn, before.round)
            assert not any(p.reserve_used and p.is_neutral_proxy for p in after.powers.values())
