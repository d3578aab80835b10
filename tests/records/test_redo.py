"""Recorded changes, made again, give the state that they were taken from."""

from collections.abc import Mapping

import pytest
from attrs import field, frozen

from nap_cli.records.diff import changes
from nap_cli.records.redo import with_changes


@frozen
class Unit:
    count: int = 1


@frozen
class Force:
    at: str | None = None
    units: tuple[Unit, ...] = ()


@frozen
class State:
    turn: int = 1
    forces: Mapping[str, Force] = field(factory=dict)
    reserve: Force | None = None


ARMY = Force("ulm", (Unit(1), Unit(2), Unit(3)))
START = State(forces={"army": ARMY, "st. cyr": Force("rome")})


@pytest.mark.parametrize(
    "end",
    [
        State(2, START.forces, Force("paris")),
        State(forces={"army": ARMY, "st. cyr": Force("milan")}),
        State(forces={"army": ARMY, "st. jean": Force()}),
        State(forces={"army": Force(None, (Unit(1), Unit(3)))}),
        State(forces={"army": Force("ulm", (Unit(1), Unit(9), Unit(2), Unit(3)))}),
        State(forces={"army": Force("ulm", (Unit(4), Unit(2), Unit(5)))}),
        State(forces={"army": Force("ulm", (Unit(7),))}),
    ],
)
def test_changes_lead_there_and_back(end):
    assert with_changes(START, State, list(changes(START, end))) == end
    assert with_changes(end, State, list(changes(end, START))) == START


def test_a_change_to_what_is_not_there_is_refused():
    with pytest.raises(LookupError):
        with_changes(START, State, [{"path": "reserve.at", "from": "a", "to": "b"}])
