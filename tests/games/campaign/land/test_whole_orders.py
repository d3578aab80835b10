"""Orders to a whole wing or army."""

from tests.games.campaign.land.fields import Table

FOOT = {"type": "infantry", "cv": 2}
LANES = ("left", "centre", "right")


def ranks(*more):
    return [*(FOOT | {"at": lane} for lane in LANES), *more]


def test_a_wing_takes_a_third_of_the_army():
    table = Table([FOOT] * 9, [FOOT] * 9, board="lanes", round=0, phase="deploy")
    table.play("deploy-left")
    assert [piece.at for piece in table.fight.attacker.pieces].count("left") == 3
    assert "deploy-left" not in table.all_options
    assert "deploy-right" in table.all_options


def test_advance_all_sends_every_unit_forward_and_then_lapses():
    table = Table(ranks(FOOT), ranks(), board="lanes")
    for piece in table.fight.defender.pieces:
        piece.acted = True
    table.play("advance-all")
    assert [table[key].at for key in ("a1", "a2", "a3")] == [f"{lane}-forward" for lane in LANES]
    assert (table["a4"].at, table.fight.attacker.standing) == (None, None)


def test_attack_all_attacks_with_each_unit_once_and_ends_with_the_round():
    line = [FOOT | {"at": f"line-{place}"} for place in (1, 2, 3)]
    table = Table(line, [one | {"acted": True} for one in line])
    for army in table.fight.armies:
        army.width = 3
    table.play("attack-all", then=0.99)
    attacks = [step["label"] for step in table.referee.steps if " on d" in step["label"]]
    assert sorted(label[:2] for label in attacks) == ["a1", "a2", "a3"]
    assert (table.fight.round, table.fight.attacker.standing) == (2, None)


def test_doctrine_finishes_a_round_but_leaves_the_retreat_to_the_player():
    table = Table(ranks(), ranks(), board="lanes", retreat_from=1)
    table.play("auto-round", players="attacker", then=0.5)
    assert list(table.options) == ["fight", "retreat"]


def test_doctrine_finishes_the_battle_for_that_side_alone():
    table = Table(ranks(), ranks(), board="lanes").play("auto-battle", then=0.5)
    assert table.referee.paused.side == "defender"
    assert table.fight.players == "defender"
