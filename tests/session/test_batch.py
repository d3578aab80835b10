"""Batches and the Python API."""

import doctest
import json
import subprocess
from fractions import Fraction

import pytest

from nap_cli import api
from tests.support import NAP, environment

ESCAPE = {
    "do": "avoid-battle",
    "game": "game.yaml",
    "names": ["danube", "grande-armee"],
    "dice": [1],
}


def replies(nap, *requests, flags=""):
    lines = [request if isinstance(request, str) else json.dumps(request) for request in requests]
    ran = nap.run(f"batch {flags}", "\n".join(lines))
    return ran.status, [json.loads(line) for line in ran.out.splitlines()]


def test_one_reply_for_each_request_in_order(ulm):
    facts = {"terrain": "hills", "command": 6}
    status, (one, two, three, four) = replies(
        ulm,
        {"id": 1, "do": "campaign.avoid-battle", "facts": facts, "dice": [4]},
        {"id": 2, "do": "campaign.avoid-battle", "facts": facts, "odds": True, "by": "result"},
        {
            "id": 3,
            "do": "initiative",
            "game": "game.yaml",
            "names": ["grande", "danube"],
            "seed": 7,
        },
        {"id": 4, "do": "roll", "expression": "4d6kh3", "odds": True},
    )
    assert (status, [reply["id"] for reply in (one, two, three, four)]) == (0, [1, 2, 3, 4])
    assert one["outcome"]["result"] == "escaped"
    assert [row["p"] for row in two["odds"]] == ["1/2", "1/2"]
    assert three["changes"] and not three["saved"]
    assert four["odds"][0]["p"] == "1/1296"


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        ("not json", "Not JSON"),
        ("[1, 2]", "must be a mapping"),
        ('{"do": "roll", "do": "roll"}', "twice"),
        ('{"do": "avoid-battle", "facts": {"command": NaN}}', "no number"),
        ('{"id": ' + "[" * 100_000, "nested too deeply"),
        ('{"id": "' + "x" * 1_000_000 + '"}', "longer than"),
        ({"facts": {}}, "do is missing"),
        ({"do": "avoid-battle", "dcie": [1]}, "Did you mean dice?"),
        ({"do": "avoid-battle", "facts": {"comand": 6}}, "Did you mean command?"),
        ({"do": "avoid-battle", "facts": {"exits": {}}}, "no fact 'exits'"),
        ({"do": "avoid-battle", "facts": {"command": True}}, "whole number"),
        ({"do": "avoid-battle", "facts": []}, "must be mappings"),
        ({"do": "avoid-battle", "dice": [True]}, "A d8 shows"),
        ({"do": "avoid-battle", "choices": {"too": "x"}}, "Did you mean to?"),
        ({"do": "avoid-battle", "by": "result"}, "need"),
        ({"do": "avoid-battle", "game": "nowhere.yaml"}, "no such file"),
        ({"do": "roll"}, "needs an expression"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_an_error_and_the_batch_goes_on(nap, bad, said):
    status, (_, error, last) = replies(nap, {"do": "initiative"}, bad, {"do": "initiative"})
    assert (status, error["error"]["line"], last["procedure"]) == (1, 2, "campaign.initiative")
    assert said in error["error"]["message"]


def test_a_game_is_used_only_if_named_and_changed_only_with_write(ulm):
    before = ulm.game.read_bytes()
    assert replies(ulm, ESCAPE | {"game": None})[0] == 1
    assert replies(ulm, ESCAPE, ESCAPE)[0] == 0
    assert (ulm.game.read_bytes(), ulm.journal.exists()) == (before, False)
    status, (first, second) = replies(
        ulm, ESCAPE | {"game": None}, ESCAPE, flags="--write -g game.yaml"
    )
    assert (status, first["entry"], second["error"]["kind"]) == (1, 1, "refused")


def test_odd_characters_never_split_a_reply(nap):
    name = "a\u2028b\x85c\ud800"
    assert replies(nap, {"id": name, "do": "initiative"})[1][0]["id"] == name


def test_another_program_can_hold_a_conversation(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([*NAP, "batch"], cwd=tmp_path, env=environment(), **pipes) as nap:
        for face in (1, 6):
            print(
                json.dumps({"do": "roll", "expression": "d6", "dice": [face]}),
                file=nap.stdin,
                flush=True,
            )
            assert json.loads(nap.stdout.readline())["total"] == face


def test_the_api_saves_only_when_told(ulm):
    ruling = api.adjudicate("avoid-battle", "danube", "grande", game=ulm.game, dice=[1])
    assert (ruling.outcome["to"], ruling.dice, ruling.saved) == ("tyrol", (1,), False)
    assert api.adjudicate("production", "austria", game=ulm.game, save=True).saved
    with pytest.raises(api.Refusal):
        api.adjudicate("production", "austria", game=ulm.game)


def test_the_api_rolls_and_gives_odds():
    assert api.roll("4d6kh3", dice=[1, 6, 3, 3]).total == 12
    hills = {"terrain": "hills", "command": 6}
    assert api.odds("avoid-battle", facts=hills, by="result").chance("escaped") == Fraction(1, 2)
    heads = api.simulate("d2", runs=400, seed=1).outcomes[0]
    assert heads.low < 0.5 < heads.high
    assert "economy.production" in api.procedures()
    assert doctest.testmod(api) == (0, 2)


@pytest.mark.parametrize("facts", [{"terrain": "hills", "command": 6}, {"terain": "hills"}])
def test_a_request_of_facts_alone_is_answered_as_any_other(nap, facts):
    request = {"id": 1, "do": "avoid-battle", "facts": facts}
    short, long = (
        json.loads(nap.run("batch", json.dumps(one)).out)
        for one in (request, request | {"why": False})
    )
    assert ("error" in short) == ("terain" in facts)
    for rolled in "dice", "steps", "outcome":
        assert (short.pop(rolled, None) is None) == (long.pop(rolled, None) is None)
    assert short == long
