"""A seat for each major nation."""

import pytest

from nap_cli.gamefile.load import load
from nap_cli.testing.conformance import play_at_random
from tests.games.campaign.club import FIVE, GAME, asked, begin, give, until

KUTUZOV_IN_VIENNA = ("russia, at: poland", "russia, at: vienna")


def test_each_nation_decides_in_turn_and_a_neutral_last(nap):
    begin(nap)
    seen = {}
    while nap.get("date") == "1805-08":
        report = nap.json("orders")
        seen[report["seat"]] = report["side"]
        give(nap, report["orders"][-1]["order"])
    assert list(seen.items()) == [
        *(("france", "french"), ("spain", "french"), ("russia", "allies")),
        *(("austria", "allies"), ("prussia", "prussia")),
    ]


def test_a_nation_without_a_seat_is_played_by_its_sides(nap):
    begin(nap, seats="french=doctrine,russia=human")
    nap("set nations.france.at_war [] nations.austria.at_war [] nations.russia.at_war []")
    until(nap, "russia")
    assert "Russia must decide" in nap.fails("play 'end politics' --as austria")
    until(nap, "allies", "danube to buda")
    assert nap.json("orders --as russia")["orders"] == []
    nap("play 'danube to buda' --as austria")


def test_all_seats_no_neutral_and_a_seat_makes_one_controlled(nap):
    begin(nap, seats="all=human")
    assert not nap.get("nations.prussia.controlled")
    nap("play --seat prussia=human")
    assert nap.get("nations.prussia.controlled")
    assert "Prussia is played by a human" in nap("log")
    nap("play --seat prussia=none")
    assert not nap.get("nations.prussia.controlled")
    assert "bavaria" in nap.fails("play --seat bavaria=human", 2)


def test_a_neutral_keeps_to_its_own_land_and_buys(nap):
    begin(nap, ("1805-08", "1805-09"))
    until(nap, "prussia", "end moves")
    assert [one for one in asked(nap)[1] if " to " in one] == ["royal-army to silesia"]
    assert "keeps to its own land" in nap.fails("play 'royal-army to hesse'")
    until(nap, "prussia", "buy infantry")
    give(nap, "buy infantry in berlin")
    assert nap.get("nations.prussia.bought") == {"infantry": 1}


@pytest.mark.parametrize(("answer", "side"), [("accept", "french"), ("decline", None)])
def test_courting_a_seat_is_an_offer_that_costs_the_same(nap, answer, side):
    begin(nap)
    report = nap.json("play 'court prussia'")
    assert (report["seat"], report["side"]) == ("prussia", "prussia")
    assert "Prussia must decide" in nap.fails("play accept --as france")
    report = nap.json(f"play {answer} --as prussia")
    assert not report["rulings"][0]["dice"] and report["seat"] == "france"
    assert nap.get("nations.prussia.side") == side
    assert nap.get("nations.france.political_points") == 2


def test_the_suitor_cannot_answer_his_own_offer(nap):
    begin(nap)
    nap("diplomacy court france prussia --answer accept")
    assert asked(nap) == ("prussia", ["accept offer", "decline offer"])


@pytest.mark.parametrize(("dice", "side"), [("5,6", "french"), ("4,6", None)])
def test_a_seat_of_the_machine_rolls_against_its_leaning(nap, dice, side):
    begin(nap, seats="prussia=doctrine")
    nap(f"play 'court prussia' --dice {dice}")
    assert nap.get("nations.prussia.side") == side


def test_an_armistice_needs_the_other_nations_own_seat(nap):
    begin(nap)
    assert nap.json("play 'armistice with austria'")["seat"] == "austria"
    nap.fails("play accept --as russia")
    nap("play accept --as austria")
    assert nap.get("nations.france.at_war") == ["russia"]


def test_a_neutral_that_is_attacked_joins_the_other_side(nap):
    begin(nap)
    give(nap, "declare war on prussia")
    assert nap.get("nations.prussia.side") == "allies"
    until(nap, "prussia")
    assert nap.json("orders")["side"] == "allies"


def test_a_neutral_that_declares_war_joins_and_fights_in_that_turn(nap):
    begin(nap, ("prussia: {", "prussia: {political_points: 2, "))
    until(nap, "prussia")
    give(nap, "declare war on france")
    assert nap.get("nations.prussia.side") == "allies"
    give(nap, "royal-army to rhine")
    assert asked(nap) == ("france", ["stand", "avoid battle"]) and nap.get("date") == "1805-08"


@pytest.mark.parametrize(("macks", "commander"), [(7, "russia"), (8, "austria")])
def test_each_force_avoids_for_itself_and_the_best_general_commands(nap, macks, commander):
    begin(nap, KUTUZOV_IN_VIENNA, ("Mack, command: 3", f"Mack, command: {macks}"))
    give(nap, "end politics", "third-corps to vienna")
    until(nap, "austria", "stand")
    give(nap, "stand")
    assert asked(nap) == ("russia", ["stand", "avoid battle"])
    give(nap, "stand")
    deciders = set()
    while nap.get("play.phase") == "battles":
        seat, orders = asked(nap)
        deciders.add(seat)
        give(nap, next((one for one in orders if one.startswith("leave")), orders[0]))
    assert deciders == {"france", commander}
    inflicted, commanded = nap.get("play.inflicted"), nap.get("play.commanded")
    assert inflicted
    assert [commanded.get(key) for key in ("france", commander)] == [
        inflicted.get(key) for key in ("french", "allies")
    ]


def test_a_nation_that_surrenders_plays_on_as_a_neutral(nap):
    begin(nap, ("austria: {", "austria: {defeated: true, "))
    until(nap, "france", "pass")
    give(nap, "pass")
    assert nap.get("nations.austria.side") is None
    until(nap, "austria")
    assert (nap.get("date"), nap.json("orders")["side"]) == ("1805-09", "austria")


def test_each_major_nation_has_a_score_and_a_neutral_cannot_win(nap):
    points = ("russia:  {", "russia:  {victory_points: 3, ")
    begin(nap, ("1806-06", "1805-08"), ("berlin: 6", "berlin: 60"), points)
    while not (report := nap.json("orders"))["result"]:
        give(nap, report["orders"][-1]["order"])
    result = report["result"]
    assert (result["winner"], result["scores"]) == ("allies", {"french": 4, "allies": 11})
    assert result["nations"] == {"france": 4, "prussia": 60, "russia": 3, "austria": 8, "spain": 0}
    assert "By nation: France 4, Prussia 60" in nap("status")
    assert not nap.json("replay")["differences"]


def test_a_simulation_and_advice_know_the_seats(nap):
    begin(nap, ("1806-06", "1805-09"))
    seats = nap.json("simulate game --runs 2 --seed 1 --seat russia=random")["seats"]
    assert (seats["russia"], seats["prussia"], seats["allies"]) == ("random", *["doctrine"] * 2)
    assert "France must decide" in nap.fails("advise --as spain")
    assert nap.json("advise --as france --effort 4 --seed 1")["seat"] == "france"


def test_random_games_with_a_seat_for_each_nation_conform():
    game = load(GAME.replace("political_points: ", "political_points: 1"), "game.yaml")
    seats = dict(seat.split("=") for seat in FIVE.split(","))
    used = [play_at_random(game, seed, inspect_every=25, seats=seats)[1] for seed in range(4)]
    assert any(one["diplomacy.court"] for one in used) and any(one["land.battle"] for one in used)


@pytest.mark.parametrize("line", ["nap status --as ru", "nap dispatch ru", "nap play --seat ru"])
def test_completion_offers_a_nations_seat(nap, line):
    assert begin(nap)(["completion", "--line", line]).strip().rstrip("=") == "russia"
