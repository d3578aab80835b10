import pytest

#  a - b ~ c - d - ghent      (~ is a river)
#      |   |
#      e - f - g
MAP = """
locations:
  a: {adjacent: [b]}
  b: {adjacent: [e], across_river: [c]}
  c: {adjacent: [d, f]}
  d: {adjacent: [ghent]}
  ghent: {}
  e: {adjacent: [f]}
  f: {adjacent: [g]}
  g: {}
"""
VALUES = "cards: 2, reduced_cards: 1, track: 8, tactical: 2"


@pytest.fixture
def board(nap):
    """Sets up a game. A piece is {id: "army, at: place, more: keys"}."""

    def set_up(corps, commanders=None, top="active: france", locations=MAP, values=VALUES):
        lines = ["format: 1", "rules: [waterloo]", top, locations, "commanders:"]
        lines += [f"  {key}: {{army: {rest}}}" for key, rest in (commanders or {}).items()]
        lines += ["corps:", *(f"  {k}: {{army: {rest}, {values}}}" for k, rest in corps.items())]
        nap.write("\n".join(lines) + "\n")
        return nap

    return set_up
