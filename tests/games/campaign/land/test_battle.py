"""The battle as a command, in a game and without one."""

import json

import pytest

from tests.support import ruling, run_script

DUEL = """\
format: 1
rules: [campaign, land]
nations: {france: {controlled: true}, austria: {controlled: true}}
regions:
  field: {adjacent: [west, east]}
  west: {}
  east: {}
forces:
  blue:
    nation: france
    at: field
    from: west
    generals: [{name: Lannes, command: 6}]
    units:
      - {type: infantry, count: 2}  # the old hands
  white:
    nation: austria
    at: field
    generals: [{name: Mack, command: 3}]
    units: [{type: infantry, cv: 1}, {type: militia}]
battles:
  field:
    attacker: blue
    defender: white
    size: skirmish
    board: line
    initiative: {winner: none, margin: 0, effect: secret-setup, attacks: attacker}
"""
DEPLOYED = "a01 line-1 done d01 line-1 done"


def choose(answers):
    return " ".join(f"--choose {answer}" for answer in answers.split())


@pytest.fixture
def duel(nap):
    nap.write(DUEL)
    return nap


def deploy(nap):
    """Leaves the attacker to act, with one unit against one."""
    nap(f"land battle field --players both {choose(DEPLOYED)} --dice 100,1")


def test_a_battle_runs_the_preliminaries_and_ends_on_the_map(ulm):
    report = ulm.json("land battle swabia --seed 2")
    result, rules = report["outcome"], {step["rule"] for step in report["steps"]}
    assert {"campaign.initiative", "land.attack", "campaign.retreat"} <= rules
    assert (result["winner"], result["to"]) == ("attacker", "tyrol")
    danube = ulm.get("forces.danube")
    assert danube["at"] == "tyrol"
    assert sum(unit.get("count", 1) for unit in danube["units"]) == 9 - result["defender_losses"]
    assert "fight" not in ulm.game.read_text(encoding="utf-8")


def test_losses_experience_and_a_new_general_are_written_to_the_game(duel):
    deploy(duel)
    result = duel.json("land battle field --choose d01 --dice 1,1,100,2,7,8")["outcome"]
    assert (result["ending"], result["defender_generals_lost"]) == ("rout", 1)
    white = duel.get("forces.white")
    assert (white["at"], white["generals"]) == ("east", [{"command": 7}])
    assert white["units"] == [{"type": "militia"}]
    assert [unit.get("cv") for unit in duel.get("forces.blue.units")] == [None, 3]
    assert "# the old hands" in duel.game.read_text(encoding="utf-8")


def test_a_nation_with_a_general_elsewhere_gets_no_new_one(duel):
    duel.edit("forces:\n", "forces:\n  far: {nation: austria, generals: [{command: 9}]}\n")
    deploy(duel)
    duel("land battle field --choose d01 --dice 1,1,100,2,9")
    assert duel.get("forces.white.generals") == []


def test_a_general_who_was_renamed_during_the_battle_is_still_lost(duel):
    deploy(duel)
    duel("set forces.white.generals.0.name Karl")
    duel("land battle field --choose d01 --dice 1,1,100,2,7,8")
    assert duel.get("forces.white.generals") == [{"command": 7}]


def test_a_cornered_loser_counts_as_lost_whole(duel):
    duel.edit("[west, east]", "[west]")
    deploy(duel)
    result = duel.json("land battle field --choose d01 --dice 1,1,100,99,99")["outcome"]
    assert (result["defender_losses"], result["to"]) == (2, None)
    assert [*duel.get("forces")] == ["blue"]


def test_napoleons_fall_ends_the_game(duel):
    duel.edit("Lannes", "Napoleon")
    deploy(duel)
    report = duel.json(f"land battle field {choose('pass pass')} --dice 1,100")
    assert (report["outcome"]["winner"], report["outcome"]["ending"]) == ("none", "napoleon-fell")
    assert duel.get("nations.france.victory_points") == -100
    assert [mark["path"] for mark in report["stand_ins"]] == ["campaign.napoleon.penalty"]


def test_a_defender_with_no_general_has_one_for_the_battle_only(duel):
    duel.edit("[{name: Mack, command: 3}]", "[]")
    duel("land battle field --players defender --dice 8")
    assert duel.get("battles.field.fight.defender.width") == 8
    answers = choose("d01 line-1 done a01 line-1 done d01")
    duel(f"land battle field --players both {answers} --dice 100,1,1,1,100,99")
    assert duel.get("forces.white.generals") == []


def test_generals_alone_have_a_small_action_instead(duel):
    duel.write(DUEL.partition("battles:")[0])
    duel.edit("[{type: infantry, cv: 1}, {type: militia}]", "[]")
    result = duel.json("land battle blue white --dice 100")["outcome"]
    assert (result["winner"], result["ending"]) == ("attacker", "small-action")


def test_the_surprised_side_picks_who_is_routed_and_deploys_first_in_view(duel):
    duel.edit(
        "none, margin: 0, effect: secret-setup",
        "attacker, margin: 7, effect: tactical-surprise, routed: 1",
    )
    waiting = duel.json("land battle field --players both")["waiting"]
    assert waiting["doctrine"] == "d02"  # the lowest CV
    shown = duel(f"land battle field {choose('d01 line-3 done')}")
    assert "d02 militia CV0" in shown
    assert duel.get("battles.field.fight.defender.units.d01.state") == "routed"
    assert duel.get("battles.field.fight.turn") == "attacker"


@pytest.mark.parametrize(
    ("board", "routed", "why"),
    [
        ("line", 4, "4 units routed by surprise, Defender has no unit fit to deploy, and a line"),
        ("lanes", 2, "Defender has 2 units fit to deploy, and each of the three lanes needs"),
        ("lanes", 1, None),
    ],
)
def test_a_battle_lost_at_deployment_is_explained(board, routed, why):
    facts = armies(4, board=board, players="none")
    facts["defender"] = facts["defender"] | {"routed": routed}
    said = labels(ruling("land.battle", facts, seed=1))
    assert ("Attacker wins without a fight" in said) == bool(why)
    assert why in said if why else "fit to deploy" not in said


@pytest.mark.parametrize("dice", ["1,1,2,3", "1,1,1,1"])
@pytest.mark.parametrize("first", ["initiative grande-armee danube", "campaign engage swabia"])
def test_the_initiative_promises_a_secret_deployment_only_on_the_line_board(ulm, dice, first):
    assert "secret." not in ulm(f"{first} --dice {dice} --dry-run")
    ulm.write(ulm.game.read_text("utf-8") + "house_rules: {campaign.always_line: true}\n")
    assert "secret." in ulm(f"{first} --dice {dice}")


@pytest.mark.parametrize("command", ["retreat field --beaten", "result field --winner"])
def test_the_campaign_does_not_end_a_battle_under_way(duel, command):
    deploy(duel)
    assert "under way in nap" in duel.fails(f"campaign {command} defender")
    report = duel.json(f"campaign {command} defender --force")
    assert report["saved"] and len(report["overruled"]) == 1


def test_a_secret_deployment_is_not_shown_to_the_other_side(duel):
    shown = duel(f"land battle field --players both {choose('a01 line-1 done')}")
    board = shown[shown.index("The line board") :]
    assert "d01" in board and "a01" not in board
    assert "line-1" not in duel("status")
    steps = duel.json("land battle field --choose d01")["steps"]
    assert [step["seen_by"] for step in steps if step["kind"] == "choice"] == [["austria"]]


def test_doctrine_deploys_in_secret_only_after_the_player(duel):
    duel("land battle field --players defender")
    assert "at" not in duel.get("battles.field.fight.attacker.units.a01")


def test_a_late_group_and_its_general_join_in_the_round_that_they_rolled(duel):
    wing = "{nation: france, at: field, generals: [{command: 10}], units: [guard]}"
    duel.edit("forces:\n", f"forces:\n  wing: {wing}\n")
    duel.edit("    size:", "    arrivals: {wing: 2}\n    size:")
    deploy(duel)
    assert duel.get("battles.field.fight.attacker.width") == 7
    waiting = duel.json(f"land battle field {choose('pass pass')} --dice 100,100")["waiting"]
    assert "a03" in [option["id"] for option in waiting["options"]]
    assert duel.get("battles.field.fight.attacker.width") == 9


def test_quick_battles_are_fought_by_doctrine_in_one_command(duel):
    duel.write(DUEL + "house_rules: {campaign.battle-size.quick_battles: true}\n")
    assert duel.json("land battle field --players both --seed 1")["outcome"]["finished"]


def test_a_battle_is_undone_step_by_step_and_its_attacks_can_be_called_up(duel):
    deploy(duel)
    before = duel.game.read_bytes()
    assert "a01 infantry on d01 infantry: miss [1]" in duel(
        "land battle field --choose d01 --dice 100,100"
    )
    assert "Command 6 against 3" in duel("log 2 --detail 1")
    duel("replay")
    duel("undo")
    assert duel.game.read_bytes() == before
    assert duel.json("status")["land_battles"]["field"]["turn"] == "attacker"


def test_the_players_notes_in_a_battle_are_kept(duel):
    deploy(duel)
    duel.edit("    fight:\n", "    fight:\n      notes: after dinner\n")
    duel("land battle field --choose pass")
    assert "notes: after dinner" in duel.game.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("phase: act", "phase: atc", "Did you mean act?"),
        ("at: line-1", "at: line-8", "not on the board"),
        ("at: line-1", "at: line-1, state: routed", "is routed, so it cannot be"),
        ("at: line-1", "at: line-1, acted: true", "no unit left to act"),
        (", at: line-1", "", "left a battle area empty"),
        ("a02: {", "a02: {at: line-1, ", "already full with a01"),
        ("a02: {", "a02: {state: disordered, ", "must be `at` a place"),
        ("a02: {", "d02: {", "an id of its own"),
        ("selected: a01", "selected: d01", "must be a unit that the attacker"),
        ("count: 2}", "count: 1}", "blue, which has no such unit left"),
    ],
)
def test_a_battle_mangled_by_hand_is_named_and_left_alone(duel, old, new, told):
    deploy(duel)
    duel.edit(old, new)
    assert told in duel.fails("land battle field --auto")
    assert "game.yaml:" in duel.fails("check")


def test_steps_take_their_facts_from_a_battle_under_way(duel):
    assert "No battle is under way" in duel.fails("land attack a01 d01", 2)
    deploy(duel)
    before = duel.game.read_bytes()
    facts = duel.json("land attack a01 d01 --seed 1")["facts"]
    assert (facts["attacker"]["command"], facts["target"]["cv"]) == (6, 1)
    assert duel.json("land square d01 --seed 1")["facts"]["command"] == 3
    assert "cannot reach" in duel.fails("land attack a01 d02")
    assert "is steady" in duel.fails("land rally a01")
    assert "is steady" in duel.fails("land recover a01")
    for step in ("experience blue infantry --kills 1", "general-risk blue --battle-losses 9"):
        assert "under way" in duel.fails(f"land {step}")
        assert "under way" in duel.fails(f"land {step} --force --seed 1")
        duel(f"odds land {step}")
    assert duel.game.read_bytes() == before


def test_steps_take_their_facts_from_forces(ulm):
    scouts = ulm.json("land deploy-order grande-armee danube --seed 1")["facts"]["attacker"]
    assert scouts == {"light": 2, "medium": 0, "heavy": 1, "command": 12}
    assert (
        ulm.json("land turn-order grande-armee danube --dice 1,46")["outcome"]["acts"] == "defender"
    )
    facts = ulm.json("land pursuit grande-armee danube --seed 1")["facts"]
    assert (facts["pursuers"], facts["cover"]) == (
        {"light": 2, "other": 1},
        {"light": 1, "other": 0},
    )


def test_table_players_write_experience_and_lost_generals_to_the_game(ulm):
    ulm("land experience danube infantry --kills 1 --dice 8")
    assert ulm.get("forces.danube.units")[:2] == [
        {"type": "infantry", "cv": 1, "count": 5},
        {"type": "infantry", "cv": 2},
    ]
    ulm("land general-risk grande-armee murat --battle-losses 4 --dice 4")
    assert [one["name"] for one in ulm.get("forces.grande-armee.generals")] == ["Napoleon"]
    assert "--protected" in ulm.fails("land general-risk grande-armee --battle-losses 4", 2)
    ulm("land general-risk grande-armee --no-protected --battle-losses 4 --dice 4")
    assert ulm.get("game_over") == "Napoleon has fallen"


def test_units_that_the_game_does_not_track_come_by_flag(duel):
    duel.edit("    units: [{type: infantry, cv: 1}, {type: militia}]\n", "")
    assert "--defender-units" in duel.fails("land battle field", 2)
    assert duel.json("land battle field --defender-units '9 guard' --seed 1")["saved"]
    assert duel.get("forces.blue.at") == "west"


@pytest.mark.parametrize(
    ("flag", "shown"),
    [
        ("--defender-command 12", "Mack, 12"),
        ("--board lanes", "The lanes board"),
        ("--defender-routed 1", "pick 1 unit to start routed"),
    ],
)
def test_a_flag_that_contradicts_the_game_is_heeded_as_a_what_if(duel, flag, shown):
    report = duel.json(f"land battle field {flag} --players defender --seed 1")
    assert not report["saved"] and shown in json.dumps(report)


def test_a_nation_with_en_grandes_bandes_may_deploy_in_skirmish_order(duel):
    assert "skirmish" not in duel("land battle field --players both --choose a01 --dry-run")
    line = "land battle field --players both --choose a01"
    assert "Start in skirmish order" in duel(f"{line} --attacker-en-grandes-bandes")
    duel.edit("france: {", "france: {en_grandes_bandes: true, ")
    duel(f"{line} --choose skirmish")
    assert duel.get("battles.field.fight.attacker.units.a01.skirmish_order")


def test_the_game_settles_the_board_and_who_deploys_first(ulm):
    assert not ulm.json("land battle swabia --board line --seed 1")["saved"]
    assert "initiative" in ulm.fails("land battle swabia --deploys-first attacker")


def test_a_surprise_that_was_never_counted_routs_its_share(duel):
    surprise = "attacker, margin: 9, effect: strategic-surprise"
    duel.edit("none, margin: 0, effect: secret-setup", surprise)
    duel("land battle field --players defender")
    assert duel.get("battles.field.fight.defender.surprised") == 1


def test_simulation_says_whether_to_fight(ulm):
    before = ulm.game.read_bytes()
    assert "attacker" in ulm("simulate land battle swabia --runs 20 --seed 1 --jobs 1")
    assert "nap simulate" in ulm.fails("odds land battle swabia", 2)
    assert ulm.game.read_bytes() == before


def test_every_simulation_names_the_stand_ins_and_house_rules_that_it_read(ulm):
    own = "house_rules: {land.attack.lanes.stackmate: 5, land.turn-order.each_command: 4}\n"
    ulm.write(ulm.game.read_text("utf-8") + own)
    for _ in range(2):  # the second finds doctrine's caches full
        report = ulm.json("simulate land battle swabia --runs 5 --seed 1 --jobs 1")
        assert "land.attack.lanes.long_range" in [mark["path"] for mark in report["stand_ins"]]
        assert len(report["house_rules"]) == 2


def armies(units, **facts):
    side = {"units": [f"{units} infantry"], "command": 5}
    return {"attacker": side, "defender": side, "players": "both", **facts}


def labels(report):
    return " ".join(step["label"] for step in report["steps"])


def test_with_no_game_the_armies_size_picks_the_board():
    assert "on the line board" in labels(ruling("land.battle", armies(7), []))
    report = ruling("land.battle", armies(8), [5, 4, 3])
    assert report["waiting"]["question"].startswith("Defender")
    assert "end of round 5" in labels(report)


def test_a_won_initiative_overrides_the_roll_for_who_deploys_first():
    report = ruling("land.battle", armies(8, deploys_first="defender"), [1])
    assert report["waiting"]["question"].startswith("Defender")
    assert "end of round 3" in labels(report)


def test_a_battle_needs_a_name_or_two_armies(nap):
    assert "--attacker-units" in nap.fails("land battle", 2)
    crowd = "--attacker-units '201 militia' --defender-units guard"
    assert "200 a side" in nap.fails(f"land battle {crowd}")


def test_the_example_script(tmp_path):
    assert "wins after" in run_script("ulm-battle.sh", tmp_path)
