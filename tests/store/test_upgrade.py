"""What only earlier releases stored."""

from nap_cli.store.gamefile import GameFile


def hold(nap, key, chance):
    with GameFile(nap.game).locked() as transaction:
        transaction.commit({"kind": "abandoned"}, key=key, chance=chance)


def test_dice_held_under_a_charts_name_come_up_again(ulm):
    (ulm.folder / "t.csv").write_text("d6,Sky\n1-5,Fair\n6,Fog")
    hold(ulm, "table t.csv", {"d6": [6]})
    report = ulm.json("table t.csv")
    assert (report["outcome"]["result"], report["undone_dice"]["reused"]) == ("Fog", True)


def test_dice_held_under_a_battles_names_come_up_again(ulm):
    ulm("set forces.grande-armee.at swabia forces.danube.at swabia")
    hold(ulm, "land.battle danube grande-armee", {"d6": [6]})
    assert ulm.json("land battle grande-armee danube --auto")["undone_dice"]["entry"] == 2
