"""What search is offered, and what it guesses, in 1806."""

from collections import Counter
from itertools import islice
from random import Random

from nap_cli.agents.search import Luck
from nap_cli.agents.simple import doctrine_order, machines_order
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.play.runner import Runner
from nap_cli.gamefile.led import position_of
from tests.conformance import example


def after(orders):
    start = position_of(example("saale-1806"))
    runner = Runner(UntrackedDice(Random(1).random), start.sides)
    position = start.settled(runner)
    for _ in range(orders):
        position = position.take(machines_order(position, doctrine_order, Random(1)), runner)
    return position


def plans(position):
    view, book = position.deciders_view, position.rules.book
    return position.play.plans(view, book, position.first_step, Random(1))


def test_search_is_offered_several_legal_deployments():
    position = after(0)
    offered = {plan.first for plan in islice(plans(position), 5)}
    assert len(offered) >= 3
    assert not any(position.first_step.follow(steps)[-1].is_step for steps in offered)


def test_a_pass_on_the_first_march_is_offered_but_doubted_more_than_doctrines_choice():
    doubts = {plan.first: plan.doubt for plan in plans(after(2))}
    assert doubts["pass",] > next(iter(doubts.values())) >= min(doubts.values()) == 0


def test_a_lone_block_is_taken_for_a_vedette_more_often_than_one_in_a_stack():
    position = after(2)
    view, book = position.deciders_view, position.rules.book
    crowd = Counter(block.at for block in view.blocks.values())
    guesses = [position.play.sample_hidden(view, book, Random(seed)) for seed in range(50)]
    taken = {key: sum(key in guess.vedettes for guess in guesses) for key in view.blocks}
    alone = [n for key, n in taken.items() if crowd[view.blocks[key].at] == 1]
    stacked = [n for key, n in taken.items() if crowd[view.blocks[key].at] > 1]
    assert min(alone) > max(stacked)


def test_an_order_has_the_same_luck_whenever_it_is_given_and_other_luck_the_next_time():
    first, second = ([option] for option in after(2).first_step.options[:2])

    def dice(*orders):
        luck = Luck("seed")
        return [luck.turn_to("france", options) or luck.random() for options in orders]

    assert dice(first, second) == dice(second, first)[::-1]
    assert len(set(dice(first, second, first))) == 3
