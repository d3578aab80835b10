"""What doctrine does with an army that stands in its capital."""

import pytest

GAME = """format: 1
rules: [campaign]
date: 1809-05
victory: {last_turn: 1809-07, objectives: {prague: 8}}
nations:
  austria: {side: allies, controlled: true, at_war: [france]}
  france: {side: french, controlled: true}
regions:
  vienna: {owner: austria, capital: true, terrain: plains, adjacent: [linz, prague]}
  linz: {owner: austria, terrain: plains}
  prague: {owner: france, terrain: plains}
forces:
  charles:
    nation: austria
    at: vienna
    generals: [{name: Charles, command: 7}]
    units: [8 infantry, 8 militia]
  davout: {nation: france, at: linz, generals: [{name: Davout, command: 6}], units: [%d infantry]}
"""


def after_austrias_first_march(nap, enemy):
    nap.write(GAME % enemy)
    nap("play --seat allies=doctrine --seed 1")
    nap("play 'end moves' --seed 1")
    return [force for force in nap.get("forces").values() if force["nation"] == "austria"]


@pytest.mark.parametrize(("enemy", "marches"), [(3, True), (12, False)])
def test_it_leaves_its_poorest_units_and_marches_only_if_it_is_much_the_stronger(
    nap, enemy, marches
):
    forces = after_austrias_first_march(nap, enemy)
    home = [force for force in forces if force["at"] == "vienna"]
    assert len(home) == 1
    assert ({unit["type"] for unit in home[0]["units"]} == {"militia"}) == marches
    assert (len(forces) == 2) == marches


def test_a_campaign_in_which_nobody_would_have_a_turn_is_not_led(nap):
    nap.write((GAME % 3).replace(", controlled: true", ""))
    assert "controlled: true" in nap.fails("play")
