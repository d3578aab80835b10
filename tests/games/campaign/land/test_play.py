"""A battle as a series of decisions, and battles that the last release left half fought."""

import shlex
from pathlib import Path
from random import Random

import pytest
from attrs import evolve

from nap_cli.agents.simple import doctrine_order, random_order
from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.execute import perform
from nap_cli.engine.order import order
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.refusals import refusals_of
from nap_cli.engine.play.runner import Given, Runner
from nap_cli.engine.play.typed_orders import read_order
from nap_cli.engine.referee.base import Referee
from nap_cli.gamefile.led import position_of
from nap_cli.gamefile.load import load
from nap_cli.games.campaign.land.play import PLAY, open_battle
from nap_cli.games.campaign.land.procedures import battle
from tests.conformance import conforms
from tests.games.campaign.land.test_battle import DUEL

RELEASED = Path(__file__).parent / "released"
BOARDS = ["line", "lanes"]
BLUE = "[{type: infantry, count: 2}, {type: militia}, {type: light-cavalry}, horse-artillery]"
WHITE = "[{type: infantry, cv: 1, count: 3}, {type: light-artillery}, {type: heavy-cavalry}]"
SURPRISE = "attacker, margin: 7, effect: tactical-surprise, routed: 1"


def opened(board="line", surprise=False):
    """A game whose battle waits for its first order."""
    text = DUEL.replace("board: line", f"board: {board}")
    text = text.replace("\n      - {type: infantry, count: 2}  # the old hands", f" {BLUE}")
    text = text.replace("[{type: infantry, cv: 1}, {type: militia}]", WHITE)
    text = text.replace("france: {", "france: {en_grandes_bandes: true, ")
    text = text.replace("[west, east]", "[west, east, south]").replace(
        "  east:", "  south: {}\n  east:"
    )
    if surprise:
        text = text.replace("none, margin: 0, effect: secret-setup", SURPRISE)
    game = load(text, "game.yaml")
    referee = Referee(game.rules, UntrackedDice(Random(1).random), PlayerInputs())
    state = game.states["campaign"]
    _, state = perform(referee, battle.PROCEDURE, state, battle.Names("field"), players="both")
    return game.with_state("campaign", state)


def half_fought(board):
    return load((RELEASED / f"half-fought-{board}.yaml").read_text("utf-8"), "game.yaml")


def runner(seed=1, by_doctrine=()):
    return Runner(UntrackedDice(Random(seed).random), by_doctrine)


def give(position, *lines, by_doctrine=()):
    for line in lines:
        position, options = read_order(position, line)
        position = position.take(options, runner(by_doctrine=by_doctrine))
    return position


def fight_in(state):
    return next(iter(state.battles.values())).fight


def texts(decision):
    return [option.text for option in decision.options]


@pytest.mark.parametrize("board", BOARDS)
def test_random_play_conforms(board):
    used = conforms(opened(board, surprise=board == "lanes"), games=5, inspect_every=3)
    used += conforms(half_fought(board), games=2, inspect_every=4)
    wanted = ["land.attack", "land.turn-order", "land.general-risk", "campaign.retreat"]
    wanted += ["group Units", "group Finish", "group Doctrine advises"]
    assert [kind for kind in wanted if not used[kind]] == []


@pytest.mark.parametrize("board", BOARDS)
def test_each_order_is_one_order_and_does_the_same_as_a_command(board):
    """Nobody leaves these battles to doctrine, so they meet every kind of order."""
    words = set()
    for seed in range(4):
        position, whim = position_of(opened(board, surprise=seed % 2)), Random(seed)
        while (decision := position.decision) and not position.state.play.pending:
            singly = [one for one in decision.options if one.group != "Whole line"]
            kept = decision._replace(options=singly)
            agent = random_order if whim.random() < 0.4 else doctrine_order
            path = agent(position.rules, position.deciders_view, kept, whim)
            words.update(" ".join(option.text for option in path).split())
            dice, answers = whim.random(), path[-1].then.flags["choose"]
            inputs = PlayerInputs({"choose": answers}, resumable=True)
            free = Referee(position.rules.book, UntrackedDice(Random(dice).random), inputs)
            _, after = perform(free, battle.PROCEDURE, position.state, battle.Names("field"))
            position = position.take(path, runner(dice))
            assert free.choices_taken["choose"] == len(answers)
            if position.decision and not position.state.play.pending:
                own = {"selected": fight_in(after).get("selected")}  # a command picks a lone unit
                assert fight_in(position.state) | own == fight_in(after) | own
    assert {"routed", "skirmish", "to", "attacks", "passes", "done", "fight"} <= words


@pytest.mark.parametrize("board", BOARDS)
def test_doctrines_advice_order_by_order_is_the_battle_that_it_fights_in_one_call(board):
    start = position = position_of(opened(board))
    dice = runner(5)
    while decision := position.decision:
        position = position.take(decision.follow((decision.advice,)), dice)
    for given, by_doctrine in (
        (open_battle("field", "none"), ()),
        (open_battle("field"), PLAY.sides(0)),
    ):
        quick = runner(5, by_doctrine).run(start.rules, start.state, Given(given, "attacker"))
        quick = Position(start.rules, quick)
        while decision := quick.decision:  # where to retreat to
            assert decision.choice == "to"
            quick = quick.take(decision.follow((decision.advice,)), dice)
        assert quick.state == position.state


def test_a_side_leaves_only_its_own_orders_to_doctrine():
    position = give(position_of(opened()), "doctrine")
    assert (position.side, fight_in(position.state)["players"]) == ("defender", "defender")
    position = give(position, "doctrine", by_doctrine=PLAY.sides(position.state))
    assert position.result.winner in ("attacker", "defender") and not position.state.battles


@pytest.mark.parametrize(
    ("players", "is_legal"),
    [("both", True), ("defender", True), ("attacker", False), ("none", False)],
)
def test_a_side_cannot_hand_its_enemy_to_doctrine(players, is_legal):
    position = position_of(opened())
    reasons = refusals_of(position.rules, position.state, open_battle("field", players))
    assert (not reasons) == is_legal


def test_no_other_order_is_taken_during_a_battle():
    position = position_of(opened())
    reasons = refusals_of(position.rules, position.state, order("campaign.turn"))
    assert "must be fought to its end first" in reasons[0]


def test_a_seat_of_doctrine_answers_within_the_players_order():
    position = give(position_of(opened()), "a01 line-1", "done", by_doctrine=["defender"])
    fight = fight_in(position.state)
    assert (position.side, fight["round"], fight["players"]) == ("attacker", 1, "both")


def test_the_second_to_deploy_in_secret_sees_nothing_of_the_first():
    start = position_of(opened())
    one = give(start, "a01 to line-1", "a02 in skirmish order", "done")
    other = give(start, "a03 line-5", "a03 square", "a04 line-2", "done")
    assert one.side == "defender" and one.view("defender") == other.view("defender")
    assert fight_in(one.view("attacker")) == fight_in(one.state) != fight_in(other.state)
    guess = PLAY.sample_hidden(one.view("defender"), one.rules.book, Random(1))
    assert all("at" in unit for unit in fight_in(guess)["attacker"]["units"].values())
    shown = give(one, "d01 line-1", "done")
    assert not PLAY.hides(shown.state) and PLAY.sighted(one.state, shown.state)


@pytest.mark.parametrize("board", BOARDS)
def test_preferences_are_legal_and_different_with_doctrines_first(board):
    position = position_of(half_fought(board))
    decision = position.decision
    paths = list(PLAY.preferences(position.state, position.rules.book, decision))
    orders = [str(decision.follow(path)[-1].then) for path in paths]
    assert paths[0] == (decision.advice,) and len(set(orders)) == len(orders) >= 4


def test_the_estimate_favours_the_stronger_army():
    position = position_of(half_fought("lanes"))
    chances = PLAY.estimate(position.state, position.rules.book)
    assert chances["attacker"] > 0.9 and sum(chances.values()) == pytest.approx(1)


def test_a_battle_that_a_hand_edit_left_to_doctrine_goes_on():
    position = position_of(opened())
    edited = evolve(position.state.battles["field"])
    edited = evolve(edited, fight={**edited.fight, "players": "defender"})
    position = Position(position.rules, evolve(position.state, battles={"field": edited}))
    assert texts(position.decision) == ["continue"]
    assert give(position, "continue").side == "defender"


def test_a_line_battle_saved_by_the_release_ends_as_it_did_there(nap):
    nap.write((RELEASED / "half-fought-line.yaml").read_text("utf-8"))
    result = nap.json("land battle swabia --auto --seed 6")["outcome"]
    assert (result["rounds"], result["defender_losses"], result["ending"]) == (2, 5, "rout")


@pytest.mark.parametrize("line", ["a08 to centre", "a12 attacks d03", "pass all"])
def test_a_lanes_battle_saved_by_the_release_goes_on_from_its_half_given_order(nap, line):
    nap.write((RELEASED / "half-fought-lanes.yaml").read_text("utf-8"))
    command = str(read_order(position_of(half_fought("lanes")), line)[1][-1].then)
    report = nap.json(shlex.join([*shlex.split(command)[1:], "--seed", "1"]))
    assert not [warning for warning in report["warnings"] if "not needed" in warning]
    acted = nap.get("battles.swabia.fight.attacker.units")
    assert line == "pass all" or acted[line[:3]]["acted"]
    assert nap.json("land battle swabia --auto --seed 6")["outcome"]["finished"]
