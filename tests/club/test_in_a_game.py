"""A club's rules in a game, and in every command that takes a procedure."""

import json
import shlex
from collections import Counter
from fractions import Fraction

import jsonschema
import pytest

from nap_cli import api
from nap_cli.cli.command_info import describe
from nap_cli.cli.completion import complete
from nap_cli.cli.dispatch import identify
from nap_cli.club.ruleset import COMMON_FLAGS
from nap_cli.documents.read.parser import parse
from tests.support import EXAMPLES, NAP, environment, modifiers, need_posix

HEXES = str(EXAMPLES / "club/hex-and-counter.yaml")


@pytest.fixture
def ours(nap):
    """Blue has 16 figures and Red 12. A die for every four hits on 5, or for Red on 4."""
    nap("new --rules club")
    return nap


def edit(nap, old, new, name="club.yaml"):
    text = (nap.folder / name).read_text(encoding="utf-8")
    assert old in text
    (nap.folder / name).write_text(text.replace(old, new), encoding="utf-8")


def play_script(nap, name):
    for line in (EXAMPLES / name).read_text(encoding="utf-8").splitlines():
        if line.startswith("nap "):
            nap(shlex.split(line, comments=True)[1:])


def test_a_ruling_is_explained_saved_and_undone(ours):
    before = ours.game.read_text()
    told = [
        " ".join(line.split()) for line in ours("fire blue red --dice 6,5,4,1,4,4").splitlines()
    ]
    assert told[:5] == [
        "Blue fires at Red",
        "+5 To hit",
        "= 5 Needed",
        "4d6: 6 5 4 1 Hits, on 5 or more: 2",
        "Red: figures 12 → 10",
    ]
    assert ours.get("units.red") == {"figures": 10, "grade": "veteran", "shaken": True}
    ours("undo")
    assert ours.game.read_text() == before
    assert ours.json("club fire blue red")["outcome"] == {"hits": 2, "shaken": True}


def test_names_may_be_in_any_language_and_text_stays_text(nap):
    (nap.folder / "c.yaml").write_text(
        "pieces: {Полки: {Сила: 4, class: ''}}\n"
        "procedures: {salve: {title: '[red]{t} 100% {t.class}', names: {t: Полки},"
        " steps: [{set: t.Сила, to: t.сила - 1}]}}\n",
        encoding="utf-8",
    )
    nap.write("rules: [club]\nhouse_rules: c.yaml\nПолки: {один: {class: '[/b]{0}%s'}}\n")
    assert nap("salve один").startswith("[red]Один 100% [/b]{0}%s\n")
    assert nap.json("salve один")["in_words"] == ["Один: сила 3 → 2"]


def test_a_flag_that_contradicts_the_game_is_a_what_if(ours):
    line = "club fire blue red --firer-figures 4 --dice 6,6,6"
    assert not ours.json(line)["saved"]
    assert ours.json(f"{line} --write")["saved"]
    assert (ours.get("units.blue.figures"), ours.get("units.red.figures")) == (16, 11)
    assert "named twice" in ours.fails("club fire blue Blue", 2)


def test_a_deck_runs_down_from_one_evening_to_the_next(ours):
    assert ours.json("club next-turn --cards rain")["outcome"] == {"event": "Rain"}
    assert ours.get("cards_left.events") == {"Nothing happens": 4, "Rain": 1}
    assert api.odds("club.next-turn", game="game.yaml", by="event").chance("Rain") == Fraction(1, 5)
    drawn = [ours.json("club next-turn")["outcome"]["event"] for _ in range(5)]
    assert Counter(drawn) == {"Nothing happens": 4, "Rain": 1}
    assert ours.json("status")["club"] == {"counters": {"turn": 7}, "cards_left": {"events": 6}}
    assert ours.json("replay")["differences"] == []


def test_a_deck_may_be_a_sheet_beside_the_file(ours):
    edit(
        ours,
        "events:\n    - {name: Nothing happens, count: 4}\n    - {name: Rain, count: 2}",
        "events: cards.csv",
    )
    sheet = ours.folder / "cards.csv"
    sheet.write_text("Our cards\nName;Count;Mud\nRain;3;1\nSun;;\nTotal;4;\n", encoding="utf-8")
    assert api.odds("club.next-turn", game="game.yaml", by="event").chance("Sun") == Fraction(1, 4)
    ours("club next-turn")
    sheet.write_text("name,count\nRain,some\n", encoding="utf-8")
    assert "cards.csv:2, column B: count must be a whole number" in ours.fails("check")


def test_replay_uses_the_file_as_it_was_before_the_club_edited_it(ours):
    ours("club fire blue red --dice 6,5,4,1,4,4")
    ours("club next-turn")
    ours("roll d6")
    edit(ours, "To hit, value: 5", "To hit, value: 2")
    edit(ours, "Nothing happens", "Quiet")
    ours("club fire blue red --dice 6,5,4,1,4,4")
    ours("remove unit red")
    edit(ours, "shaken: false", "wavering: false")
    edit(ours, "target.shaken", "target.wavering")
    assert ours.json("replay") | {"edited_since": None} == {
        "rulings": 4,
        "differences": [],
        "corrected": [],
        "edited_since": None,
    }


def test_a_games_file_of_rules_must_lie_in_its_folder(ours):
    (ours.folder / "sub").mkdir()
    (ours.folder / "sub/game.yaml").write_text("rules: [club]\nhouse_rules: ../club.yaml\n")
    assert "game.yaml:2:14: house_rules: '../club.yaml' is outside" in ours.fails(
        "status -g sub/game.yaml"
    )


def test_new_keeps_a_file_of_rules_that_is_there_already(ours):
    edit(ours, "To hit", "Our own words")
    assert "Kept club.yaml" in ours("new --rules club -g second.yaml")
    assert "Our own words" in ours("club fire blue red -g second.yaml")
    assert json.loads(ours("status -g - --json", ours("new eylau-1807 -g -")))["club"]["cards_left"]


def test_the_rules_may_come_from_outside_the_game(ours):
    ours.edit("house_rules: club.yaml", "")
    assert "no house rules" in ours.fails("status")
    ours("club fire blue red --house-rules club.yaml --dice 6,1,1,1,6,6")
    assert "figures: 11" in ours.game.read_text()


def test_pieces_are_added_set_exported_imported_and_in_the_schema(ours):
    ours("add unit green --name 'Green Jackets' --figures 8 --grade Militia")
    ours("set units.green.shaken yes counters.turn 3")
    assert "from 0 to 48" in ours.fails("set units.green.figures 49", 2)
    assert ["green", "Green Jackets", 8, "militia", "yes"] in ours.json("status")["tables"][0][
        "rows"
    ]
    ours("export sheets")
    ours("remove unit green")
    ours("set counters.turn 9")
    ours("import sheets/units.csv sheets/counters.csv")
    assert ours.get("counters.turn") == 3
    assert ours.json("status green")["entry"]["grade"] == "militia"
    schema, game = json.loads(ours("schema game")), parse(ours.game.read_text(), "").data
    jsonschema.validate(game, schema)
    game["units"]["green"]["figures"] = 49
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(game, schema)


def test_help_rules_and_tab_know_a_clubs_procedures(ours):
    assert "The firer fires at the target" in ours("club")
    assert "--firer-grade regular|militia|veteran" in ours("club fire --help")
    assert "A die for every four figures." in ours("rules club.fire")
    assert "A die for every four figures." in ours("club fire blue red --why")
    assert "Did you mean club fire?" in ours.fails("fire --no-game --house-rules club.yaml", 2)
    assert "Did you mean fire?" in ours.fails("club fier", 2)
    assert list(complete(["club"], "n")) == ["next-turn"]
    assert list(complete(["odds", "club", "fire", "blue"], "r")) == ["red"]
    assert list(complete(["club", "fire", "--target-grade"], "v")) == ["veteran"]


def test_no_fact_can_take_a_flag_that_every_procedure_has(ours):
    called = [
        identify(verb, [*more, "next-turn"])
        for verb, *more in (["club"], ["odds", "club"], ["simulate", "club"])
    ]
    flags = {
        word
        for one in called
        for flag in describe(one).sections["Options"]
        for word in flag.spellings
    }
    assert {word[2:].replace("-", "_") for word in flags if word.startswith("--")} <= COMMON_FLAGS


def test_odds_are_swept_compared_and_simulated(ours):
    (ours.folder / "harder.yaml").write_text(
        (ours.folder / "club.yaml").read_text().replace("To hit, value: 5", "To hit, value: 6")
    )
    found = ours.json("odds club fire blue red --by hits --vary cover --compare harder.yaml")
    misses = [[one["odds"][0]["p"] for one in (row, row["compare"])] for row in found["sweep"]]
    assert misses == [["16/81", "625/1296"], ["625/1296", "1"]]
    line = "simulate club fire blue red --by hits --runs 400 --seed 1"
    assert ours.json(f"{line} --jobs 2")["odds"] == ours.json(line)["odds"]


def test_batches_and_sheets_of_rows(ours):
    asked = {"do": "club.fire", "names": ["blue", "red"], "dice": [1, 1, 1, 1]}
    assert json.loads(ours("batch --brief -g game.yaml", json.dumps(asked)))["outcome"]["hits"] == 0
    (ours.folder / "rows.csv").write_text("firer-figures,cover,dice\n4,no,5 6 6\n4,yes,5\n")
    replies = ours("batch rows.csv --do club.fire --house-rules club.yaml --json")
    assert [json.loads(line)["outcome"]["hits"] for line in replies.splitlines()] == [1, 0]


def test_stacks_are_facts_with_no_game(nap):
    line = "club attack --attackers full=5 --attackers full=8,steps=1"
    line += " --defenders side=russian,full=3 --dice 6"
    report = nap.json(f"{line} --house-rules {shlex.quote(HEXES)}")
    assert report["title"] == "An attack by attacker 1 and attacker 2 on defender 1"
    assert report["outcome"] == {"result": "DE"}  # 9 to 3


def test_a_turn_on_hexes(nap):
    play_script(nap, "eylau-1807.sh")
    # 13 to 6 1/2 is 2:1, and two shifts make it 4:1, where a 4 takes a step from the first named.
    assert "pahlen" not in nap.get("units")
    counters = {"turn": 2, "snow": True, "french_losses": 1, "russian_losses": 2}
    assert nap.get("counters") == counters


def test_a_turn_with_figures_changes_the_brigades_own_units(nap):
    play_script(nap, "maida-1806.sh")
    units = nap.get("brigades.compere.units")
    assert (units["ligne-42"]["figures"], units["ligne-42"]["unformed"]) == (19, True)
    report = nap.json("club fire light-battalion legere-1 --range close --dice 6,6,6,6,6,1,1")
    assert nap.get("brigades.compere.units.legere-1.morale") == "routing"
    assert "brigades.compere.units.legere-1.figures" in [one["path"] for one in report["changes"]]
    assert len(report["stand_ins"]) == 3
    nap("club casualties corsicans --losses 8")
    nap("add unit kempt watteville infantry column --figures 30")
    assert nap.get("brigades.kempt.units").keys() == {
        "light-battalion",
        "highlanders",
        "guns",
        "watteville",
    }


def test_with_no_game_a_rulesets_own_fields_are_facts(nap):
    rules = shlex.quote(str(EXAMPLES / "club/brigade-combat.yaml"))
    assert "brigade" in nap(f"check --house-rules {rules}")
    report = nap.json(f"club fire --target-formation square --house-rules {rules} --seed 1")
    assert modifiers(report)["Target in square"] == -1


def test_a_named_modifier_may_test_facts_counters_turn_and_place(ulm):
    rules = {
        "counters": {"mud": {"from": 0, "to": 3}},
        "modifiers": {
            "campaign.avoid-battle": {
                "mire": {"value": -1, "when": "mud >= 2 and enemy_command > 0"},
                "river": {"value": 1, "when": {"place": "Swabia", "mud": [0, 1]}},
                "late": {"value": 2, "when": "turn > 1"},
            }
        },
    }

    def applied():
        return [
            label
            for label in modifiers(ulm.json("avoid-battle danube grande-armee --dry-run --dice 8"))
            if "House" in label
        ]

    ulm(["set", "house_rules", json.dumps(rules)])
    assert applied() == ["House rule: River"]
    ulm("set counters.mud 2")
    assert applied() == ["House rule: Mire"]
    assert "Did you mean mud?" in ulm.fails(
        "set house_rules.modifiers.campaign.avoid-battle.late.when mudd", 2
    )


def test_under_fog_only_the_umpire_names_another_rulesets_pieces(nap):
    nap("new saale-1806")
    peek = {
        "title": "Track {c.infantry}",
        "names": {"c": "corps"},
        "steps": [{"set": "c.glory", "to": 1}],
    }
    toss = {"steps": [{"roll": "coin", "dice": "d2"}], "outcome": ["coin"]}
    rules = {"pieces": {"corps": {"glory": 0}}, "procedures": {"peek": peek, "toss": toss}}
    nap(["set", "house_rules", json.dumps(rules)])
    french = next(
        key
        for key, one in nap.get("corps").items()
        if one["nation"] == "france" and "infantry" in one
    )
    assert "umpire" in nap.fails(f"club peek {french} --as prussia")
    secret = f"Track {nap.get(f'corps.{french}.infantry')}"
    assert secret in nap(f"club peek {french} --as umpire")
    assert nap.json("club toss --as prussia --dice 2")["outcome"] == {"coin": 2}
    for log in "log --as prussia", "log 2 --as prussia --why", "log --as prussia --json":
        assert secret not in nap(log)


def test_a_terminal_asks_for_each_choice_die_and_card(nap):
    need_posix()
    import pexpect

    (nap.folder / "ours.yaml").write_text(
        "decks: {luck: [Fair wind, Foul]}\n"
        "procedures: {sail: {outcome: [tack, r.dice, c], steps: ["
        "{choose: tack, from: [port, starboard]},"
        " {roll: r, dice: 2d2, faces: [calm, gale]}, {draw: c, deck: luck}]}}\n"
    )
    line = "club sail --house-rules ours.yaml --dice ask --cards ask"
    child = pexpect.spawn(NAP[0], [*NAP[1:], *line.split()], env=environment(), encoding="utf-8")
    for prompt, answer in ("Tack", "star"), ("2d2", "calm gale"), ("1 card", "fair wind"):
        child.expect(prompt)
        child.sendline(answer)
    assert "tack starboard, r dice gale and calm, c Fair wind" in " ".join(child.read().split())


def test_a_named_modifier_joins_a_clubs_total_on_request(ours):
    edit(ours, "procedures:", "modifiers: {club.fire: {smoke: -1}}\nprocedures:")
    assert "No errors" in ours("check")
    smoky = ours.json("fire blue red --apply smoke -n --seed 1")
    assert modifiers(smoky) == {"To hit": 5, "House rule: Smoke": 1}
    edit(ours, "smoke: -1", "smoke: {value: -1, when: turn > 1}")
    assert "a line of its total" in ours.fails("check")
    edit(ours, "club.fire:", "club.fier:")
    assert "Did you mean fire?" in ours.fails("check")


def test_a_sheet_of_rulings_may_have_a_column_for_each_name(ours):
    (ours.folder / "rows.csv").write_text('Target,Firer,dice\nred,blue,"1,1,1,1"\nred,,\n')
    first, second = map(
        json.loads, ours.run("batch rows.csv --do fire -g game.yaml").out.splitlines()
    )
    assert first["title"] == "Blue fires at Red"
    assert "row 3, column A (target): this needs firer" in second["error"]["message"]


def test_a_comparison_of_a_clubs_pages_is_not_said_to_be_unread(ours):
    (ours.folder / "trial.yaml").write_text(
        (ours.folder / "club.yaml").read_text(encoding="utf-8").replace("value: 5", "value: 6"),
        encoding="utf-8",
    )
    report = ours.json("odds club fire blue red --compare trial.yaml")
    assert report["odds"] != report["compare"]["odds"] and not report["warnings"]


@pytest.mark.parametrize(
    ("step", "advice"),
    [
        ("{roll: r, dice: (@u.men)d6 >= 4}", "write (@u.men)d6cs>=4."),
        ("{set: u.men, to: -1}", "To take away"),
        ("{roll: r, dice: d6, faces: [2, 3, 3, 4, 4, 5]}", 'write "d{2,3,3,4,4,5}"'),
        ("{stop: true, when: {u.men: 1-6}}", "when: 1 <= u.men <= 6"),
    ],
)
def test_check_questions_a_step_that_cannot_mean_what_it_says(nap, step, advice):
    head = "pieces: {units: {men: {from: 0, to: 9}}}\nprocedures:\n  go:\n    names: {u: units}\n"
    (nap.folder / "ours.yaml").write_text(f"{head}    steps: [{step}]\n")
    ran = nap.run("check --house-rules ours.yaml")
    assert advice in " ".join((ran.out + ran.err).split())


def test_check_names_a_card_or_a_deck_that_the_club_does_not_have(ours):
    edit(ours, "\ndecks:\n", "\ndecks:\n  luck: [Rain, Sun]\n")
    ours("set cards_left.luck.Rian 1 cards_left.lukc.Sun 1")
    told = " ".join(ours("check").split())
    assert "Did you mean Rain?" in told and "Did you mean luck?" in told
