from nap_cli.gamefile.load import load
from nap_cli.games import procedure_rules
from tests.conformance import conforms
from tests.support import SCENARIOS


def test_random_play_conforms_and_uses_every_procedure_and_choice():
    text = (SCENARIOS / "cardless-1809.yaml").read_text(encoding="utf-8")
    used = conforms(load(text, "game.yaml"), games=60, inspected=2, inspect_every=3)
    # A battle fires its volleys by that rule's functions, and not as procedures.
    wanted = [rule.id for rule in procedure_rules("cardless") if rule.id != "cardless.volley"]
    choices = "bid tokens stance attacker_loses defender_loses loss_from"
    wanted += [f"choice {choice}" for choice in choices.split()]
    groups = "March Battle Refit Barracks Commanders Help Withdraw Finish"
    wanted += [f"group {group}" for group in groups.split()]
    assert [kind for kind in wanted if not used[kind]] == []
