import pytest

from nap_cli.games import procedure_rules
from tests.conformance import conforms, example

HIDDEN = ("hidden_tracks: false", "hidden_tracks: true")


@pytest.mark.parametrize("edits", [(), (HIDDEN,)], ids=["open", "hidden tracks"])
def test_random_play_conforms_and_uses_every_procedure_and_choice(edits):
    used = conforms(example("waterloo-1815", *edits), games=60, inspect_every=2)
    wanted = [rule.id for rule in procedure_rules("waterloo")]
    wanted += ["choice attacker_loss_on", "choice defender_loss_on", "choice defender_to"]
    wanted += ["group Take along", "group Where to", "waterloo.order-of-play"]
    assert [kind for kind in wanted if not used[kind]] == []
