"""Doctrine's cache of attack values must agree with the rule, whatever is on the board."""

from random import Random

import pytest
from attrs import evolve

from nap_cli.games.campaign.land.ai import attack_values
from nap_cli.games.campaign.land.ai.line import Doctrine
from tests.support import ruling

UNITS = ["6 infantry", "guard", "2 light-cavalry", "heavy-cavalry", "artillery", "horse-artillery"]


@pytest.mark.parametrize("board", ["line", "lanes"])
def test_cached_values_equal_those_worked_out_afresh(board, monkeypatch):
    sampler, compared = Random(1), []
    act = Doctrine.order

    def checking(doctrine, army):
        table = doctrine.board
        pairs = [(one, foe) for one in table.fielded(army) for foe in table.targets(army, one)]
        if doctrine.fight.phase == "act" and pairs:
            piece, target = sampler.choice(pairs)
            facts, usual = table.attack_facts(army, piece, target), attack_values._USUAL_COMMAND
            attacker, defender = (
                evolve(one, command=usual) for one in (facts.attacker, facts.target)
            )
            fresh = attack_values.expected_gain(
                evolve(facts, attacker=attacker, target=defender), table.rules
            )
            compared.append((doctrine.gain(army, piece, target), fresh))
        order = act(doctrine, army)
        assert order == act(type(doctrine)(table), army), "a plan was kept after its facts changed"
        return order

    monkeypatch.setattr(Doctrine, "order", checking)
    for seed in range(5):
        sides = {
            role: {"units": UNITS, "command": 3 + 2 * seed} for role in ("attacker", "defender")
        }
        ruling("land.battle", {"board": board, **sides}, seed=seed)
    assert len(compared) > 50
    assert [cached for cached, _ in compared] == pytest.approx([fresh for _, fresh in compared])
