"""Each roll of diplomacy, on both sides of its threshold."""

import pytest

from tests.support import outcome

LEVY = [1, 1, 1]


@pytest.mark.parametrize(
    ("name", "facts", "fails", "succeeds", "field"),
    [
        ("points", {}, [4], [5], "points"),
        ("court", {}, [4, 4], [4, 5], "joined"),
        ("court", {"leaning": 11, "spy": True}, [4, 4], [4, 5], "joined"),
        ("recruit", {}, [4, 5], [5, 5, *LEVY], "joined"),
        ("recruit", {"revolt": True, "general": True}, [3, 3], [3, 4, *LEVY], "joined"),
        ("recruit", {"admiral": True, "troops": True}, [3, 4], [4, 4, *LEVY], "joined"),
        ("annex", {"units": 3}, [5], [6], "submitted"),
        ("annex", {"units": 4}, [4], [5], "submitted"),
        ("annex", {"units": 6, "general": True, "at_war": True}, [4], [5], "submitted"),
        ("annex", {"units": 7, "neighbour": True, "revolt": True}, [1], [2], "submitted"),
        ("foment", {}, [2], [3], "revolt"),
        ("foment", {"homeland": True}, [1], [2], "revolt"),
        ("suppress", {"units": 5, "enemy_units": 1}, [3], [4], "suppressed"),
        ("suppress", {"units": 9, "spain": True}, [4], [5], "suppressed"),
    ],
)
def test_thresholds(name, facts, fails, succeeds, field):
    assert not outcome(f"diplomacy.{name}", facts, fails)[field]
    assert outcome(f"diplomacy.{name}", facts, succeeds)[field]


@pytest.mark.parametrize(
    ("north_africa", "dice", "levy"),
    [
        (False, [5, 6, 4, 3, 3], (4, 1, 0)),
        (False, [1, 4, 4], (1, 2, 1)),
        (True, [2, 2], (2, 1, 0)),
        (True, [2, 3], (2, 2, 0)),
        (True, [2, 5], (2, 3, 0)),
    ],
)
def test_the_levy(north_africa, dice, levy):
    got = outcome("diplomacy.recruit", {"north_africa": north_africa}, [6, 6, *dice])
    assert (got["infantry"], got["cavalry"], got["artillery"]) == levy
