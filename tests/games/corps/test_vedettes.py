import pytest

from tests.games.corps.boards import french, piece, prussian, said, start

SCOUT = {"v": piece("france", "hill")}


def foggy(nap, corps, vedettes, **parts):
    start(nap, corps, vedettes=vedettes, fog_of_war=True, **parts)


def test_vedettes_move_like_corps_without_fatigue_and_take_control(nap):
    pair = SCOUT | {"w": piece("france", "hill")}
    foggy(nap, {}, pair, areas={"ford": {"control": "prussia"}})
    found = nap.json("corps move v w --to field,ford,road,town,port --cards 5")["outcome"]
    assert (found["points"], found["fatigue"]) == (4, 0)
    assert nap.get("vedettes.v") == piece("france", "town", spent=True)
    assert nap.get("areas.ford.control") == "france"


def test_never_with_corps(nap):
    foggy(nap, {"a": french("hill")}, SCOUT)
    assert "never with corps" in nap.fails("corps move v a --to field")


@pytest.mark.parametrize(
    ("corps", "vedettes", "found"),
    [
        ({"d": prussian("field")}, {}, "corps"),
        ({"d": prussian("field"), "a": french("field")}, {}, "corps"),
        ({}, {"x": piece("prussia", "field"), "y": piece("prussia", "field")}, "vedettes"),
        ({"d": prussian("field")}, {"x": piece("prussia", "field")}, "corps and vedettes"),
    ],
)
def test_a_scout_learns_only_what_kind_is_there_and_all_vedettes_go(nap, corps, vedettes, found):
    foggy(nap, corps, SCOUT | vedettes)
    report = nap.json("corps move v --to field,ford --cards 3 --as france")
    assert f"France scouts Field and finds {found}." in said(report)
    assert (report["outcome"]["route"], nap.get("vedettes")) == (["field"], {})


def test_a_stack_rides_down_vedettes_unhindered_and_passes_its_own(nap):
    vedettes = {"x": piece("prussia", "field"), "v": piece("france", "ford")}
    foggy(nap, {"a": french("hill")}, vedettes, house_rules={"corps.friends_stop_a_move": True})
    nap("corps move a --to field,ford,road --cards 3")
    assert (nap.get("corps.a"), list(nap.get("vedettes"))) == (french("road", spent=True), ["v"])


def test_a_vedette_beside_its_own_corps_goes_when_the_enemy_enters(nap):
    foggy(nap, {"a": french("hill"), "d": prussian("field")}, {"x": piece("prussia", "field")})
    nap("corps move a --to field --cards 3")
    assert (nap.get("vedettes"), nap.get("corps.a.fatigue")) == ({}, 1)


def test_no_vedette_stops_or_tires_a_retreat(nap):
    vedettes = {"v": piece("france", "ford"), "x": piece("prussia", "road")}
    foggy(nap, {"a": french("field"), "d": prussian("field")}, vedettes)
    nap("corps combat field a --cards 3/0 --cards 0/0 --retreat-to ford --retreat-to road")
    assert nap.get("corps.d") == prussian("town", infantry=1, spent=True)
    assert list(nap.get("vedettes")) == ["x"]


def test_a_vedette_does_nothing_to_an_axis(nap):
    axes = {"field": {"prussia": "hill"}}
    foggy(nap, {"a": french("field"), "d": prussian("field")}, SCOUT, retreat_axes=axes)
    nap("corps move v --to field --cards 3")
    assert (nap.get("retreat_axes"), nap.get("corps.d.fatigue")) == (axes, 0)
