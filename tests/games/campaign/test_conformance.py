"""Random play of the led campaigns, and of a sea battle led alone."""

from nap_cli.gamefile.load import load
from nap_cli.games import procedure_rules
from tests.conformance import conforms, example

SHORT = ("last_turn: 1807-12", "last_turn: 1806-03")
PLAIN = (", diplomacy, logistics]", "]")
RICH = [
    ("    upgrades: {third", "    cards: {austria: [corps-d-armee]}\n    upgrades: {third"),
    ("treasury: 20, political_points: 2", "treasury: 20, political_points: 30"),
    ("treasury: 40, political_points: 1", "treasury: 40, political_points: 30"),
    ("treasury: 10, political_points: 1", "treasury: 10, political_points: 9, defeated: true"),
]
# Only the umpire rules on figures. The rest need luck, and benchmarks/random_games.py finds them.
RARE = {
    "campaign.result",
    "campaign.control",
    "campaign.insurrection",
    "campaign.capitals",
    "diplomacy.annex",
}


def test_random_campaigns_conform_and_use_the_procedures():
    used = conforms(example("danube-1809"), games=4, inspect_every=50)
    used += conforms(example("russia-1812"), games=2, inspected=0)
    used += conforms(example("coalition-1805", SHORT, *RICH), games=3, inspect_every=300)
    rules = procedure_rules("campaign", "economy", "diplomacy", "logistics", "naval")
    assert {rule.id for rule in rules if not used[rule.id]} <= RARE


def test_a_campaign_without_diplomacy_or_logistics_conforms():
    used = conforms(example("coalition-1805", SHORT, PLAIN, RICH[-1]), games=1, inspected=0)
    assert used["campaign.move"] and not any(key.startswith(("dipl", "logi")) for key in used)


def test_a_sea_battle_alone_conforms(nap):
    nap("new europe-1805")
    nap("set fleets.villeneuve.at mid-atlantic")
    nap("naval battle mid-atlantic --players both --seed 1")
    assert nap.json("orders")["side"] in ("attacker", "defender")
    assert nap.json("advise --effort 8 --seed 1")["advice"]
    used = conforms(load(nap.game.read_text(encoding="utf-8"), "game.yaml"), games=5, inspected=0)
    assert used["naval.fire"] and used["group Doctrine"]
