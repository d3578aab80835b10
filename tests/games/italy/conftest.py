import pytest

#  paris - a - b - c - d - vienna      (paris and vienna are supply areas)
#              |   |
#              e - f - mantua - g
MAP = """
areas:
  paris: {supply: france, roads: [a]}
  a: {roads: [b]}
  b: {roads: [c, e]}
  c: {roads: [d, f]}
  d: {roads: [vienna]}
  vienna: {supply: austria}
  e: {roads: [f]}
  f: {roads: [mantua]}
  mantua: {roads: [g]}
  g: {}
"""


def _section(name, sides):
    lines = [
        f"  {key}: {{nation: {nation}, at: {rest}}}\n"
        for nation, pieces in sides.items()
        for key, rest in pieces.items()
    ]
    return f"{name}:\n{''.join(lines)}"


@pytest.fixture
def board(nap):
    """Sets up a game. A piece is {id: "area, more: keys"}, and those with a rank are leaders."""

    def set_up(france, austria=None, top="initiative: france\nactive: france", areas=MAP):
        sides = {"france": france, "austria": austria or {}}
        leaders = {n: {k: v for k, v in p.items() if "rank" in v} for n, p in sides.items()}
        units = {n: {k: v for k, v in p.items() if "rank" not in v} for n, p in sides.items()}
        sections = _section("leaders", leaders) + _section("units", units)
        nap.write(f"format: 1\nrules: [italy]\n{top}\n{areas}\n{sections}")
        return nap

    return set_up
