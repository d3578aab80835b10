"""What an umpire sends to a player between moves."""

import re

import pytest

from tests.games.campaign.club import begin
from tests.session.test_order_sheets import all_idle, hand_in


def form_of(dispatch):
    return re.search(r"(?s)```\n(.*)\n```", dispatch)[1]


def test_a_dispatch_tells_the_news_since_the_seats_last_sheet(nap):
    begin(nap)
    hand_in(nap, "france", "ney to madrid")
    all_idle(nap, "spain", "russia", "austria", "prussia")
    hand_in(nap, "russia", "kutuzov to buda")
    hand_in(nap, "austria", "else doctrine")
    all_idle(nap, "spain")
    hand_in(nap, "france", "davout to vienna\nelse doctrine")
    before = nap.game.read_bytes(), nap.journal.read_bytes()
    told = nap("dispatch russia")
    assert told.startswith("# Dispatch for Russia, September 1805")
    assert "Third Corps (French) moved from Rhine to Vienna." in told
    assert "Podolia (Allies) moved from Poland to Buda." in told
    assert "from Paris to Madrid" not in told
    assert (
        "Russia has 20 points in its treasury" in told
        and "Podolia is in Buda, under Kutuzov (7): 3 infantry." in told
    )
    assert "8 for Vienna" in told and "Prussia must decide" in told
    assert (nap.game.read_bytes(), nap.journal.read_bytes()) == before


def test_a_dispatch_has_the_seats_own_question_and_no_other_sheet(nap):
    begin(nap)
    hand_in(nap, "russia", "kutuzov to moscow\nalways retreat to silesia")
    hand_in(nap, "austria", "mack to buda\nalways retreat to buda")
    all_idle(nap, "spain")
    hand_in(nap, "france", "davout to vienna")
    told = nap("dispatch austria")
    assert "The game waits for you. August 1805: Danube is attacked in Vienna" in told
    written = [line for line in form_of(told).splitlines() if line and not line.startswith("#")]
    assert written == ["danube to buda", "always retreat to buda"] and "# stand" in told
    for text in told, nap("dispatch austria --json"), nap("dispatch austria --html -"):
        assert "to silesia" not in text and "podolia to moscow" not in text
    assert "is attacked" not in nap("dispatch russia")


def test_a_line_that_has_failed_is_told_and_not_written_in_again(nap):
    hand_in(begin(nap), "france", "ney to moscow\nwrede to rhine")
    told = nap("dispatch france")
    assert "Line 1 of the sheet, 'reserve to moscow', cannot be given." in told
    assert re.findall(r"(?m)^[^#\n].*", form_of(told)) == ["bavarians to rhine"]


@pytest.mark.parametrize("seat", ["france", "prussia", "allies"])
def test_the_orders_that_a_dispatch_suggests_are_taken_on_a_sheet(nap, seat):
    begin(nap, ("1805-08", "1805-09"), seats="france=human,prussia=human")
    orders = re.findall(r"(?m)^# (.*)", form_of(nap(f"dispatch {seat}")))
    assert any(" to " in one for one in orders) and any("buy " in one for one in orders)
    report = hand_in(nap, seat, "\n".join(orders), "--dry-run")
    assert report["handed_in"]["covers"] == "September 1805"
    marches = [one for one in orders if " to " in one]
    assert not hand_in(nap, seat, "\n".join(marches), "--dry-run")["warnings"]


def test_under_fog_a_dispatch_names_no_hidden_piece(nap):
    nap("new saale-1806")
    hand_in(nap, "prussia", "ready-made deployment\nelse doctrine")
    hand_in(nap, "france", "ready-made deployment\nelse doctrine")
    hidden = [
        key for key, one in nap.json("get corps --as umpire").items() if one["nation"] == "prussia"
    ]
    for flags in "", "--json", "--html -":
        told = nap(f"dispatch france {flags}").lower()
        assert "lannes" in told and hidden and not any(key in told for key in hidden)


@pytest.mark.parametrize("name", ["waterloo-1815", "italy-1796", "cardless-1809"])
def test_every_led_game_has_a_dispatch_to_the_end(nap, name):
    nap(f"new {name}")
    for side in [one["side"] for one in nap.json("status")["standing"]]:
        orders = re.findall(r"(?m)^# (.*)", form_of(nap(f"dispatch {side}")))
        assert hand_in(nap, side, "\n".join(orders), "--dry-run")["handed_in"]["lines"]
    nap("play --seat all=random --seed 1")
    assert "Your orders" not in nap("dispatch france")


def test_the_page_has_the_map_and_keeps_players_text_as_text(nap):
    begin(nap, ("title: Five crowns", "title: '# <script>x</script>'"))
    nap("dispatch russia --html russia.html")
    page = (nap.folder / "russia.html").read_text(encoding="utf-8")
    assert "<svg" in page and "<script>" not in page and "podolia to buda" in page
    assert "\n\\# \\<script>" in nap("dispatch russia")
    assert "no dispatch for france" in nap.fails("dispatch france --html russia.html")
    assert "is for a seat" in nap.fails("dispatch umpire", 2)


def test_a_fault_in_the_file_does_not_quote_a_sheet(nap):
    hand_in(begin(nap), "russia", "always retreat to silesia")
    nap.edit("always:", "else_doctrine:")
    for command in "dispatch france", "status", "orders --as france":
        assert "may touch a secret" in " ".join(nap.fails(command).split())
