"""A club's named modifiers, tables and new words."""

import json

import pytest

from nap_cli import api
from nap_cli.cli.completion import complete
from tests.support import modifiers

CLUB = """
tables:
  fire: charts/fire.csv
modifiers:
  campaign.avoid-battle:
    fog: 2
    goat-tracks: {value: 1, when: {terrain: [mountains, marsh]}}
  corps.combat-cards:
    uphill: {value: 1, side: defender}
campaign.avoid-battle.terrain: {marsh: 3}
campaign.pieces: {cv: {lancers: 3}, arms: {lancers: cavalry}}
economy.buy.costs: {lancers: 10}
economy.production.capitals: {munich: {nation: bavaria, own: 5, ottomans: 1, others: 4}}
italy.combat.table: fire
"""


@pytest.fixture
def club(nap, monkeypatch):
    (nap.folder / "club/charts").mkdir(parents=True)
    (nap.folder / "club/charts/fire.csv").write_text("d8,1-9,10+\n1-7,0,1\n8,2,3\n")
    (nap.folder / "club/rules.yaml").write_text(CLUB)
    monkeypatch.setenv("NAP_HOUSE_RULES", "club/rules.yaml")
    return nap


def chance(report, outcome):
    return next(row["p"] for row in report["odds"] if row["outcome"] == outcome)


def test_a_named_modifier_counts_on_request_and_is_marked_and_replayed(club):
    club("new ulm-1805")
    report = club.json("avoid-battle danube grande-armee --apply fog --dice 2")
    assert modifiers(report)["House rule: Fog"] == 2
    assert report["outcome"]["result"] == "escaped"
    assert report["house_rules"][0]["path"] == "modifiers.campaign.avoid-battle.fog"
    assert club.json("replay")["differences"] == []
    assert "apply fog" in club("log")
    assert "Did you mean fog" in club.fails("avoid-battle --apply fgo", 2)


def test_a_modifier_counts_by_itself_only_when_the_facts_match(club):
    assert "House rule: Goat Tracks" not in modifiers(club.json("avoid-battle --terrain hills"))
    assert chance(club.json("odds avoid-battle --terrain marsh --by result"), "escaped") == "1/2"
    assert (
        chance(club.json("odds avoid-battle --terrain marsh --apply fog --by result"), "escaped")
        == "3/4"
    )


def test_a_modifier_for_the_defender_goes_to_its_total(club):
    sides = "--attacker-corps infantry=4 --defender-corps infantry=4"
    outcome = club.json(f"combat-cards {sides} --apply uphill")["outcome"]
    assert (outcome["attacker"]["cards"], outcome["defender"]["cards"]) == (1, 2)


def test_a_modifier_counts_inside_a_battle_that_doctrine_fights(nap):
    (nap.folder / "c.yaml").write_text(
        "modifiers: {land.attack: {volleys: {value: 9, when: {attacker.arm: artillery}}}}"
    )
    battle = "land battle --attacker-units '4 artillery' --defender-units '4 infantry' --seed 1"
    assert "House rule: Volleys" in modifiers(nap.json(f"{battle} --house-rules c.yaml"))


def test_new_words_work_in_the_game_and_nowhere_without_their_house_rules(club, monkeypatch):
    club("new ulm-1805")
    club("set regions.swabia.terrain marsh")
    club("add unit grande-armee lancers --count 20")
    club("set nations.france.treasury 30")
    assert modifiers(club.json("avoid-battle danube grande-armee -n"))["Marsh"] == 3
    assert club.json("economy buy france lancers --at paris --force")["changes"]
    assert club.get("nations.france.treasury") == 20
    club("set forces.grande-armee.units '12 lancers'")
    battle = club.json("land battle swabia --seed 1 --why")
    assert any(
        " lancers on " in step["label"] and "square" in step["label"] for step in battle["steps"]
    )
    assert (
        modifiers(club.json("production --nation spain --capitals munich"))[
            "Munich, a foreign capital"
        ]
        == 4
    )
    monkeypatch.delenv("NAP_HOUSE_RULES")
    assert "not 'marsh'" in club.fails("status")


def test_a_word_does_not_outlast_its_request_in_a_batch(nap):
    asked = {"do": "avoid-battle", "facts": {"terrain": "marsh"}}
    rules = {"house_rules": {"campaign.avoid-battle.terrain.marsh": 2}}
    first, second = nap.run(
        "batch", f"{json.dumps(asked | rules)}\n{json.dumps(asked)}"
    ).out.splitlines()
    assert "outcome" in json.loads(first)
    assert "not 'marsh'" in json.loads(second)["error"]["message"]


def test_two_games_in_one_process_keep_their_own_words(ulm):
    text = ulm.game.read_text("utf-8")
    for name, arm in (("horse", "cavalry"), ("foot", "infantry")):
        own = f"campaign.pieces: {{cv: {{rangers: 3}}, arms: {{rangers: {arm}}}}}"
        (ulm.folder / f"{name}.yaml").write_text(f"{text}\nhouse_rules: {{{own}}}\n", "utf-8")
        ulm(f"set forces.grande-armee.units '7 rangers' -g {name}.yaml")

    def pursuers(game):
        facts = api.adjudicate("land.pursuit", "grande-armee", "danube", game=game).report["facts"]
        return facts["pursuers"]["other"]

    assert [pursuers(f"{name}.yaml") for name in ("horse", "foot", "horse")] == [7, 0, 7]
    ulm.write((ulm.folder / "horse.yaml").read_text("utf-8").partition("\nhouse_rules")[0])
    with pytest.raises(api.FileError, match="not 'rangers'"):
        pursuers("game.yaml")


def test_a_request_of_a_batch_opens_a_game_with_its_own_words_only(club, monkeypatch):
    club("new ulm-1805")
    club("set regions.swabia.terrain marsh")
    monkeypatch.delenv("NAP_HOUSE_RULES")
    asked = {"do": "avoid-battle", "names": ["danube", "grande-armee"]}
    lines = [asked | {"house_rules": "club/rules.yaml"}, asked]
    replies = club.run("batch -g game.yaml", "\n".join(map(json.dumps, lines))).out.splitlines()
    assert json.loads(replies[0])["facts"]["terrain"] == "marsh"
    assert "not 'marsh'" in json.loads(replies[1])["error"]["message"]


def test_the_journal_is_read_with_words_from_outside_the_game(club):
    club("new coalition-1805")
    club("add unit grande-armee lancers")
    club("set regions.swabia.terrain marsh")
    club("set victory.last_turn 1805-10")
    assert club.json("simulate game --runs 1")["runs"] == 1
    club("play --seat all=doctrine --seed 1")
    assert club.json("replay")["differences"] == []
    assert club.json("undo")["in_words"]
    club("remove unit grande-armee lancers")


def test_a_printed_table_of_another_shape_replaces_a_stand_in(club):
    assert club.json("table fire --column 10 --dice 8")["outcome"]["result"] == 3
    club("new italy-1796")
    club("play --seat all=doctrine --seed 2")
    rulings = [one for one in club.json("log 2")["rulings"] if one["procedure"] == "italy.combat"]
    assert "d8" in {die["die"] for ruling in rulings for die in ruling["dice"]}
    assert "italy.combat.table" not in [
        mark["path"] for one in rulings for mark in one["stand_ins"]
    ]


def test_check_tries_house_rules_on_the_procedures(club):
    assert club.json("check")["warnings"] == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("modifiers: {campaign.avoid: {fog: 1}}", "Did you mean avoid-battle"),
        ("modifiers: {campaign.avoid-battle: {fog: {value: 1, when: {terain: hills}}}}", "terrain"),
        ("modifiers: {campaign.avoid-battle: {fog: thick}}", "whole number"),
        ("economy.buy.costs: {lancers: 3}", "campaign.pieces.cv"),
        ("tables: {fire: nowhere.csv}", "no file"),
    ],
)
def test_check_names_a_fault_in_a_clubs_rules(nap, text, cause):
    (nap.folder / "c.yaml").write_text(text)
    assert cause in nap.fails("check --house-rules c.yaml")


def test_tab_completes_a_clubs_words(club):
    def offers(flag, typed):
        return list(complete(["avoid-battle", flag], typed))

    assert offers("--apply", "f") == ["fog"]
    assert offers("--terrain", "m") == ["mountains", "marsh"]


@pytest.mark.parametrize(
    "line",
    [
        "import regions.csv",
        "add region fens --terrain marsh",
        "add unit danube lancers",
        "set regions.tyrol.terrain marsh",
        "avoid-battle --terrain marsh",
        "avoid-battle danube grande-armee --terrain marsh",
        "odds avoid-battle --vary terrain=hills,marsh",
        "simulate land battle --attacker-units lancers --defender-units militia --runs 2",
        "batch rows.csv --do avoid-battle -g game.yaml",
    ],
)
def test_every_command_knows_the_words_of_the_games_own_house_rules(ulm, line):
    own = "campaign.avoid-battle.terrain: {marsh: 2}\n  campaign.pieces.cv.lancers: 3\n"
    own += "  campaign.pieces.arms.lancers: cavalry"
    ulm.write(f"{ulm.game.read_text('utf-8')}\nhouse_rules:\n  {own}\n")
    (ulm.folder / "regions.csv").write_text("id,terrain\ntyrol,marsh\n")
    (ulm.folder / "rows.csv").write_text("terrain\nmarsh\n")
    assert "must be" not in ulm(line)
