"""The study of a scenario: its outcome fields, its records and its page."""

import csv
import json
import re
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
from attrs import evolve

from nap_cli.analysis import game_experiment
from nap_cli.analysis.study.chronicle import GameOutcome, Scenario
from nap_cli.analysis.study.findings import study_of
from nap_cli.analysis.study.tally import Tally
from nap_cli.engine.order import order
from nap_cli.engine.play.protocol import Applied
from nap_cli.gamefile.led import position_of
from nap_cli.games.campaign.state.nations import with_nation
from nap_cli.rulings.request import GameRequest
from tests.conformance import example

STUDY = "simulate game --seed 1 --jobs 1"
HOSTILE = '</text><script>alert(1)</script> $x^2$ id="a" url(#b) _'


def records_in(name):
    return [json.loads(line) for line in Path(name).read_text(encoding="utf-8").splitlines()]


@pytest.fixture
def waterloo(nap):
    nap("new waterloo-1815")
    nap("set victory.last_turn 2")
    return nap


@pytest.mark.parametrize(
    ("name", "seat"),
    [
        ("waterloo-1815", "doctrine"),
        ("waterloo-1815", "random"),
        ("saale-1806", "doctrine"),
        ("cardless-1809", "doctrine"),
        ("danube-1809", "doctrine"),
    ],
)
def test_nap_play_repeats_the_game_of_a_record(nap, name, seat):
    nap(f"new {name}")
    nap(f"{STUDY} --runs 1 --seat all={seat} --records games.jsonl")
    [record] = records_in("games.jsonl")
    played, outcome = nap.json(f"play --seat all={seat} --seed {record['seed']}"), record["outcome"]
    assert outcome["winner"] == (played["result"]["winner"] or "none")
    assert outcome["scores"] == played["result"]["scores"]
    fought = [
        ruling
        for ruling in played["rulings"]
        if re.search(r"\.(combat|battle|sea-battle)$", ruling["procedure"] or "")
        and (ruling["outcome"] or {}).get("winner")
        and ruling["outcome"].get("finished", True)
    ]
    assert len(fought) == outcome["battles"] + outcome["sea_battles"]
    assert len(fought) == sum(outcome["battles_at"].values())
    places = nap.json("map")["places"]
    assert set(outcome["battles_at"]) == {place["id"] for place in places}
    for place in (place for place in places if place["objective"]):
        assert outcome["held"][place["id"]] == (place["objective"]["held_by"] or "none")


@pytest.mark.parametrize("name", ["saale-1806", "danube-1809"])
def test_no_change_of_hands_is_missed_between_looks(name, monkeypatch):
    experiment = game_experiment.game_experiment(GameRequest((), ()), example(name), None)
    quick = experiment.play(3)[0]
    monkeypatch.setattr(type(experiment.start.play), "may_change_hands", lambda *_: True)
    assert any(quick.taken.values()) and experiment.play(3)[0] == quick


def test_each_way_of_ending_has_its_reason(waterloo):
    def reasons():
        return {row["outcome"] for row in waterloo.json(f"{STUDY} --runs 2 --by reason")["odds"]}

    waterloo("set victory.sudden [] victory.last_turn 1")
    assert reasons() == {"last-turn"}
    waterloo("set victory.sudden '[{side: france, holds: [maubeuge]}]'")
    assert reasons() == {"sudden"}


def test_a_side_with_no_troops_is_destroyed():
    start = position_of(example("waterloo-1815"))
    french = {key: corps for key, corps in start.state.corps.items() if corps.side == "france"}
    assert start.play.how_ended(evolve(start.state, corps=french), None) == "destroyed"


@pytest.mark.parametrize(
    ("last_rule", "defeated", "reason"),
    [
        ("diplomacy.peace", True, "surrender"),
        ("campaign.capitals", True, "capital"),
        ("land.battle", False, "sudden"),
    ],
)
def test_how_a_campaign_that_france_has_lost_ended(last_rule, defeated, reason):
    start = position_of(example("danube-1809"))
    end = evolve(with_nation(start.state, "france", defeated=defeated), game_over="It is over")
    assert start.play.how_ended(end, Applied(order(last_rule), None, start.state)) == reason


def test_a_campaign_follows_every_capital(nap):
    nap("new danube-1809")
    regions = nap.json("get regions")
    nap(f"{STUDY} --runs 1 --records games.jsonl")
    capitals = {key for key, region in regions.items() if region.get("capital")}
    assert capitals and capitals <= set(records_in("games.jsonl")[0]["outcome"]["held"])


@pytest.mark.parametrize(
    ("by", "fault"),
    [
        ("held.brusels", "Did you mean brussels?"),
        ("taken.nowhere", "no objective or capital"),
        ("battles_at.chaleroi", "Did you mean charleroi?"),
    ],
)
def test_a_misspelt_place_is_refused(waterloo, by, fault):
    assert fault in waterloo.fails(f"{STUDY} --by {by}", 2)


def test_records_are_the_same_on_any_cores_and_add_up_to_the_report(waterloo):
    line = "simulate game --seed 1 --runs 4 --vary victory.start.france=0,50 --by held.brussels"
    report = waterloo.json(f"{line} --jobs 1 --records one.csv")
    assert report == waterloo.json(f"{line} --jobs 2 --records two.csv")
    assert Path("one.csv").read_bytes() == Path("two.csv").read_bytes()
    rows = list(csv.DictReader(Path("one.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert list(rows[0])[:4] == ["seed", "victory.start.france", "winner", "reason"]
    assert [row["victory.start.france"] for row in rows] == ["0"] * 4 + ["50"] * 4
    counts = {row["outcome"]: row["count"] for row in report["sweep"][0]["odds"]}
    assert Counter(row["held.brussels"] for row in rows[:4]) == counts


def test_a_comparison_pairs_the_games(waterloo):
    Path("bold.yaml").write_text("waterloo.doctrine.aggression: 300\n", encoding="utf-8")
    report = waterloo.json(f"{STUDY} --runs 3 --compare bold.yaml --records games.jsonl")
    old, new = (records_in("games.jsonl")[at::2] for at in (0, 1))
    assert [one["seed"] for one in old] == [one["seed"] for one in new]
    gain = sum(
        b["outcome"]["battles"] - a["outcome"]["battles"] for a, b in zip(old, new, strict=True)
    )
    [row] = (row for row in report["compare"]["mean_differences"] if row["field"] == "battles")
    assert row["change"] == pytest.approx(gain / 3)


@pytest.mark.parametrize("flag", ["--records mine.csv", "--html mine.csv"])
def test_a_file_of_the_users_is_kept_and_no_game_is_played(waterloo, flag, monkeypatch):
    Path("mine.csv").write_text("mine", encoding="utf-8")
    monkeypatch.delattr(game_experiment.GameExperiment, "play")
    assert "--force" in waterloo.fails(f"{STUDY} {flag}")
    assert Path("mine.csv").read_text(encoding="utf-8") == "mine"


def test_records_need_an_ending_that_names_their_format(waterloo):
    assert ".csv or .jsonl" in waterloo.fails(f"{STUDY} --records games.txt", 2)


def test_ctrl_c_keeps_the_records_so_far(waterloo, monkeypatch):
    play, played = game_experiment.play_games, []

    def interrupted(experiments, chunk):
        if played:
            raise KeyboardInterrupt
        played.append(chunk)
        return play(experiments, chunk)

    monkeypatch.setattr(game_experiment, "play_games", interrupted)
    assert waterloo.run(f"{STUDY} --records games.jsonl").status == 130
    assert len(records_in("games.jsonl")) == 1


def test_the_terminal_tells_who_wins_why_and_where(waterloo):
    told = waterloo(f"{STUDY} --runs 4").partition("4 runs")[0]
    assert "last-turn" in told and "wins if so" in told and len(told.splitlines()) <= 20


def test_the_page_stands_alone_and_keeps_text_as_text(waterloo):
    waterloo(["set", "title", HOSTILE])
    waterloo([*STUDY.split(), "--runs=2", "--html=study.html", f"--vary=title=a;{HOSTILE}"])
    page = Path("study.html").read_text(encoding="utf-8")
    pictures = [ElementTree.fromstring(svg) for svg in re.findall(r"(?s)<svg.*?</svg>", page)]
    assert len(pictures) == 1 + 2 * 3  # the sweep; then who wins, the score and the map of each
    assert "<script" not in page and not re.search(r'(src|href)="[^#]', page)
    assert "$x^2$" in "".join(pictures[0].itertext())
    ids = [one.get("id") for picture in pictures for one in picture.iter() if one.get("id")]
    assert len(ids) == len(set(ids))


def test_a_tally_gives_its_findings_and_does_not_grow():
    def game(winner, holder, turns, score):
        taken = {"hill": turns if holder == "red" else 0, "town": 0}
        held, scores = {"hill": holder, "town": "blue"}, {"red": score, "blue": 0}
        outcome = GameOutcome(winner, "sudden", turns, scores, {}, 1, 0, {"hill": 1}, held, taken)
        return outcome, dict.fromkeys(range(1, turns + 1), scores)

    games, tally = [game("red", "red", 1, 9)] * 3 + [game("blue", "blue", 2, 1)], Tally()
    sizes = []
    for _ in range(5):
        for one in games:
            tally.add(*one)
        sizes.append(sum(map(len, tally.counts.values())))
    assert len(set(sizes)) == 1
    names, first = {"hill": "Hill", "town": "Town"}, {"town": "blue", "hill": "blue"}
    study = study_of(Scenario({"red": "Red", "blue": "Blue"}, names, (), first, {}, ()), tally)
    hill, town = study["places"]  # the one that tells the winner comes first
    red = hill["held"][0]
    assert (red["probability"], red["wins_with"]["count"], red["wins_without"]["count"]) == (
        0.75,
        15,
        0,
    )
    assert (hill["median_turn"], town["median_turn"]) == (1, None)
    # The games that ended in turn 1 still count in turn 2.
    assert {"side": "red", "turn": 2, "low": 1, "median": 9, "high": 9} in study["scores"]
