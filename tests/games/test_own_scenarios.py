"""Sides, armies and arrivals of a scenario's own."""

import json
import re
from random import Random

import jsonschema
import pytest

from nap_cli.gamefile.led import position_of
from nap_cli.gamefile.load import load
from tests.conformance import conforms

PRINTED_NAMES = re.compile(r"(?i)prussia|austria|\ballie|ghent|mantua|erfurt|bamberg|france|french")
TERMS = {"last_turn": 3, "objectives": {"eylau": 3}, "per_loss": 1}


def ground(key):
    ways = {"eylau": ["landsberg", "kutschitten", "serpallen"], "kutschitten": ["althof"]}
    places = ("eylau", "landsberg", "kutschitten", "serpallen", "althof")
    return {place: {key: ways.get(place, [])} for place in places}


def pieces(owner, blue, green, **values):
    return {
        "soult": {owner: blue, "at": "eylau", **values},
        "davout": {owner: blue, "at": "serpallen", "arrives": 2, **values},
        "sacken": {owner: green, "at": "kutschitten", **values},
        "lestocq": {owner: green, "at": "althof", "arrives": 3, **values},
    }


SIDES = {"sides": ["empire", "russia"], "victory": TERMS}
RATINGS = {"strategic": 3, "radius": 2, "tactical": 2, "rank": 1}
GAMES = {
    "corps": SIDES
    | {
        "fog_of_war": True,
        "areas": ground("adjacent"),
        "corps": pieces("nation", "empire", "russia", infantry=4, cavalry=1),
    },
    "italy": SIDES
    | {
        "initiative": "empire",
        "areas": ground("roads"),
        "leaders": {"bennigsen": {"nation": "russia", "at": "althof", "arrives": 2, **RATINGS}},
        "units": pieces("nation", "empire", "russia", infantry=4, cavalry=1),
    },
    "waterloo": SIDES
    | {
        "armies": {"grande-armee": {"side": "empire"}, "russian": {"side": "russia"}},
        "hidden_tracks": True,
        "locations": ground("adjacent"),
        "corps": pieces(
            "army", "grande-armee", "russian", cards=3, reduced_cards=2, track=8, tactical=3
        ),
    },
    "cardless": {
        "powers": {"empire": {"sols": 9}, "russia": {"sols": 9}},
        "provinces": ground("adjacent"),
        "armies": pieces("power", "empire", "russia", units=["infantry", "cavalry"]),
        "victory": TERMS,
    },
}
SECTION = {"corps": "corps", "italy": "units", "waterloo": "corps", "cardless": "armies"}
MOVE = {
    "corps": "corps move davout --to eylau",
    "italy": "italy move davout --to eylau",
    "waterloo": "waterloo move davout --to eylau",
    "cardless": "cardless act empire 'march davout eylau'",
}
every_game = pytest.mark.parametrize("rules", GAMES)
with_two_sides = pytest.mark.parametrize("rules", ["corps", "italy", "waterloo"])


def text_of(rules, **changes):
    return json.dumps({"format": 1, "rules": [rules]} | GAMES[rules] | changes, indent=1)


@every_game
def test_random_play_conforms(rules):
    conforms(load(text_of(rules), "game.yaml"), games=4, inspect_every=9)


@with_two_sides
def test_a_whole_game_is_told_in_its_own_names(nap, rules):
    nap.write(text_of(rules))
    told = [nap("check"), nap("status"), nap("orders"), nap("map")]
    told += [nap("simulate game --runs 2 --seat russia=random --seed 1 --json")]
    told += [nap("play --seat empire=doctrine,russia=random --seed 2"), nap("log --json")]
    if rules != "italy":
        told += [nap("view --as russia"), nap("log --markdown --as empire")]
    assert set(nap.get("play.result.scores")) == {"empire", "russia"}
    assert nap.json("replay")["differences"] == []
    # A rule's number, flag or stand-in keeps its printed name.
    text = re.sub(r'"path": "[^"]*"|decks\.\w+|the\s+\w+\s+deck|\w*_ghent', "", "\n".join(told))
    assert not [line for line in text.splitlines() if PRINTED_NAMES.search(line)]


@with_two_sides
def test_a_printed_side_is_no_side_of_the_game(nap, rules):
    nap.write(text_of(rules))
    key, printed = ("army", "french") if rules == "waterloo" else ("nation", "france")
    assert "russia" in nap.fails(f"set {SECTION[rules]}.soult.{key} {printed}", 2)


@pytest.mark.parametrize("name", ["umpire", "public", "all", "none", "a=b", "Russia"])
def test_some_names_are_not_for_a_side(nap, name):
    nap.write(json.dumps({"format": 1, "rules": ["italy"], "sides": ["russia", name]}))
    assert "sides" in nap.fails("check")


def test_each_side_draws_from_the_deck_of_its_part(nap):
    cards = {"france": [{"combat": "2/0"}], "prussia": [{"combat": "0/2"}]}
    decks = {part: [card | {"move": 3, "recovery": 1}] for part, [card] in cards.items()}
    nap.write(json.dumps({"format": 1, "rules": ["corps"], "sides": ["prussia", "russia"]}))
    nap(["set", "house_rules", json.dumps({"corps.cards.decks": decks})])
    nap("corps draw prussia --count 1")
    nap("corps draw russia --count 1")
    assert nap.get("cards") == {"prussia": {"hand": ["2/0"]}, "russia": {"hand": ["0/2"]}}


@pytest.mark.parametrize(
    "line",
    [
        "corps combat --attacker-corps infantry=4 --defender-corps infantry=4",
        "corps combat-cards --attacker-corps infantry=4 --defender-corps infantry=4",
        "corps move --distance 2 --enemy --attack",
        "corps draw --deck russia",
        "corps recovery --corps infantry=5 --victory-areas 3",
    ],
)
def test_a_ruling_from_flags_uses_the_games_sides(nap, line):
    nap.write(text_of("corps", fog_of_war=False))
    report = nap.json(f"{line} --seed 1")
    said = " ".join([report["title"], *(step["label"] for step in report["steps"])])
    assert re.search("Empire|Russia", said)
    assert not PRINTED_NAMES.search(said)


def test_the_first_side_besieges_and_the_second_checks_command_first(nap):
    areas = {"mantua": {"roads": ["goito"]}, "goito": {}}
    units = {side: {"nation": side, "at": "mantua", "infantry": 2} for side in SIDES["sides"]}
    nap.write(text_of("italy", areas=areas, units=units, leaders={}, phase="movement"))
    assert nap.json("status")["combats_due"] == []
    nap("set areas.mantua.besieged false")
    assert nap.json("status")["combats_due"] == ["mantua"]


def test_the_place_that_counts_as_ghent_hurts_the_second_side(nap):
    nap.write(text_of("waterloo", house_rules={"waterloo.end-turn.location": "eylau"}))
    nap("waterloo end-turn")
    assert nap.get("corps.sacken.cohesion") == 6
    assert "cohesion" not in nap.get("corps.lestocq")


@with_two_sides
def test_export_and_import_keep_sides_and_arrivals(nap, rules):
    nap.write(text_of(rules))
    nap("export sheets")
    nap(f"remove {SECTION[rules].replace('units', 'unit')} lestocq")
    nap("import sheets")
    assert nap.get(f"{SECTION[rules]}.lestocq") == GAMES[rules][SECTION[rules]]["lestocq"]


@every_game
def test_a_piece_is_off_the_map_until_its_turn(nap, rules):
    nap.write(text_of(rules))
    assert "off the map until turn 2" in nap.fails(MOVE[rules])
    assert "davout" not in nap("orders")
    assert "Still to come" in nap("status")
    nap(f"set {'year' if rules == 'cardless' else 'turn'} 2")
    nap(MOVE[rules])
    assert nap.get(f"{SECTION[rules]}.lestocq.arrives") == 3


@every_game
def test_a_side_is_not_destroyed_while_a_piece_is_to_come(nap, rules):
    section = dict(GAMES[rules][SECTION[rules]])
    del section["sacken"]
    nap.write(text_of(rules, **{SECTION[rules]: section}))
    assert position_of(load(nap.game.read_text("utf-8"), "game.yaml")).result is None
    assert "Lestocq arrives" in nap("play --seat all=doctrine --seed 1 --json")
    del section["lestocq"]
    game = load(text_of(rules, **{SECTION[rules]: section}), "game.yaml")
    assert position_of(game).result.winner == "empire"


def test_the_enemy_sees_nothing_of_a_corps_to_come(nap):
    nap.write(text_of("corps"))
    assert [block["at"] for block in nap.json("get blocks --as empire").values()] == ["kutschitten"]


@pytest.mark.parametrize(
    ("rules", "changes", "warning"),
    [
        ("cardless", {"victory": {"last_turn": 2}}, "Lestocq arrives in turn 3"),
        ("corps", {"areas": ground("adjacent") | {"althof": {"victory": True}}}, "corps.recovery"),
        ("italy", {"house_rules": {"italy.siege.fortress": "danzig"}}, "italy.siege"),
        ("waterloo", {"house_rules": {"waterloo.end-turn.location": "danzig"}}, "end-turn"),
    ],
)
def test_check_names_a_rule_that_cannot_work(nap, rules, changes, warning):
    nap.write(text_of(rules))
    assert nap.json("check")["warnings"] == []
    nap.write(text_of(rules, **changes))
    assert warning in " ".join(nap.json("check")["warnings"])


@with_two_sides
def test_a_piece_to_come_needs_a_place(nap, rules):
    nap.write(text_of(rules))
    assert "where it arrives" in nap.fails(f"set {SECTION[rules]}.davout.at null", 2)


def test_the_side_that_asks_acts_in_a_ruling_from_flags(nap):
    nap.write(text_of("corps"))
    assert nap.json("corps move --distance 1 --as russia")["facts"]["deck"] == "russia"


@pytest.mark.parametrize("rules", ["corps", "waterloo"])
def test_the_public_view_hides_the_secrets_of_both_sides(nap, rules):
    nap.write(text_of(rules))
    secret, value = ("fatigue", 3) if rules == "corps" else ("cohesion", 5)
    nap(f"set corps.soult.{secret} {value} corps.sacken.{secret} {value}")
    nap("play --seed 1")
    shown = nap("status") + nap("map") + nap("log")
    assert "Standing" in shown
    assert ("oult" in shown or "acken" in shown) == (rules == "waterloo")
    position = position_of(load(nap.game.read_text("utf-8"), "game.yaml"))
    view = position.view("public")
    assert not [corps for corps in view.corps.values() if getattr(corps, secret)]
    guess = position.play.sample_hidden(view, position.rules.book, Random(1))
    assert guess.view_of is None
    assert all(position.play.troops(guess).values())


@pytest.mark.parametrize(
    ("rules", "line", "offered"),
    [
        ("corps", "corps draw ", "empire russia"),
        ("corps", "corps draw --deck ", "empire russia"),
        ("corps", "play --seat ", "empire= russia= all="),
        ("italy", "italy end-turn --initiative ", "empire russia"),
        ("italy", "set units.soult.nation ", "empire russia"),
        ("waterloo", "waterloo combat eylau --attacker ", "empire russia"),
        ("waterloo", "set corps.soult.army ", "grande-armee russian"),
    ],
)
def test_completion_offers_the_games_own_names(nap, rules, line, offered):
    nap.write(text_of(rules))
    offers = nap(["completion", "--line", f"nap {line}"]).splitlines()
    assert [offer.split("\t")[0] for offer in offers] == offered.split()


@with_two_sides
def test_the_schema_allows_them(nap, rules):
    jsonschema.validate(json.loads(text_of(rules)), json.loads(nap("schema game")))


def test_a_designer_is_told_of_own_armies_and_of_just_what_play_still_lacks(nap):
    nap.write("format: 1\nrules: [waterloo]\nlocations: {hill: {adjacent: [mill]}, mill: {}}\n")
    assert "its own under `armies`" in nap.fails("add corps sacken --army russian", 2)
    for name in "abcde":
        nap(f"add corps {name} --army french --at hill --tactical 2 --cards 3 --track 8")
    assert nap.json("check")["warnings"] == []
    nap("set victory '{last_turn: 2}'")
    told = nap.json("check")["warnings"][-1]
    assert told.endswith("C its reduced_cards and D its reduced_cards. It lacks 1 more.")


@pytest.mark.parametrize("rules", ["italy", "waterloo", "cardless"])
def test_a_side_holds_what_the_scenario_gives_it_unless_the_enemy_is_there(rules):
    terms = {"last_turn": 3, "objectives": {"landsberg": 2, "eylau": 3, "serpallen": 5}}
    terms["held"] = {"Russia": ["Landsberg", "eylau"]}
    start = position_of(load(text_of(rules, victory=terms), "game.yaml"))
    assert start.play.holders(start.state) == {"landsberg": "russia", "eylau": "empire"}


@pytest.mark.parametrize(
    ("rules", "held", "warning"),
    [
        ("waterloo", {"rusia": ["eylau"]}, "is not a side"),
        ("waterloo", {"russia": ["althof"]}, "is not an objective"),
        ("waterloo", {"russia": ["eylau"], "empire": ["Eylau"]}, "is given twice"),
        ("corps", {"russia": ["eylau"]}, "has no effect"),
    ],
)
def test_check_names_a_holding_that_cannot_count(nap, rules, held, warning):
    nap.write(text_of(rules, victory=TERMS | {"held": held}))
    [told] = nap.json("check")["warnings"]
    assert warning in told


def with_althof_cut_off(rules, terms):
    return re.sub(
        r'("adjacent"|"roads"): \[\s*"althof"\s*\]', r"\1: []", text_of(rules, victory=terms)
    )


def pass_turns(nap):
    """Every decision is met by doing nothing, or else by doctrine."""
    while not (now := nap.json("orders --as umpire"))["result"]:
        idle = [one["order"] for one in now["orders"] if one["order"] == "pass"]
        nap(["play", "--seed", "1", *(idle or ["--auto"])])
    return now["result"]


@every_game
@pytest.mark.parametrize(("last_turn", "holds"), [(2, False), (3, True)])
def test_a_piece_that_is_due_after_the_last_turn_takes_nothing(nap, rules, last_turn, holds):
    nap.write(with_althof_cut_off(rules, {"last_turn": last_turn, "objectives": {"althof": 5}}))
    assert pass_turns(nap)["scores"]["russia"] == 5 * holds


@with_two_sides
def test_a_piece_wins_at_once_only_at_the_end_of_its_own_turn(nap, rules):
    terms = {"last_turn": 5, "sudden": [{"side": "russia", "holds": ["althof"]}]}
    nap.write(with_althof_cut_off(rules, terms))
    assert pass_turns(nap)["winner"] == "russia"
    assert nap.get("turn") == 4


def test_a_study_gives_a_place_that_an_arrival_takes_to_its_own_turn(nap):
    nap.write(text_of("waterloo", victory={"last_turn": 2, "objectives": {"serpallen": 5}}))
    nap("set corps.sacken.arrives 3 corps.soult.arrives 3")
    study = nap.json("simulate game --runs 2 --by taken.serpallen")
    assert [row["outcome"] for row in study["odds"]] == [2]
