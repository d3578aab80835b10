import json

import pytest

from nap_cli.errors import Refusal
from tests.support import outcome, run_script

GAME = """\
rules: [battalion]
armies:
  blue:
    brigades:
      first:
        vigour: +1
        units:
          a: valiant experienced guard shock lancers  # the Poles
          b: {is: infantry, disruption: 2}
          guns: artillery
      second:
        units: {c: amateur}
    units:
      late: {is: cavalry, arrives: 3}
  red:
    units: {x: infantry, y: shaky}
"""


@pytest.fixture
def at(nap):
    def start(phase, side="blue", turn=1):
        nap.write(f"{GAME}sequence: {{turn: {turn}, side: {side}, phase: {phase}}}\n")
        return nap

    return start


def test_the_sides_alternate_turns_of_four_phases(nap):
    nap.write(GAME)
    seen = [nap.json("battalion phase")["outcome"] for _ in range(9)]
    phases = ["reaction", "combat", "activation", "status"]
    assert [found["phase"] for found in seen] == [*phases, *phases, "reaction"]
    assert [(found["turn"], found["side"]) for found in seen[::4]] == [
        (1, "blue"),
        (2, "red"),
        (3, "blue"),
    ]


@pytest.mark.parametrize(
    ("phase", "action"),
    [
        ("reaction", "move"),
        ("combat", "shoot"),
        ("activation", "countercharge"),
        ("status", "move"),
    ],
)
def test_each_phase_allows_only_its_own_actions(phase, action):
    assert action not in outcome("battalion.phase", {"phase": phase})["allows"]
    with pytest.raises(Refusal, match="only in the"):
        outcome("battalion.act", {"phase": phase, "action": action})


def test_smoke_stops_guns_moving_until_the_status_phase(at):
    nap = at("reaction")
    nap("battalion act guns --action shoot")
    nap("battalion act b --action shoot")
    assert "already fired" in nap.fails("battalion act guns --action shoot")
    nap("battalion phase")
    nap("battalion phase")
    assert "smoke" in nap.fails("battalion act guns")
    nap("battalion act b")
    assert "Remove the smoke from Guns" in nap("battalion phase")
    assert "smoke: true" not in nap.game.read_text()


def test_only_a_charged_unit_reacts_and_only_once(at):
    nap = at("activation")
    assert "--target" in nap.fails("battalion act a --action charge", 2)
    assert "friend" in nap.fails("battalion act a --target b")
    nap("battalion act a --target x")
    nap("battalion phase")
    nap("battalion phase")
    assert "not been charged" in nap.fails("battalion act y --formation square")
    assert "turn of Red" in nap.fails("battalion act b --action shoot")
    nap("battalion act x --formation square --dice 3")
    assert nap.get("armies.red.units.x.formation") == "square"
    assert "already reacted" in nap.fails("battalion act x --action fall-back")
    assert "combat phase" in nap.fails("battalion combat a x")
    nap("battalion phase")
    assert nap.json("status")["due"] == ["nap battalion combat a x", "nap battalion phase"]
    report = nap.json("battalion combat a x --dice 6,6,6,6,6,6,6,1,1,1,1")
    assert report["outcome"]["defender"] == {"dice": 4, "disruption": 3, "broken": False}
    nap("battalion act a --action advance")
    nap("battalion act x --action fall-back")
    assert nap.json("status")["due"] == ["nap battalion phase"]
    assert "# the Poles" in nap.game.read_text()


def test_falling_back_escapes_a_charge(at):
    nap = at("reaction", "red")
    nap.edit("{c: amateur}", "{c: {charging: x}}")
    nap("battalion act x --action fall-back --dice 3")
    assert "charging" not in nap.game.read_text()


@pytest.mark.parametrize(
    ("earlier", "fault"),
    [
        (["act a", "act b"], "A has finished its move"),
        (["act b", "act first"], "he moves last"),
        (["act b", "act c"], "brigade of First has finished"),
        (["recover b --dice 1"], "Recovery has begun"),
        (["act a --action pass-through --dice 1"], "failed a test"),
    ],
)
def test_the_order_of_moves(at, earlier, fault):
    nap = at("activation")
    for line in earlier:
        nap(f"battalion {line}")
    assert fault in nap.fails("battalion act a")
    assert nap.json("battalion act a --force")["overruled"]


def test_a_unit_recovers_once_in_its_own_activation_phase_without_vigour(at):
    assert "activation phase" in at("combat").fails("battalion recover b")
    nap = at("activation")
    assert "nap battalion recover b" in nap.json("status")["due"]
    assert nap.json("battalion discipline b --dice 2")["outcome"]["passed"]
    assert not nap.json("battalion recover b --dice 2")["outcome"]["passed"]
    assert "already tried" in nap.fails("battalion recover b")
    assert "no disruption" in nap.fails("battalion recover c")


def test_the_status_phase_brings_reinforcements_and_engineers(at):
    nap = at("activation", turn=3)
    assert "arrives in turn 3" in nap.fails("battalion act late")
    assert "Engineers" not in nap("battalion phase -n")
    nap.edit("armies:", "house_rules: {battalion.advanced_rules: true}\narmies:")
    printed = nap("battalion phase")
    assert printed.index("Engineers") < printed.index("arrive: Late") < printed.index("Morale")
    assert "arrives" not in nap.game.read_text()


def test_a_failed_morale_test_ends_the_game(at):
    nap = at("activation", "red")
    nap("battalion disrupt x --points 4")
    assert "has broken" in nap.fails("battalion act x")
    assert nap.json("battalion phase --dice 3")["outcome"]["over"]
    assert "Red has broken" in nap("status")
    assert "over" in nap.fails("battalion phase")


def test_the_game_ends_unless_a_bonus_turn_is_rolled(at):
    assert at("status", turn=15).json("battalion phase")["dice"] == []
    assert at("status", turn=16).json("battalion phase --dice 3,4")["outcome"]["turn"] == 17
    nap = at("status", turn=17)
    nap("battalion phase --dice 3,3")
    assert nap.get("sequence") == {"turn": 17, "side": "blue", "phase": "status", "over": True}


def test_a_roster_without_positions_or_sequence_asks_only_for_the_tape(nap):
    nap.write(GAME)
    assert "--distance" in nap.fails("battalion measure a x", 2)
    assert "--behind" in nap.fails("battalion arc a x", 2)
    assert nap.json("battalion command a --commander 10bw")["outcome"]["command"] == "commander"
    assert "--command" in nap.json("battalion discipline a --dice 2")["warnings"][0]
    assert nap.json("battalion recover b --command commander --dice 3")["saved"]
    assert nap.get("armies.blue.brigades.first.units.b.disruption") == 1


def test_positions_give_combat_its_contact_flank_and_command(nap):
    nap("new saalfeld-1806")
    assert "does not touch" in nap.fails("battalion combat hussars jagers")
    nap("battalion act jagers --action change-facing --to 108,32 --facing 270")
    facts = nap.json("battalion combat jagers hussars --seed 1")["facts"]
    assert facts["flanking"]
    assert facts["attacker"]["out_of_command"]
    assert not facts["defender"]["out_of_command"]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("y: shaky", "a: shaky", "has this id"),
        ("y: shaky", "y: shakey", "game.yaml:16:"),
        ("y: shaky", "y: {is: irregular, formation: line}", "only in open order"),
        ("y: shaky", "y: {is: artillery, disruption: 1}", "takes no disruption"),
        ("y: shaky", "y: {charging: z}", "is no unit"),
        ("y: shaky", "y: {disruption: 4}", "should be broken"),
        ("y: shaky", "y: {at: [1, 2]}", "needs a facing"),
        ("vigour: +1", "vigour: 2", "from -1 to 1"),
        ("  red:", "  red:\n    vigour: 1", "unknown key"),
    ],
)
def test_faults_in_a_roster_are_named(nap, old, new, fault):
    nap.write(GAME.replace(old, new))
    ran = nap.run("check")
    assert ran.status == 1
    assert fault in ran.out + ran.err


def test_the_example_script(tmp_path):
    assert "Turn 2, Prussians: status phase" in run_script("saalfeld-1806.sh", tmp_path)
    last = json.loads((tmp_path / "game.journal.jsonl").read_text("utf-8").splitlines()[-1])
    assert last["procedure"] == "battalion.phase"
