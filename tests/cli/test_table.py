"""`nap play` on a real terminal."""

import re

import pexpect

from tests.games.campaign.club import begin
from tests.session.test_at_the_table import belgium

PROMPT = r"[A-Z][a-z]+>"
CLEARED = "\x1b[3J"


def answer(child, line, until=PROMPT):
    """What nap prints in answer to a line, once its echo has gone by."""
    child.send(f"{line}\r")
    child.expect_exact("\x1b[?2004l")
    child.expect(until)
    return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", child.before)


def test_a_player_asks_orders_undoes_and_stops(ulm, terminal):
    ulm("new waterloo-1815 --force")
    child = terminal("nap play --seat allies=doctrine --seed 1")
    child.expect(PROMPT)
    assert "Takes back the last order" in answer(child, "help")
    assert "is not a legal order" in answer(child, "reille to the moon")
    assert "Reille moves from Beaumont to Maubeuge" in answer(child, "reille to maub\t")
    assert "Odds: " in answer(child, "guard to charleroi", until="Go ahead")
    answer(child, "n")
    assert "Undid" in answer(child, "undo")
    assert "Standing" in answer(child, "status")
    answer(child, "quit", until="all is saved")
    child.expect(pexpect.EOF)
    assert ulm.get("corps.reille.at") == "beaumont"


def test_under_fog_the_screen_is_cleared_before_the_other_side_sits_down(ulm, terminal):
    ulm("new saale-1806 --force")
    child = terminal("nap play")
    answer_when(child, "France: press Enter")
    child.expect("France>")
    answer(child, "ready-made", until="clear the screen for Prussia")
    child.send("\r")
    child.expect_exact(CLEARED)
    answer_when(child, "Prussia: press Enter")
    child.expect("Prussia>")
    assert "Lannes" not in child.before


def test_an_order_at_a_stale_prompt_is_not_given_for_the_other_side(ulm, terminal):
    ulm("new waterloo-1815 --force")
    child = terminal("nap play")
    child.expect("France>")
    ulm("play pass")
    assert "The game has changed" in answer(child, "pass", until="Allies>")
    assert (ulm.get("turn"), ulm.get("active")) == (1, "allies")


def test_several_orders_and_a_standing_one_are_typed_at_the_prompt(ulm, terminal):
    ulm("new waterloo-1815 --force")
    child = terminal("nap play --seed 1")
    child.expect("France>")
    told = answer(child, "reille to maubeuge; guard to the moon; pass")
    assert "Stopped at 'guard to the moon'" in told and ulm.get("corps.reille.at") == "maubeuge"
    assert "Standing orders: always fight." in answer(child, "always fight")
    assert "Standing orders: none." in answer(child, "never fight")


def test_a_sheet_makes_the_prompt_hand_over_between_allies(ulm, terminal):
    begin(ulm)
    ulm("play --as spain --orders -", "romana to moscow")
    child = terminal("nap play --seed 1")
    answer_when(child, "France: press Enter")
    child.expect("France>")
    told = answer(child, "end politics; end moves", until="clear the screen for Spain")
    assert "moscow" not in told.lower()
    child.send("\r")
    answer_when(child, "Spain: press Enter")
    child.expect("Line 1 of the sheet")


def answer_when(child, prompt):
    child.expect(prompt)
    child.send("\r")


def test_a_player_asks_for_odds_and_terms_and_places_losses_on_one_line(ulm, terminal):
    belgium(ulm)("set corps.reille.at field corps.erlon.at field")
    child = terminal("nap play --seed 1")
    child.expect(PROMPT)
    assert "Turn 1 of 2" in child.before
    assert "4 for Town and 2 for Field" in answer(child, "terms")
    assert "what-if" not in answer(child, "odds reille to north")
    assert "what-if, with Hill brought to Field" in answer(child, "odds hill erlon")
    assert "an order that attacks" in answer(child, "odds pass")
    assert "waterloo.order-of-play" in answer(child, "rules")
    answer(child, "all at field to north", until="Go ahead")
    assert "one line may answer them all" in answer(child, "y")
    answer(child, "99 erlon", until="Allies>")
    assert "the combat deck" in answer(child, "stand-ins")
