from nap_cli.games import procedure_rules
from tests.conformance import conforms, example

# Equal leaders with unequal ratings, side by side, so that their owners have to choose.
EQUALS = (
    (
        "nation: france, at: ronco, strategic: 3, radius: 1, tactical: 2",
        "nation: france, at: caldiero, strategic: 2, radius: 1, tactical: 1",
    ),
    (
        "at: trento, strategic: 1, radius: 1, tactical: 1",
        "at: villanova, strategic: 1, radius: 1, tactical: 2",
    ),
)


def test_random_play_conforms_and_uses_every_procedure_and_choice():
    used = conforms(example("italy-1796"), games=10, inspect_every=25)
    used += conforms(example("italy-1796", *EQUALS), games=15, inspected=0)
    wanted = [rule.id for rule in procedure_rules("italy")] + ["italy.order-of-play"]
    choices = "target attacker_hit_on defender_hit_on attacker_stance defender_stance to"
    choices += " leader attacker_leader defender_leader"
    wanted += [f"choice {choice}" for choice in choices.split()]
    groups = "Where to, By forced march, Other ways, Take along, Combat, March to the guns, Fight"
    wanted += [f"group {group}" for group in f"{groups}, Pursuit, Rally, Finish".split(", ")]
    assert [kind for kind in wanted if not used[kind]] == []
