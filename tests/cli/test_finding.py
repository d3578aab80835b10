"""Finding a procedure, a rule or a key without knowing its full name."""

import json


def test_a_bare_name_works_when_one_of_the_games_rulesets_has_it(ulm):
    assert ulm.json("engage swabia --seed 1 -n")["procedure"] == "campaign.engage"
    assert ulm.json("odds square")["procedure"] == "land.square"
    piped = ulm.run("-g - engage swabia --seed 1 --json", ulm.game.read_bytes())
    assert json.loads(piped.err)["procedure"] == "campaign.engage"
    reply = ulm("batch -g game.yaml", '{"do": "engage", "names": ["swabia"]}')
    assert json.loads(reply)["procedure"] == "campaign.engage"


def test_any_other_bare_name_gets_a_suggestion(nap):
    assert "Did you mean campaign engage" in nap.fails("engage swabia", 2)
    nap("new europe-1805")
    assert "Say land battle or naval battle" in nap.fails("battle swabia", 2)
    assert "impulse proxy" in nap.fails("proxy spain", 2)


def test_the_search_of_the_rules_takes_in_numbers_and_facts(nap):
    assert "campaign.reinforce" in [rule["id"] for rule in nap.json("rules weather")]


def test_the_help_of_add_lists_a_kinds_keys(nap):
    assert "--terrain plains|" in nap("add region --help")
    nap("new waterloo-1815")
    assert "--across-river" in nap("add location --help")
    assert "has no 'region'" in nap.fails("add region --help", 2)


def test_a_proxys_hint_leads_on_to_another_command(nap):
    nap("new impulse-1805")
    [warning] = nap.json("impulse proxy denmark --force --seed 1")["warnings"]
    assert warning == "Next: nap impulse proxy denmark --colour COLOUR --cp N"


def test_a_hand_shows_all_that_is_on_its_cards(nap):
    nap("new jena-1806")
    nap("set cards '{france: {hand: [2/0]}}'")
    [hand] = [table for table in nap.json("status")["tables"] if table["title"] == "France's cards"]
    assert hand["rows"] == [["2/0", "2/0", 6, 4, ""]]
