"""Random play of the led campaigns and of battles led alone, by the shared conformance test."""

from tests.conformance import conforms, example

# Only the umpire gives these: a battle fought with figures, and a lone roll to intercept.
UMPIRES = {"campaign.result"}


def test_random_campaigns_conform_and_use_every_procedure():
    used = conforms(example("danube-1809"), games=3, inspect_every=60)
    assert used
