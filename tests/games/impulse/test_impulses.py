from fractions import Fraction

import pytest

from tests.support import odds, outcome, ruling, run_script


class Table:
    """A game of just these hands, in round 2 of 1805 unless told otherwise."""

    def __init__(self, nap, extra="round: 2", **hands):
        self.nap = nap
        powers = "".join(f"  {nation}: {{cards: {held}}}\n" for nation, held in hands.items())
        nap.write(f"format: 1\nrules: [impulse]\n{extra}\npowers:\n{powers}")

    def __call__(self, *lines):
        return [self.nap.json(f"impulse {line}")["outcome"] for line in lines][-1]

    def refuses(self, line, status=1):
        return self.nap.fails(f"impulse {line}", status)

    def __getitem__(self, field):
        return self.nap.json("status")[field]


def event(nation):
    return f"play {nation} event --done"


def test_the_order_runs_from_france_to_denmark_and_is_a_stand_in(nap):
    between = ["britain", "austria", "russia", "prussia", "spain", "ottomans", "sweden"]
    order = ["france", *between, "denmark"]
    table = Table(nap, **dict.fromkeys(sorted(order), 2))
    assert [table(event(nation))["active"] for nation in order] == [*order[1:], "france"]
    assert len(table["stand_ins"]) == 1


def test_the_round_advances_after_denmark_whoever_began(nap):
    table = Table(nap, "scheduled: sweden", france=2, sweden=2, denmark=2)
    assert table(event("sweden"))["round"] == 1
    after = table(event("denmark"))
    assert (after["round"], after["active"]) == (2, "france")


def test_only_the_active_nation_plays_unless_the_umpire_says(nap):
    table = Table(nap, france=2, britain=2, austria=2)
    assert "belongs to France" in table.refuses("play britain event")
    assert table(f"{event('britain')} --force")["active"] == "austria"


def test_one_card_for_its_event_or_its_cp(nap):
    table = Table(nap, france=3, britain=3)
    assert "--cp" in table.refuses("play france", 2)
    assert table("play france --cp 4")["cp"] == 4
    assert "its one card" in table.refuses("play france event")
    assert "no event" in table.refuses("play france drawn")
    assert table["hands"]["france"] == 2


@pytest.mark.parametrize("instead", ["resource", "reserve"])
def test_a_nation_must_play_a_card_or_spend_something_instead(nap, instead):
    table = Table(nap, france=1, britain=1)
    assert "must play one" in table.refuses("pass france")
    assert table(f"play france {instead}", "pass france")["active"] == "britain"
    assert table["hands"]["france"] == 1


def test_an_event_that_draws_and_plays_is_one_play(nap):
    table = Table(nap, france=2, britain=2)
    assert table("play france event", "play france drawn --cp 3")["cp"] == 3
    assert table["hands"]["france"] == 1


@pytest.mark.parametrize("first", ["resource", "reserve"])
@pytest.mark.parametrize("second", ["resource", "reserve"])
def test_one_plus_play_even_between_two_spends(nap, first, second):
    table = Table(nap, france=2, britain=2)
    table("play france --cp 4", "spend france --on unit", f"play france {first}")
    assert table("spend france --on unit")["left"] == 0
    assert "one resource or reserve" in table.refuses(f"play france {second}")


def test_responses_are_outside_the_limits(nap):
    table = Table(nap, france=3, britain=2)
    table("play france reserve --response", "play france --response", "play britain --response")
    assert table("play france resource", event("france"))["active"] == "britain"
    assert table["hands"] == {"france": 1, "britain": 1}


def test_resources_and_the_reserve_run_out(nap):
    table = Table(nap, france="3, resources: 1", britain=3)
    table("play france resource --response", "play france reserve --response")
    assert "no resources" in table.refuses("play france resource")
    assert "used its reserve" in table.refuses("play france reserve")


def test_a_resource_draws_a_card_and_the_impulse_lasts(nap):
    table = Table(nap, france=0, britain=4, austria=1)
    assert "no cards" in table.refuses("play france event")
    drawn = table("play france resource --gains france=1")
    assert (drawn["active"], drawn["may_preempt"]) == ("france", None)
    assert "under way" in table.refuses("preempt britain")
    assert table(event("france"))["active"] == "britain"


def test_a_nation_without_cards_passes_and_may_still_besiege(nap):
    Table(nap, france=0, britain=0, austria=1)
    assert "may still resolve a siege" in nap("impulse pass france britain")
    assert nap.get("scheduled") == "austria"


def test_only_the_top_discard_shows(nap):
    table = Table(nap, france=2, britain=2)
    table(f"{event('france')} --card Fog", f"{event('britain')} --card Mud")
    assert table["top_discard"] == "Mud"
    assert "Fog" not in nap("status") + nap.game.read_text()
    table(event("france"))
    assert table["top_discard"] is None


def test_a_hand_cannot_lose_more_than_it_has(nap):
    table = Table(nap, france=2, britain=1)
    assert "it has 1" in table.refuses("play france event --loses britain=2")
    assert "not among" in table.refuses("play france event --gains spain=1", 2)


def test_the_turn_ends_after_the_impulse_of_the_only_nation_with_cards(nap):
    table = Table(nap, france=3, britain=1)
    assert not table(event("france"), event("britain"))["turn_over"]
    assert table(event("france"))["turn_over"]
    assert (table["phase"], table["hands"]["france"]) == ("attrition", 1)
    assert "are over" in table.refuses("play france event")
    assert "are over" in table.refuses("play france --response")


def test_a_card_gained_in_the_last_impulse_extends_the_turn(nap):
    table = Table(nap, france=1, britain=0, austria=0)
    assert not table(f"{event('france')} --gains austria=1", "pass britain")["turn_over"]
    assert table(event("austria"))["turn_over"]


def test_a_card_that_the_last_nation_gains_itself_does_not(nap):
    assert Table(nap, france=1, britain=0)(f"{event('france')} --gains france=1")["turn_over"]


def test_a_new_turn_keeps_cards_and_bars_two_impulses_in_a_row_across_turns(nap):
    table = Table(nap, france=3, britain=0)
    assert "not over" in table.refuses("new-turn")
    table("play france reserve", event("france"))
    begun = table("new-turn britain --deal france=3,britain=2")
    assert (begun["active"], begun["round"], begun["may_preempt"]) == ("britain", 1, None)
    assert (table["turn"], table["hands"]) == (2, {"france": 5, "britain": 2})
    assert "in a row" in table.refuses("preempt france")
    assert nap.get("powers.france.reserve_used") is False


def test_cp_are_split_freely_and_their_costs_are_stand_ins():
    uses = ["unit", "leader", "squadron", "flag", "consul", "formation", "fleet", "foreign-war"]
    costs = {"impulse.spend": {"cost": {use: 2**n for n, use in enumerate(uses)}}}
    spent = outcome("impulse.spend", {"cp": 300, "on": [*uses, "unit"]}, house_rules=costs)
    assert spent == {"spent": 256, "left": 44}
    assert ruling("impulse.spend", {"cp": 9, "on": ["fleet"]})["stand_ins"]


def test_cp_cannot_be_overspent_and_are_lost_with_the_impulse(nap):
    table = Table(nap, france=3, britain=3)
    table("play france --cp 3")
    assert "has 3 CP, and this costs 4" in table.refuses("spend france --on unit,unit")
    table("spend france --on unit", "pass france", event("britain"))
    assert "has 0 CP" in table.refuses("spend france --on fleet")


@pytest.mark.parametrize(
    ("change", "nation"),
    [
        ({}, "france"),
        ({"round": 1}, "none"),
        ({"round": 1, "year": 1807}, "france"),
        ({"hands": {"france": 4, "austria": 3}}, "france"),
        ({"hands": {"france": 4, "britain": 4, "austria": 3}}, "none"),
        ({"hands": {"france": 4, "austria": 4}}, "none"),
        ({"hands": {"france": 4, "austria": 1}}, "france"),
        ({"hands": {"france": 4, "austria": 0}}, "none"),
        ({"last": "france"}, "none"),
        ({"scheduled": "france"}, "none"),
        ({"already_preempted": True}, "none"),
        ({"under_way": True}, "none"),
    ],
)
def test_who_may_preempt(change, nation):
    facts = {"hands": {"france": 5, "austria": 3}, "scheduled": "austria", "last": "britain"}
    assert outcome("impulse.preempt", facts | change) == {"nation": nation}


def test_preemption_is_announced_and_play_returns_to_the_scheduled_nation(nap):
    table = Table(nap, france=2, britain="2, resources: 9", austria=6)
    assert "Austria may preempt" in nap(f"impulse {event('france')}")
    assert table["due"][0] == "nap impulse preempt austria"
    assert "most cards" in table.refuses("preempt france")
    assert table("preempt austria", event("austria"))["active"] == "britain"
    assert "owed its impulse" in table.refuses("preempt austria")
    assert table(event("britain"))["active"] == "austria"


def test_asking_who_may_preempt_changes_nothing(nap):
    table = Table(nap, france=2, britain=4)
    before = nap.game.read_text()
    assert table("preempt") == {"nation": "britain"}
    assert nap.game.read_text() == before


def test_the_preempting_nation_loses_its_impulse_sooner_than_play_twice(nap):
    table = Table(nap, france=1, britain=0, austria=5, russia=2)
    table("preempt austria", f"{event('austria')} --loses france=1")
    assert table("pass france britain")["active"] == "russia"


def test_it_keeps_its_impulse_if_another_nation_plays_between(nap):
    table = Table(nap, france=1, britain=1, austria=5, russia=2)
    table("preempt austria", f"{event('austria')} --loses france=1", "pass france")
    assert table(event("britain"))["active"] == "austria"


def test_the_turn_ends_if_the_lost_impulse_was_its_last(nap):
    table = Table(nap, france=1, austria=5)
    table("preempt austria", f"{event('austria')} --loses france=1")
    assert table("pass france")["turn_over"]


@pytest.mark.parametrize(
    ("facts", "result"),
    [
        ({"colour": "plain"}, "build"),
        ({"colour": "red"}, "event"),
        ({"colour": "red", "void": True}, "build"),
        ({"colour": "green", "printed_turn": 2, "turn": 1}, "build"),
        ({"colour": "green", "printed_turn": 2, "turn": 2}, "event"),
        ({"colour": "green", "printed_turn": 2, "turn": 3}, "event"),
        ({"colour": "green", "printed_turn": 2, "turn": 3, "void": True}, "build"),
        ({"colour": "red", "pact": "france"}, "ally-plays"),
        ({"hand": 0}, "pass"),
    ],
)
def test_how_a_proxys_card_is_played(facts, result):
    played = outcome("impulse.proxy", facts)
    assert (played["result"], played["may_use_reserve"]) == (result, "pact" in facts)


def test_a_neutral_proxys_card_is_random():
    assert odds("impulse.proxy", {"hand": 3}, "position") == dict.fromkeys(
        (1, 2, 3), Fraction(1, 3)
    )


def test_a_neutral_proxy_only_builds_and_has_no_reserve(nap):
    table = Table(nap, "scheduled: denmark", france=2, denmark="2, proxy: true")
    assert "nap impulse proxy" in table.refuses("play denmark event")
    assert "without a pact" in table.refuses("play denmark reserve")
    assert "--cp" in table.refuses("proxy denmark --colour plain", 2)
    assert "--printed-turn" in table.refuses("proxy denmark --colour green", 2)
    table("proxy denmark --colour plain --cp 3")
    assert "its one card" in table.refuses("proxy denmark")
    assert "only builds forces" in table.refuses("spend denmark --on fleet")
    assert table("spend denmark --on unit")["left"] == 1
    assert table["hands"]["denmark"] == 1


def test_a_proxy_in_a_pact_plays_like_any_nation(nap):
    table = Table(nap, "scheduled: denmark", france=2, denmark="2, proxy: true, pact: france")
    table("play denmark reserve", "play denmark --cp 2")
    assert table("spend denmark --on fleet")["left"] == 1


def test_only_a_proxy_has_a_pact(nap):
    Table(nap, france=1, denmark="1, pact: france")
    assert "only a proxy" in nap.fails("status")


def test_the_track_shares_a_file_with_a_campaign(nap):
    nap("new ulm-1805")
    nap.edit("rules: [", "powers: {france: {cards: 2}, britain: {cards: 1}}\nrules: [impulse, ")
    assert nap.json(f"impulse {event('france')}")["outcome"]["active"] == "britain"


def test_the_example_script_plays_a_turn(tmp_path):
    assert "Turn 2 (1807), round 1" in run_script("impulse-1805.sh", tmp_path)


def test_a_neutral_proxys_event_may_give_a_card_and_so_extend_the_turn(nap):
    table = Table(nap, "scheduled: denmark", france=0, denmark="1, proxy: true")
    assert "as an event" in table.refuses("proxy denmark --colour plain --cp 1 --gains france=1", 2)
    table("proxy denmark --colour red --gains france=1 --done")
    assert (table["active"], table["hands"]) == ("france", {"france": 1, "denmark": 0})


def test_preemption_uses_the_players_names(nap):
    table = Table(nap, france="1, name: The Empire", britain="3, name: Albion")
    assert "The Empire is the scheduled" in table.refuses("preempt france")
    assert "Albion preempts The Empire" in nap("impulse preempt britain")
