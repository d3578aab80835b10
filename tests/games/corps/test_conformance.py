import pytest

from tests.conformance import conforms, example

OPEN = ("fog_of_war: true", "fog_of_war: false")
EVENTS = """house_rules:
  corps.cards.decks.prussia:
    - {combat: 0/1, move: 4, recovery: 2, count: 20}
    - {combat: 1/1, move: 3, recovery: 2, count: 12, own_cards: 1, retreat: -1, pursuit: 1}
areas:
"""


@pytest.mark.parametrize("edits", [(("areas:\n", EVENTS),), (OPEN,)], ids=["fog", "open"])
def test_random_play_conforms_and_uses_every_procedure_and_choice(edits):
    used = conforms(example("saale-1806", *edits), games=25, inspect_every=12)
    wanted = [
        f"corps.{name}" for name in ["setup", "move", "combat", "combat-cards", "draw", "recovery"]
    ]
    choices = "next retreat_to attacker_loss_from defender_loss_from defender_fatigue_on"
    wanted += [f"choice {choice}" for choice in choices.split()]
    groups = "Deploy, Where to, Moving attack, Combat, Any route, Take along, Finish"
    wanted += [f"group {group}" for group in groups.split(", ")]
    if OPEN not in edits:
        wanted += ["group Vedettes", "choice defender_event"]
    else:
        wanted += ["choice card"]
    assert [kind for kind in wanted if not used[kind]] == []
