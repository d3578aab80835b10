"""A small campaign for five players, and ways to play it.

paris - rhine - vienna - buda - poland - moscow, with neutral Prussia's berlin and silesia beside
the rhine, and Bavaria's munich between the rhine and vienna.
"""

GAME = """
format: 1
title: Five crowns
rules: [campaign, economy, land, diplomacy]
date: 1805-08
victory: {last_turn: 1806-06, objectives: {vienna: 8, munich: 4, berlin: 6}, per_loss: 1}
nations:
  france:  {side: french, controlled: true, treasury: 20, political_points: 4, at_war: [austria, russia]}
  prussia: {treasury: 12, leanings: {french: 11, allies: 7}}
  russia:  {side: allies, controlled: true, treasury: 20, political_points: 2, at_war: [bavaria]}
  austria: {side: allies, controlled: true, treasury: 20, political_points: 1, at_war: [bavaria]}
  spain:   {side: french, controlled: true}
  bavaria: {side: french, minor: true}
regions:
  paris:   {owner: france, capital: true, adjacent: [rhine, madrid]}
  madrid:  {owner: spain, capital: true}
  rhine:   {owner: france, adjacent: [vienna, munich, berlin, silesia]}
  munich:  {owner: bavaria, adjacent: [vienna]}
  vienna:  {owner: austria, capital: true, adjacent: [buda]}
  buda:    {owner: austria, adjacent: [poland]}
  poland:  {owner: russia, adjacent: [moscow]}
  moscow:  {owner: russia, capital: true}
  berlin:  {owner: prussia, capital: true, adjacent: [silesia, hesse]}
  silesia: {owner: prussia}
  hesse:   {}
forces:
  third-corps: {nation: france, at: rhine, generals: [{name: Davout, command: 9}], units: [5 infantry]}
  reserve:     {nation: france, at: paris, generals: [{name: Ney, command: 6}], units: [2 infantry]}
  bavarians:   {nation: bavaria, at: munich, generals: [{name: Wrede, command: 4}], units: [infantry]}
  castile:     {nation: spain, at: madrid, generals: [{name: Romana, command: 3}], units: [infantry]}
  royal-army:  {nation: prussia, at: berlin, generals: [{name: Blücher, command: 6}], units: [4 infantry]}
  podolia:     {nation: russia, at: poland, generals: [{name: Kutuzov, command: 7}], units: [3 infantry]}
  danube:      {nation: austria, at: vienna, generals: [{name: Mack, command: 3}], units: [4 infantry]}
"""  # noqa: E501
FIVE = "france=human,spain=human,prussia=human,russia=human,austria=human"


def begin(nap, *edits, seats=FIVE):
    """The game with each pair of texts replaced, at its first decision."""
    text = GAME
    for old, new in edits:
        assert old in text
        text = text.replace(old, new, 1)
    nap.write(text)
    nap(["play", "--seed", "1", *(["--seat", seats] if seats else [])])
    return nap


def asked(nap):
    """Who must decide, and the legal orders."""
    report = nap.json("orders --as umpire")
    return report["seat"], [one["order"] for one in report["orders"]]


def give(nap, *texts):
    for text in texts:
        nap(["play", text, "--seed", "1", "--as", "umpire"])


def until(nap, seat, order=None):
    """Ends each phase until that seat must decide, and can give that order."""
    while (now := asked(nap))[0] != seat or (order and order not in now[1]):
        give(nap, now[1][-1])
