import pytest

from tests.support import run_script


@pytest.fixture
def game(nap):
    nap("new pratzen-1805")
    return nap


def unit(game, key):
    return next(b["units"][key] for b in game.get("brigades").values() if key in b["units"])


def test_a_move_remembers_the_ground_for_the_next_question(game):
    game("brigade move dragoons --route '8in open, then vineyard'")
    assert unit(game, "dragoons") == {
        "troops": "cavalry",
        "rate": "12in",
        "in": "vineyard",
        "unformed": True,
    }
    assert game.json("brigade move dragoons")["outcome"]["distance"] == 6
    assert not game.json("brigade charge dragoons kerpen")["outcome"]["allowed"]
    assert "cavalry in rough" in game.fails("brigade formation-test dragoons")
    game("brigade move dragoons --route '1in vineyard, then open'")
    game("brigade formation-test dragoons --dice 3")
    assert not unit(game, "dragoons").get("unformed")
    assert game.json("brigade charge dragoons kerpen")["outcome"]["allowed"]


def test_guns_go_through_rough_by_road_but_cannot_deploy_there(game):
    assert game.json("brigade move battery --terrain rough")["changes"] == []
    game("brigade move battery --route 'vineyard by road'")
    assert game.json("brigade move battery")["outcome"]["distance"] == 15
    assert game.json("brigade change-formation battery --to line")["changes"] == []
    game("brigade change-formation battery --to line --force")
    assert unit(game, "battery").get("formation", "line") == "line"


def test_a_climb_leaves_a_test_due(game):
    game("brigade move ligne-14 --terrain steep")
    assert game.json("status")["due"][0] == "nap brigade formation-test ligne-14"
    game("brigade formation-test ligne-14 --dice 3")
    assert game.json("status")["due"] == ["nap brigade end-turn"]


def test_recruits_count_as_formed_when_the_turn_ends_and_try_again(game):
    game("brigade change-formation kerpen --dice 1")
    assert game.json("status")["brigade"]["unformed"] == ["kerpen"]
    assert "waits a turn" in game.fails("brigade recruits kerpen")
    assert game.json("brigade end-turn")["outcome"] == {"turn": 2, "formed": ["kerpen"]}
    assert game.json("status")["brigade"]["unformed"] == []
    game("brigade recruits kerpen --dice 2")
    assert game.json("status")["brigade"]["mixed"] == ["jurczik"]
    assert "not a unit of recruits" in game.fails("brigade recruits salzburg")


def test_a_battalion_on_the_move_takes_the_brigades_formation_on_arriving(game):
    assert game.json("brigade deploy kamensky")["facts"]["formations"] == ["line"]
    game("brigade arrive ryazhsk")
    assert game.json("brigade deploy kamensky -n")["facts"]["formations"] == ["line", "line"]
    game("undo")
    game.edit("year: 1805", "year: 1808")
    game("brigade arrive ryazhsk")
    assert unit(game, "ryazhsk")["formation"] == "column"


def test_passing_through_unforms_the_right_unit(game):
    game("brigade interpenetrate kerpen salzburg --melee")
    game.edit("ligne-36: infantry line", "ligne-36: routing infantry")
    game("brigade interpenetrate ligne-36 ligne-14")
    assert game.json("status")["brigade"]["unformed"] == ["ligne-14", "kerpen"]
    assert "routing" in game.fails("brigade charge ligne-36 kerpen")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("in: heights", "in: hieghts", "Did you mean heights"),
        ("kerpen: infantry", "battery: infantry", "has this id"),
        ("column recruits", "colum recruits", "Did you mean column"),
    ],
)
def test_faults_in_a_roster_are_named(game, old, new, fault):
    game.edit(old, new)
    assert fault in game.fails("status")


def test_the_example_script(tmp_path):
    assert "Turn 2 begins" in run_script("pratzen-1805.sh", tmp_path)
