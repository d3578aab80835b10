"""Several orders on a line, order sheets and standing orders."""

import json
import subprocess

import pytest

from nap_cli.engine.play.sheets.text import written_orders
from tests.games.campaign.club import asked, begin, give, until
from tests.support import NAP

SEPTEMBER = ("1805-08", "1805-09")
IDLE = "end moves"


def hand_in(nap, seat, text, flags=""):
    return json.loads(nap(f"play --as {seat} --orders - --seed 1 --json {flags}", text))


def refused(nap, seat, text):
    (nap.folder / "sheet.txt").write_text(text, encoding="utf-8")
    return " ".join(nap.fails(f"play --as {seat} --orders sheet.txt").split())


def all_idle(nap, *seats):
    for seat in seats:
        hand_in(nap, seat, f"{IDLE}\nalways send by biscay")


def at(nap, force):
    return nap.get(f"forces.{force}.at")


def test_several_orders_are_given_in_turn_and_stop_at_the_first_illegal_one(nap):
    begin(nap)
    line = "end politics; ney to rhine; third-corps to moscow; end moves"
    ran = nap.run(["play", line, "--seed", "1", "--json"])
    assert ran.status == 1 and "third-corps to moscow" in ran.err and "Moscow" in ran.err
    assert json.loads(ran.out)["error"]["not_given"] == ["third-corps to moscow", "end moves"]
    assert (at(nap, "reserve"), asked(nap)[0]) == ("rhine", "france")
    nap.fails("play 'third-corps to moscow; end moves'")
    assert "Spain must decide" in nap.run("play 'end moves; end moves' --as france").err


def test_a_sheet_is_given_in_its_phases_and_the_game_runs_on_to_a_seat_with_none(nap):
    begin(nap, SEPTEMBER)
    report = hand_in(nap, "russia", "buy 2 infantry in moscow\nkutuzov to buda then vienna")
    assert (report["seat"], report["handed_in"]["covers"]) == ("france", "September 1805")
    assert "Sheets are in for September 1805: Russia." in nap("status")
    all_idle(nap, "spain", "france", "austria")
    assert asked(nap)[0] == "prussia" and at(nap, "podolia") in ("buda", "vienna")
    all_idle(nap, "prussia")
    assert (nap.get("date"), asked(nap)[0]) == ("1805-10", "france")
    forces = nap.get("forces").values()
    assert [force["nation"] for force in forces if force["at"] == "moscow"] == ["russia"]
    assert not nap.json("replay")["differences"]


def test_a_sheet_covers_the_next_turn_once_the_seat_has_moved_and_no_more(nap):
    begin(nap, seats="france=human,spain=human,allies=human")
    until(nap, "spain")
    sheet = "ney to rhine\nalways end politics\nalways end moves\nelse doctrine"
    assert hand_in(nap, "france", sheet)["handed_in"]["covers"] == "September 1805"
    for _ in range(2):
        all_idle(nap, "spain", "allies")
    assert (nap.get("date"), asked(nap)[0], at(nap, "reserve")) == ("1805-10", "france", "rhine")


def test_a_new_sheet_replaces_the_old_and_an_empty_one_withdraws_it(nap):
    begin(nap)
    hand_in(nap, "russia", "kutuzov to buda\nalways stand")
    hand_in(nap, "russia", "kutuzov to moscow")
    sheet = nap.json("orders --as russia")["sheet"]
    assert ([one["order"] for one in sheet["lines"]], sheet["always"]) == (
        ["podolia to moscow"],
        [],
    )
    assert "has no sheet now" in nap("play --as russia --orders -", "# nothing\n")
    assert "sheets" not in nap.game.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("kutuzov to viena", "Did you mean vienna?"),
        ("kutusov to buda", "Did you mean kutuzov?"),
        ("always avoid batle", "Did you mean battle?"),
        ("alwys stand", "Did you mean always?"),
        ("buy 2 infantry in moscow", "Russia has no production round to come in August 1805"),
        ("buy 2 infantry in moscow, 1 artillery in moscow", "each purchase a line of its own"),
        ("mack to buda", "danube is Austria's"),
        ("court kutuzov", "'kutuzov' is no major nation"),
        ("kutuzov", "Say where it goes"),
        ("alw4ys stand", "Did you mean always?"),
        ("else search", "Only doctrine"),
        ("3", "in words"),
    ],
)
def test_a_line_that_could_be_no_order_is_refused_with_its_number(nap, line, told):
    message = refused(begin(nap), "russia", f"# August\n\nkutuzov to buda\n{line}\n")
    assert message.startswith("Line 4, ") and told in message


@pytest.mark.parametrize(
    ("line", "order", "doubt"),
    [
        ("March Kutuzov to Buda", "podolia to buda", ""),
        ("Kutuzov moves to Vienna", "podolia to vienna", ""),
        ("kutuzov to paris", "podolia to paris", "Paris"),
        ("Buy a fort in Moscow", "buy fortification in moscow", ""),
        ("buy two cossacks in moscow", "buy 2 irregular cavalry in moscow", ""),
        ("buy 1 infantry in paris", "buy infantry in paris", "Paris"),
        (
            "buy 4 infantry in moscow; buy 4 infantry in moscow",
            "buy 4 infantry in moscow",
            "passed over",
        ),
    ],
)
def test_a_line_in_a_players_own_words_is_kept_with_any_doubt(nap, line, order, doubt):
    report = hand_in(begin(nap, SEPTEMBER), "russia", line)
    assert report["handed_in"]["lines"][0]["order"] == order
    assert [doubt in warning for warning in report["warnings"]] == [True] * bool(doubt)


def test_a_sheet_needs_a_human_seat_that_is_named(nap):
    begin(nap, seats="russia=human,austria=doctrine")
    assert "played by the machine" in refused(nap, "austria", IDLE)
    assert "has no seat" in refused(nap, "prussia", IDLE)
    assert "--as french or russia" in nap.fails("play --orders sheet.txt", 2)


def test_a_line_that_fails_makes_the_game_wait_and_an_order_takes_its_place(nap):
    begin(nap)
    report = hand_in(nap, "france", "\nney to moscow\nwrede to rhine")
    assert report["seat"] == "france" and report["warnings"][0].startswith(
        "As things stand, line 2 would fail."
    )
    told = " ".join(nap("orders").split())
    assert "Line 2 of the sheet, 'reserve to moscow', cannot be given." in told
    assert at(nap, "bavarians") == "munich"
    nap("play 'ney to madrid' --as france --seed 1")
    assert (at(nap, "reserve"), at(nap, "bavarians"), asked(nap)[0]) == ("madrid", "rhine", "spain")


def test_with_else_doctrine_a_failed_line_is_dropped_and_only_its_seat_is_told(nap):
    begin(nap)
    hand_in(nap, "spain", "romana to moscow\nelse doctrine")
    report = hand_in(nap, "france", IDLE)
    assert report["seat"] == "russia" and "moscow" not in json.dumps(report)
    [line] = nap.json("orders --as spain")["sheet"]["lines"]
    assert line["fate"] == "dropped" and line["instead"]
    assert "'castile to moscow', was dropped" in " ".join(nap("orders --as spain").split())


@pytest.mark.parametrize(
    ("sheet", "waits"),
    [
        (IDLE, True),
        ("stand", True),
        ("always stand\nelse doctrine", False),
        ("else doctrine", False),
    ],
)
def test_a_battle_waits_unless_the_sheet_answers_all_its_questions(nap, sheet, waits):
    begin(nap)
    hand_in(nap, "austria", sheet)
    all_idle(nap, "spain")
    hand_in(nap, "france", "davout to vienna\nelse doctrine")
    assert asked(nap)[0] == ("austria" if waits else "russia")
    assert not nap.json("replay")["differences"]


def test_an_answer_after_its_move_does_not_cost_a_seat_its_next_move(nap):
    begin(nap)
    all_idle(nap, "france", "spain", "russia")
    hand_in(nap, "austria", "mack to rhine\nelse doctrine")
    assert asked(nap) == ("france", ["stand", "avoid battle"])
    assert hand_in(nap, "france", "stand\nelse doctrine")["handed_in"]["covers"] == "August 1805"
    all_idle(nap, "prussia")
    assert (nap.get("date"), asked(nap)[0]) == ("1805-09", "france")


@pytest.mark.parametrize(
    ("order", "seat", "answer"),
    [
        ("court prussia", "prussia", "decline"),
        ("armistice with austria", "austria", "always refuse"),
    ],
)
def test_an_offer_or_an_armistice_waits_whatever_else_doctrine_says(nap, order, seat, answer):
    begin(nap)
    hand_in(nap, seat, "else doctrine")
    assert hand_in(nap, "france", order)["seat"] == seat
    assert hand_in(nap, seat, answer)["seat"] == "spain"


def test_a_congress_waits_whatever_else_doctrine_says(nap):
    begin(nap, ("austria: {", "austria: {defeated: true, "))
    for seat in "prussia", "austria", "russia", "spain", "france":
        hand_in(nap, seat, "else doctrine")
    assert asked(nap)[0] == "france" and "pass" in asked(nap)[1]
    hand_in(nap, "france", "annex buda\nalways pass")
    assert (nap.get("regions.buda.owner"), nap.get("date")) == ("france", "1805-09")


def test_a_standing_order_is_typed_and_dropped(nap):
    begin(nap, seats="french=human,allies=human")
    assert "always end politics" in nap("play 'always end politics' --seed 1")
    assert nap.get("play.phase") == "moves"
    assert "no standing order" in nap.fails("play 'never stand'")
    assert "Standing orders: none" in nap("play 'never end pol'")
    assert not nap.json("replay")["differences"]


def test_a_side_names_the_nation_that_a_line_is_for(nap):
    begin(nap, seats="")
    hand_in(nap, "allies", "mack to buda\nrussia: court prussia\nkutuzov to moscow")
    all_idle(nap, "french")
    assert (at(nap, "danube"), at(nap, "podolia")) == ("buda", "moscow")
    assert "Russia courts Prussia" in nap("log --markdown")


READERS = ("status", "orders", "log", "log --json", "log 2", "log 3 --json", "log --markdown")
MORE = ("get play", "view", "undo --dry-run --json", "log --html -", "play --dry-run --json")


@pytest.mark.parametrize("viewer", ["", "--as austria", "--as allies", "--as france"])
def test_a_sheet_is_a_secret_even_from_allies(nap, viewer):
    begin(nap)
    request = {"do": "play", "as": "russia", "sheet": "kutuzov to silesia", "note": "to silesia"}
    nap("batch -g game.yaml --write", json.dumps(request))
    nap("play --as russia 'always retreat to silesia'")
    nap("set play.sheets.russia.always '[retreat to silesia, stand]'")
    for command in *READERS, *MORE, "log 4 --json":
        assert "to silesia" not in "".join(nap.run(f"{command} {viewer}")[1:]), command
    nap(f"export out {viewer}")
    assert not any(b"to silesia" in one.read_bytes() for one in (nap.folder / "out").iterdir())
    for own in "--as russia", "--as umpire":
        assert "podolia to silesia" in nap(f"get play {own}")
    nap("play --as russia --orders -", "")
    assert "to silesia" not in nap(f"log --json {viewer}")


def test_a_dry_run_checks_a_sheet_and_gives_no_order_of_any(nap):
    begin(nap)
    hand_in(nap, "spain", "romana to paris")
    before = nap.game.read_bytes()
    report = hand_in(nap, "france", IDLE, "--dry-run")
    assert (report["rulings"], report["handed_in"]["covers"]) == ([], "August 1805")
    assert "castile to paris" not in nap("play 'end politics; end moves' --dry-run --seed 1")
    assert nap.game.read_bytes() == before


def test_undo_takes_back_a_sheet_with_its_orders_but_not_for_another_seat(nap):
    begin(nap)
    hand_in(nap, "spain", "romana to paris")
    before = nap.game.read_bytes()
    hand_in(nap, "france", "ney to rhine")
    assert "sheet of France" in nap.fails("undo --as spain")
    assert "an order from a sheet" in " ".join(nap("undo --as france").split())
    assert nap.game.read_bytes() == before


def test_a_seat_that_passes_to_the_machine_loses_its_sheet(nap):
    begin(nap)
    hand_in(nap, "russia", IDLE)
    nap("play --seat russia=doctrine")
    assert "Sheets are in" not in nap("status")


def test_players_who_hand_in_at_the_same_moment_lose_nothing(nap):
    begin(nap)
    sheets = {"spain": "romana to paris", "russia": "kutuzov to buda", "france": "ney to rhine"}
    commands = []
    for seat, text in sheets.items():
        (nap.folder / seat).write_text(text, encoding="utf-8")
        commands.append([*NAP, "play", "--as", seat, "--orders", seat])
    running = [subprocess.Popen(one, stdout=subprocess.DEVNULL) for one in commands]
    assert [one.wait(120) for one in running] == [0, 0, 0]
    assert [at(nap, key) for key in ("castile", "podolia", "reserve")] == ["paris", "buda", "rhine"]
    assert not nap.json("replay")["differences"]


@pytest.mark.parametrize(
    "text",
    [
        "> Blücher to Hesse.\r\n>\r\n> > Always avoid battle!\r\n\r\n-- \r\nYours, Fritz",
        "1. “Blücher to Hesse”\n\n2) ‘ALWAYS: avoid battle’\n\nSent from my iPhone",
        "On 3 May 2026, Ann wrote:\n• blücher\u00a0to\thesse # if he can\n– always avoid battle ",
        "```\n- [x] **Blu\u0308cher to hesse**; always avoid battle\u200b\n```",
    ],
)
def test_a_sheet_out_of_an_email_reads_as_the_clean_one(text):
    read = [(one.keyword, one.order) for one in written_orders(text)]
    assert read == [("", "blücher to hesse"), ("always", "avoid battle")]


@pytest.mark.parametrize("name", ["waterloo-1815", "italy-1796", "saale-1806", "cardless-1809"])
def test_in_every_led_game_a_sheet_plays_one_turn(nap, name):
    nap(f"new {name}")
    nap(f"set victory.last_turn {nap.get('victory.last_turn') + 1}")
    nap("play --seed 1")
    sides = [one["side"] for one in nap.json("status --as umpire")["standing"]]
    for side in reversed(sides):
        hand_in(nap, side, "else doctrine")
    sheet = nap.json("orders --as umpire")["sheet"]
    assert sheet["turn"] == 1 and "sheets" not in nap.json("status")
    assert not nap.json("replay")["differences"]


def test_the_steps_of_one_order_may_have_a_line_each(nap):
    nap("new saale-1806")
    nap("play --seed 1")
    before, steps = nap.game.read_bytes(), []
    while not steps or steps[-1] != "deploy":
        orders = asked(nap)[1]
        steps.append("deploy" if "deploy" in orders else orders[0])
        give(nap, steps[-1])
    corps = nap.json("get corps --as france")
    nap.game.write_bytes(before)
    assert hand_in(nap, "france", "\n".join(steps[:-1]))["seat"] == "prussia"
    assert nap.json("get corps --as france") == corps
