import random
from collections import Counter

import pytest

from nap_cli.dice.die import RandomThrower, d, with_faces
from nap_cli.dice.parser import parse
from nap_cli.dice.roll import MAX_EXTRA_DICE, roll, total
from nap_cli.errors import DiceError


class Given:
    def __init__(self, faces):
        self.faces = iter(faces)
        self.rounds = []

    def throw(self, die, count, purpose="", needs=None):
        self.rounds.append(count)
        return [next(self.faces) for _ in range(count)]


@pytest.mark.parametrize(
    ("text", "faces", "rounds", "expected"),
    [
        ("0d6+2", [], [], 2),
        ("2d66", [4, 2, 1, 6], [4], 58),
        ("4d6kh3", [1, 6, 3, 3], [4], 12),
        ("5d6dh1dl1", [1, 6, 3, 2, 5], [5], 10),
        ("2d6!", [6, 6, 6, 1, 2], [2, 2, 1], 21),
        ("2d6!>=5", [5, 4, 1], [2, 1], 10),
        ("2d6!k1", [6, 2, 3], [2, 1], 6),
        ("2d6k1!", [6, 2, 3], [2, 1], 9),
        ("2d6r1", [1, 4, 1, 3], [2, 1, 1], 7),
        ("2d6ro<=2", [2, 3, 1], [2, 1], 4),
        ("1d6r1!", [1, 6, 1], [1, 1, 1], 7),
        ("1d6!r1", [6, 1, 6], [1, 1, 1], 12),
        ("5d6cs>=5", [5, 6, 1, 4, 5], [5], 3),
        ("2d6+1 >= 8", [3, 4], [2], 1),
        ("2d6+1 >= 8", [3, 3], [2], 0),
        ("d6!-d4", [6, 2, 3], [1, 1, 1], 5),
    ],
)
def test_given_dice_are_taken_in_rounds(text, faces, rounds, expected):
    thrower = Given(faces)
    rolled = roll(parse(text), thrower)
    assert rolled.total == total(parse(text), Given(faces)) == expected
    assert type(rolled.total) is int
    assert thrower.rounds == rounds
    assert [die["value"] for die in rolled.dice] == faces


def test_each_die_says_what_became_of_it():
    rolled = roll(parse("2d6r1!kh2cs6 + 2D66kl"), Given([1, 3, 6, 2, 5, 1, 2, 6]))
    assert rolled.total == 27
    assert rolled.terms == ["2d6r1!kh2cs6", "2D66kl"]
    assert rolled.dice == [
        {"die": "d6", "value": 1, "kept": False, "term": 0, "rerolled": True},
        {"die": "d6", "value": 3, "kept": True, "term": 0, "success": False},
        {"die": "d6", "value": 6, "kept": True, "term": 0, "success": True, "exploded": True},
        {"die": "d6", "value": 2, "kept": False, "term": 0},
        {"die": "d6", "value": 5, "kept": False, "term": 1},
        {"die": "d6", "value": 1, "kept": False, "term": 1},
        {"die": "d6", "value": 2, "kept": True, "term": 1},
        {"die": "d6", "value": 6, "kept": True, "term": 1},
    ]


def test_a_divisor_that_rolls_zero_is_an_error():
    assert total(parse("6/(d6-1)"), Given([2])) == 6
    with pytest.raises(DiceError, match="divided by zero"):
        total(parse("6/(d6-1)"), Given([1]))


@pytest.mark.parametrize("text", ["1000d6!", "1000d6r6"])
def test_extra_dice_are_bounded(text):
    at_the_limit = [6] * MAX_EXTRA_DICE + [1] * 1000
    assert total(parse(text), Given(at_the_limit)) >= 1000
    with pytest.raises(DiceError, match="100,000 extra dice"):
        total(parse(text), Given([6, *at_the_limit]))


# The published 99.9% points of chi-squared for 5, 19, 99 and 3 degrees of freedom.
@pytest.mark.parametrize(
    ("die", "critical"),
    [(d(6), 20.52), (d(20), 43.82), (d(100), 148.23), (with_faces([2, 3, 3, 4, 4, 5]), 16.27)],
)
def test_random_dice_are_fair(die, critical):
    throws = 60_000
    seen = Counter(RandomThrower(random.Random(1805).random).throw(die, throws))
    due = {face: throws * ways / len(die.faces) for face, ways in Counter(die.faces).items()}
    assert seen.keys() == due.keys()
    assert sum((seen[face] - due[face]) ** 2 / due[face] for face in due) < critical
