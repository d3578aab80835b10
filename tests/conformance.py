"""What each game's own tests call to run the conformance test on its examples."""

import os
from collections import Counter

from nap_cli.gamefile.load import load
from nap_cli.testing.conformance import play_at_random
from tests.support import EXAMPLES


def example(name, *edits):
    """A shipped example, with each pair of texts replaced."""
    text = (EXAMPLES / f"{name}.yaml").read_text(encoding="utf-8")
    for old, new in edits:
        assert old in text
        text = text.replace(old, new, 1)
    return load(text, "game.yaml")


def conforms(game, games=20, inspected=1, inspect_every=1):
    """What random games used. The first ones are also saved and inspected, and must end alike."""
    used = Counter()
    for seed in range(int(os.environ.get("NAP_RANDOM_GAMES", games))):
        unbroken, counts = play_at_random(game, seed)
        used += counts
        if seed < inspected:
            reloaded, _ = play_at_random(game, seed, inspect_every=inspect_every)
            assert reloaded.state == unbroken.state
    return used
