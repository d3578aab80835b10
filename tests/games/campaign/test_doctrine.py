"""The campaign's doctrine, on small maps that it has never seen."""

import pickle
from itertools import islice
from random import Random

import pytest

from nap_cli.agents.seats import agent_for, doctrine_order, machines_order
from nap_cli.engine.decision import order_text
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.order import Order
from nap_cli.engine.play.position import Position
from nap_cli.engine.play.refusals import refusals_of
from nap_cli.engine.play.runner import Runner
from nap_cli.engine.play.seating import seated
from nap_cli.gamefile.led import position_of
from nap_cli.gamefile.load import load
from nap_cli.games.campaign.machine.fleets import escort_for
from nap_cli.games.campaign.play import turn_plan
from tests.conformance import example

# berlin - east - pass - plain - west - paris, with vienna beside east, and south beside pass.
MAP = """format: 1
rules: [campaign, economy, land, naval, logistics]
date: {date}
victory: {{last_turn: 1810-09, objectives: {{plain: 10}}, per_loss: 1}}
nations:
  france: {{side: french, controlled: true, at_war: [britain, prussia, austria]}}
  britain: {{side: allies, controlled: true}}
  prussia: {{side: allies, controlled: true}}
  austria: {{side: allies, controlled: true}}
regions:
  paris: {{owner: france, capital: true, fortification: 3, adjacent: [far-west]}}
  far-west: {{owner: france, adjacent: [west]}}
  west: {{owner: france, adjacent: [plain], ports: [gulf]}}
  plain: {{owner: france, fortification: {fort}, adjacent: [pass, ford]}}
  pass: {{owner: prussia, adjacent: [east]}}
  ford: {{owner: austria, adjacent: [east]}}
  east: {{owner: austria, adjacent: [berlin, vienna]}}
  berlin: {{owner: prussia, capital: true}}
  vienna: {{owner: austria, capital: true}}
  london: {{owner: britain, capital: true, adjacent: [], ports: [sound]}}
seas:
  sound: {{adjacent: [gulf]}}
  gulf: {{}}
forces:
  guard: {{nation: france, at: paris, generals: [], units: [40 infantry]}}
"""


def army(key, nation, at, *units, led=True):
    generals = f"[{{name: {key}, command: 6}}]" if led else "[]"
    return f"  {key}: {{nation: {nation}, at: {at}, generals: {generals}, units: {list(units)}}}\n"


def fleets(**placed):
    entry = "  {}: {{nation: {}, at: {}, squadrons: {}}}\n"
    return "fleets:\n" + "".join(entry.format(key, *fleet) for key, fleet in placed.items())


def game(*pieces, date="1809-05", fort=0):
    return position_of(load(MAP.format(date=date, fort=fort) + "".join(pieces), "game.yaml"))


def allies_turn(position, until="battles", agent=doctrine_order):
    """The orders that doctrine gives in the allies' turn, and the position after. France passes."""
    runner, given = Runner(UntrackedDice(Random(1).random), position.sides), []
    position, date = position.settled(runner), position.state.date
    while position.state.date == date:
        now = position.state.play
        if (now.side, now.phase) == ("allies", until):
            break
        if now.phase == "moves" and (position.side == "french" or position.seat == "austria"):
            options = position.first_step.follow(("end moves",))
        else:
            options = machines_order(position, agent, Random(1))
            given.append(order_text(options))
        position = position.take(options, runner)
    return given, position


ALLIES = (
    army("yorck", "prussia", "pass", "8 infantry"),
    army("hiller", "austria", "ford", "8 infantry"),
)


@pytest.mark.parametrize(("enemy", "attacks"), [(11, True), (20, False)])
def test_allies_attack_together_what_neither_could_beat_alone(enemy, attacks):
    given, _ = allies_turn(game(*ALLIES, army("ney", "france", "plain", f"{enemy} infantry")))
    assert ({"yorck to plain", "hiller to plain"} <= set(given)) == attacks
    assert attacks or not any("to plain" in order for order in given)


@pytest.mark.parametrize(("player", "attacks"), [("doctrine", True), ("human", False)])
def test_it_counts_on_no_ally_that_a_human_plays(player, attacks):
    position = game(*ALLIES, army("ney", "france", "plain", "11 infantry"))
    given, _ = allies_turn(seated(position, {"allies": "doctrine", "austria": player}))
    assert ("yorck to plain" in given) == attacks


def test_two_militia_do_not_attack_three_regulars():
    pieces = (
        army("hofer", "prussia", "pass", "2 militia"),
        army("ney", "france", "plain", "3 infantry"),
    )
    assert not any("to plain" in order for order in allies_turn(game(*pieces))[0])


def test_a_siege_is_sat_out():
    position = game(army("yorck", "prussia", "pass", "8 infantry", "2 artillery"), fort=3)
    for _ in range(8):
        _, position = allies_turn(position, until=None)
        if not position.state.regions["plain"].fortification:
            return
        assert position.state.forces["yorck"].at == "plain"
    pytest.fail("The fort never fell.")


@pytest.mark.parametrize(("squadrons", "sails"), [(2, True), (3, False)])
def test_an_army_crosses_a_sea_where_it_is_more_likely_than_not_to_slip_by(squadrons, sails):
    watch = fleets(brest=("france", "gulf", squadrons))  # each intercepts on 20%
    given, _ = allies_turn(game(army("moore", "britain", "london", "8 infantry"), watch))
    assert ("moore by sea to west" in given) == sails


@pytest.mark.parametrize(
    ("own", "enemy", "order"),
    [
        (("london", 5), ("gulf", 3), "sail home to gulf"),  # hunts
        (("london", 5), ("west", 3), "sail home detach 3 squadrons to gulf"),  # blockades
        (("gulf", 5), ("gulf", 3), "attack with home"),
        (("sound", 2), ("gulf", 7), "sail home to london"),
        (("london", 2), ("west", 7), None),
    ],
)
def test_a_fleet_hunts_and_blockades_the_weaker_and_shuns_the_stronger(own, enemy, order):
    given, _ = allies_turn(game(fleets(home=("britain", *own), brest=("france", *enemy))))
    assert next((one for one in given if "home" in one), None) == order


def test_recruits_go_to_the_army_that_lacks_them():
    pieces = (
        army("yorck", "prussia", "pass", "8 infantry"),
        army("ney", "france", "plain", "9 infantry", led=False),
    )

    def stands_still(rules, view, decision, random):
        if view.play.phase == "moves":
            return decision.follow(("end moves",))
        return doctrine_order(rules, view, decision, random)

    given, _ = allies_turn(game(*pieces, date="1809-06"), until=None, agent=stands_still)
    bought = [order for order in given if order.endswith((" in pass", " in berlin"))]
    assert bought and all(order.endswith(" in pass") for order in bought)


@pytest.mark.parametrize(("enemy", "stays"), [(3, "militia"), (30, "all")])
def test_a_capital_keeps_its_militia_and_against_an_army_everyone(enemy, stays):
    own = army("charles", "prussia", "berlin", "8 infantry", "6 militia")
    given, after = allies_turn(game(own, army("ney", "france", "east", f"{enemy} infantry")))
    home = [one for one in after.state.forces.values() if one.at == "berlin"]
    kinds = {unit.type for force in home for unit in force.units}
    assert kinds == ({"militia"} if stays == "militia" else {"militia", "infantry"}), given


def first_moves(seed, count=12):
    """Each position of a game's opening, with doctrine's order there."""
    runner = Runner(UntrackedDice(Random(0).random), ("french", "allies"))
    position = position_of(example("russia-1812")).settled(runner)
    for _ in range(count):
        options = machines_order(position, doctrine_order, Random(seed))
        yield position, order_text(options)
        position = position.take(options, runner)


def test_a_seats_numbers_vary_its_opening():
    assert len({tuple(order for _, order in first_moves(seed, 8)) for seed in range(6)}) >= 3


def test_an_order_depends_on_the_game_and_the_seats_numbers_alone():
    for position, order in reversed(list(first_moves(1))):
        copy = Position(position.rules, pickle.loads(pickle.dumps(position.state)))
        assert order_text(machines_order(copy, doctrine_order, Random(1))) == order


def follow(position, plan):
    """The orders of a plan, and the position once it has no more say."""
    runner, given = Runner(UntrackedDice(Random(0).random), position.sides), []
    while plan:
        given.append(plan.first)
        position = position.take(position.first_step.follow(plan.first), runner)
        plan = plan.then(position.state, position.first_step)
    return given, position


def test_search_is_offered_different_plans_that_end_with_the_move_and_can_be_followed_again():
    position = next(one for one, _ in first_moves(1) if one.state.play.phase == "moves")
    state, book = position.state, position.rules.book
    plans = list(islice(position.play.plans(state, book, position.first_step, Random(1)), 4))
    followed = [follow(position, plan) for plan in plans]
    assert len({tuple(given) for given, _ in followed}) == 4
    assert all(
        after.state.play.side != "french" or after.state.play.phase != "moves"
        for _, after in followed
    )
    assert follow(position, plans[0])[0] == followed[0][0]


def test_a_seat_plans_once_for_all_its_nations(monkeypatch):
    position = game(*ALLIES, army("ney", "france", "plain", "11 infantry"))
    made, real = [], turn_plan.plan_for
    monkeypatch.setattr(turn_plan, "plan_for", lambda *args: made.append(1) or real(*args))
    given, _ = allies_turn(position, agent=agent_for("doctrine"))
    assert {"yorck to plain", "hiller to plain"} <= set(given) and len(made) == 1


def test_a_capital_that_must_be_retaken_now_is_fought_for_at_long_odds():
    own = army("charles", "prussia", "east", "10 infantry")
    ney = army("ney", "france", "berlin", "12 infantry")
    assert "charles to berlin" in allies_turn(game(own, ney))[0]
    ney = army("ney", "france", "pass", "12 infantry")
    assert "charles to pass" not in allies_turn(game(own, ney))[0]


@pytest.mark.parametrize(("kind", "goes"), [("infantry", True), ("militia", False)])
def test_militia_keep_near_their_own_land(kind, goes):
    own = army("yorck", "prussia", "plain", f"24 {kind}")
    given, _ = allies_turn(game(own, army("ney", "france", "far-west", "4 infantry")))
    assert any(one.startswith("yorck to west") for one in given) == goes


@pytest.mark.parametrize(("own", "escorted"), [(4, True), (1, False)])
def test_a_convoy_takes_an_escort_that_should_beat_the_enemy_on_its_way(own, escorted):
    state = game(
        army("moore", "britain", "london", "8 infantry"),
        fleets(home=("britain", "london", own), brest=("france", "gulf", 2)),
    ).state
    rules, path = position_of(example("danube-1809")).rules.book, ["sound", "gulf", "west"]
    assert (escort_for(state, rules, "moore", path, ["home"]) == "home") == escorted
    assert escort_for(state, rules, "moore", ["sound", "london"], ["home"]) is None


def test_a_garrison_keeps_its_name_and_those_who_march_take_their_generals():
    own = army("yorck", "prussia", "berlin", "9 infantry").replace("  yorck:", "  berlin-garrison:")
    _, after = allies_turn(game(own))
    forces = after.state.forces
    assert (forces["berlin-garrison"].at, forces["berlin-garrison"].size) == ("berlin", 1)
    assert forces["yorck"].at != "berlin" and forces["yorck"].size == 8


def test_a_campaign_in_which_nobody_would_have_a_turn_is_not_led(nap):
    nap.write(MAP.format(date="1809-05", fort=0).replace(", controlled: true", ""))
    assert "controlled: true" in nap.fails("play")


@pytest.mark.parametrize(("escort", "is_missing"), [("home", False), ("sunk", True)])
def test_an_order_whose_escort_is_no_more_is_refused_in_words(escort, is_missing):
    position = game(
        army("moore", "britain", "london", "8 infantry"), fleets(home=("britain", "london", 4))
    )
    convoy = Order("naval.convoy", ("moore", "west"), {"escort": escort})
    reasons = refusals_of(position.rules, position.state, convoy)
    assert any("is not in play" in reason for reason in reasons) == is_missing
