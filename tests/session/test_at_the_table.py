"""What a player asks in mid-game, and is told: odds, terms, refusals, news and stand-ins."""

import json
import re
from fractions import Fraction
from random import Random

import pytest

from nap_cli import api
from nap_cli.agents.simple import random_order
from nap_cli.engine.decision import order_text
from nap_cli.engine.dice_source import UntrackedDice
from nap_cli.engine.play.runner import Runner
from nap_cli.engine.play.typed_orders import read_order
from nap_cli.engine.typed_answers import TypedAnswers
from nap_cli.errors import Refusal, UsageError
from nap_cli.gamefile.change_words import state_in_words, unworded
from nap_cli.gamefile.led import base_and_position
from nap_cli.gamefile.load import load
from tests.games.campaign import club
from tests.games.corps.boards import decks, french, prussian, start
from tests.support import EXAMPLES

GAMES = {path.stem: path for path in sorted(EXAMPLES.glob("*.yaml"))}
LED = [
    name for name, path in GAMES.items() if re.search("^victory:", path.read_text("utf-8"), re.M)
]


def said(text):
    return " ".join(text.split())


def belgium(nap, **parts):
    """south - field - north - town, with two French corps in the south and two Allied north."""
    values = {"cards": 3, "reduced_cards": 2, "track": 12, "tactical": 3}
    corps = {key: {"army": "french", "at": "south", **values} for key in ("reille", "erlon")}
    corps |= {key: {"army": "anglo-allied", "at": "north", **values} for key in ("hill", "orange")}
    places = {"south": ["field"], "field": ["north"], "north": ["town"], "town": []}
    victory = {"last_turn": 2, "per_loss": 1, "objectives": {"town": 4, "field": 2}}
    victory["sudden"] = [{"side": "france", "holds": ["town", "south", "field"]}]
    game = {"format": 1, "rules": ["waterloo"], "corps": corps, "victory": victory}
    game["locations"] = {key: {"adjacent": near} for key, near in places.items()}
    nap.write(json.dumps(game | parts, indent=1))
    return nap


def moving(nap, *edits):
    """The small campaign, with France to move."""
    club.begin(nap, *edits, seats="")
    nap("play --seed 1 end politics")
    return nap


def chances(report):
    return {row["outcome"]: Fraction(row["p"]) for row in report["odds"]}


def test_a_what_if_has_the_odds_of_the_combat_that_the_march_would_bring(nap):
    before = belgium(nap).game.read_bytes()
    supposed = nap.json("odds waterloo combat reille hill --by winner")
    assert "This is a what-if, with Reille brought to North." in supposed["warnings"]
    assert chances(nap.json("odds waterloo combat reille north --by winner")) == chances(supposed)
    assert nap.game.read_bytes() == before
    nap("set corps.reille.at north corps.reille.from field")
    assert chances(nap.json("odds waterloo combat north --by winner")) == chances(supposed)


def test_a_battle_is_simulated_where_the_defender_stands_and_generals_name_their_forces(nap):
    nap.write(club.GAME)
    command = "simulate land battle {} --runs 20 --seed 1 --by winner"
    supposed = nap.json(command.format("ney kutuzov"))
    assert "This is a what-if, with Reserve brought to Poland." in supposed["warnings"]
    nap("set forces.reserve.at poland forces.reserve.from buda forces.reserve.attacking true")
    assert nap.json(command.format("poland"))["odds"] == supposed["odds"]
    assert "no enemy in Berlin" in nap.fails(command.format("davout berlin"))
    assert "pieces and places in view" in nap.fails(command.format("davout nobody"), 2)


def test_a_what_if_under_fog_rests_only_on_what_the_side_knows(nap):
    reports = []
    for infantry in 1, 8:
        corps = {"lannes": french("north"), "ruchel": prussian("port", infantry=infantry)}
        cards = decks({"combat": "1/0", "count": 10}, {"count": 10})
        start(nap, corps, fog_of_war=True, house_rules=cards)
        asked = "corps combat lannes port --as france --by winner"
        reports.append([nap(f"odds {asked}"), nap(f"simulate {asked} --runs 50 --seed 1")])
        assert "ruchel" not in nap.fails("odds corps combat lannes ruc --as france", 2)
    assert reports[0] == reports[1]
    assert all("guessed" in report for report in reports[0])


def test_the_list_gives_the_chance_of_each_attack(nap):
    belgium(nap)("set corps.reille.at field")
    orders = {one["order"]: one for one in nap.json("orders")["orders"]}
    exact = chances(nap.json("odds waterloo combat reille north --by winner"))["attacker"]
    assert orders["reille to north"]["chance"] == pytest.approx(float(exact), abs=0.08)
    assert [text for text in orders if "chance" in orders[text]] == ["reille to north"]
    assert re.search(r"reille to north \(.*\) \[attack wins \d+%\]", said(nap("orders")))


def test_the_first_line_has_the_turn_the_lead_and_what_wins_at_once(nap):
    report = belgium(nap).json("orders")
    assert (report["turn"], report["last_turn"], report["alerts"]) == (1, 2, [])
    assert said(nap("orders")).startswith(
        "Turn 1 of 2. Nobody leads, at 0 each. France wins at once with Town, South and Field."
    )
    assert nap.json("play pass")["alerts"] == []  # France lacks two places
    assert "last turn" in said(nap("play pass"))
    assert "Field is taken by the French side" in nap("play reille to field")
    assert "France leads, 2 to 0." in nap("orders")
    assert not any("needs only" in alert for alert in nap.json("orders")["alerts"])
    assert "France needs only Town to win as a turn ends." in nap.json("play pass")["alerts"]


def test_the_status_gives_the_terms_and_a_campaign_counts_its_months(nap):
    terms = said(belgium(nap)("status"))
    assert "scores what it holds: 4 for Town and 2 for Field." in terms
    assert "France wins at once if it holds Town, South and Field as a turn ends." in terms
    report = club.begin(nap, seats="").json("orders")
    assert (report["turn"], report["last_turn"]) == (1, 11)
    assert "ends with turn 11, June 1806." in nap("status")


WEAKER = "name: Davout, command: 9", "name: Davout, command: 5"


@pytest.mark.parametrize(
    ("edits", "kept", "gone"),
    [((), "third-corps", "reserve"), ((WEAKER,), "reserve", "third-corps")],
)
def test_a_merged_force_keeps_the_name_of_its_best_generals(nap, edits, kept, gone):
    told = moving(nap, *edits)("play ney to rhine join davout")
    assert kept in nap.get("forces") and gone not in nap.get("forces")
    assert "merges with" in told and "leaves the map" not in told
    assert nap.json("replay")["differences"] == []


def test_a_player_may_name_the_force_and_then_order_it_by_that_name(nap):
    moving(nap)(["play", "march ney to rhine join davout as Grande Armée"])
    assert nap.get("forces.third-corps.name") == "Grande Armée"
    assert "Grande Armée has already moved" in nap.fails("play grande armee to munich")
    assert nap("route ney vienna") == nap("route rhine vienna")
    assert "Only a march" in nap.fails("play end moves as X")
    assert nap.json("replay")["differences"] == []


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("ney to moscow", "Moscow does not adjoin Paris (campaign.move)"),
        ("kutuzov to buda", "does not move in France's turn (campaign.order-of-play)"),
        ("court prussia", "as a nation's turn begins, before it moves (campaign.order-of-play)"),
        ("buy 2 infantry", "France is moving its armies and fleets, until it orders end moves."),
        ("fight", "The battles are fought once the side has ended its moves"),
        ("end turn", "each is ended by its name (campaign.order-of-play)"),
        ("ney attacks rhine", "nobody who is in sight (campaign.order-of-play). Did you mean res"),
        ("ney by sea", "The rules allow only: to rhine"),
        ("soult to rhine", "No 'soult' is in play, or in sight (campaign.order-of-play)"),
        ("stand", "when it is attacked, and nap will ask then (campaign.order-of-play)"),
        ("make tea", "is not a legal order now"),
        (",", "is not a legal order now"),
    ],
)
def test_a_refusal_names_its_rule(nap, order, reason):
    assert reason in said(moving(nap).fails(["play", order]))


def test_an_order_out_of_its_phase_is_told_the_phase_and_its_own_time(nap):
    club.begin(nap, seats="")
    assert (
        "France is taking its political actions, until it orders end politics. Armies march and "
        "fleets sail in their nation's moves, after its politics (campaign.order-of-play)."
    ) in said(nap.fails("play ney to rhine"))


def test_to_attack_a_place_is_to_march_on_the_enemy_there(nap):
    moving(nap)("play davout attacks vienna")
    assert nap.get("forces.third-corps.at") == "vienna"


def test_a_campaigns_attack_has_a_rough_chance_that_battles_bear_out(nap):
    moving(nap)
    attack = "third-corps to vienna"
    orders = {one["order"]: one for one in nap.json("orders")["orders"]}
    fought = nap.json("simulate land battle davout vienna --runs 40 --seed 1 --by winner")
    won = sum(row["probability"] for row in fought["odds"] if row["outcome"] == "attacker")
    assert orders[attack]["rough_chance"] == pytest.approx(won, abs=0.2)
    assert "chance" not in orders[attack]
    assert "rough_chance" not in orders["reserve to rhine"]
    assert re.search(r"\[attack looks \w+\].* is a rough estimate", said(nap("orders")))


def opened(name):
    return base_and_position(load(GAMES[name].read_text("utf-8"), str(GAMES[name])), whole=True)


@pytest.mark.parametrize(
    "name", ["waterloo-1815", "italy-1796", "cardless-1809", "saale-1806", "danube-1809"]
)
def test_an_order_that_was_legal_a_moment_ago_is_understood(name):
    random = Random(1)
    runner = Runner(UntrackedDice(random.random))
    position, refused = opened(name)[1].settled(runner), 0
    for _ in range(60):
        options = random_order(None, None, position.decision, random)
        before, position = position, position.take(options, runner)
        if position.result:
            break
        try:
            read_order(position, order_text(options))
        except UsageError:
            continue
        except Refusal as refusal:
            reason = str(refusal).splitlines()[0]
            # Under fog, or once a piece has fallen, a name may mean nothing any more.
            if not (before.play.hides(before.state) or before.state.play.pending):
                assert re.search(r"\(\w+\.[\w-]+\)", reason), reason
            refused += 1
    assert refused


@pytest.mark.parametrize(
    "name", ["waterloo-1815", "italy-1796", "cardless-1809", "saale-1806", "danube-1809"]
)
def test_a_players_plain_verbs_are_understood_at_any_time(name):
    random = Random(1)
    runner = Runner(UntrackedDice(random.random))
    position, reasons = opened(name)[1].settled(runner), set()
    for _ in range(15):
        for verb in "fight", "attack", "retreat", "move", "done":
            try:
                read_order(position, verb)
            except (Refusal, UsageError) as refusal:
                reasons.add(str(refusal))
        position = position.take(random_order(None, None, position.decision, random), runner)
        if position.result:
            break
    assert reasons
    assert [one for one in reasons if re.search("not a legal|not among the orders", one)] == []


@pytest.mark.parametrize("name", LED)
def test_no_change_in_a_random_game_falls_back_on_a_diff(name):
    base, position = opened(name)
    play, lines, lacking = position.play, set(), set()

    def watch(applied, after):
        states = applied.before, after
        if not getattr(applied.outcome, "finished", True):
            return  # only the board has changed
        views = (play.seen_by(one, position.sides[0], tracked=True) for one in states)
        for old, new in [states, views] if all(map(play.hides, states)) else [states]:
            lacking.update(unworded(base, old, new))
            lines.update(state_in_words(base, old, new))

    random = Random(3)
    runner = Runner(UntrackedDice(random.random))
    runner.record = watch
    position = position.settled(runner)
    while not position.result:
        decision = position.decision
        # Random battles on a board would take most of the time, and end in the same changes.
        quick = decision.option(play.sheets.hand_over)
        position = position.take(
            [quick] if quick else random_order(None, None, decision, random), runner
        )
    assert lacking == set()
    assert lines
    odd = r"\d{4}, \d|, ,|\bNone\b|_|[{}]|\b1 (activations|\w+ points)\b|(France|Prussia) \d+\b"
    assert [line for line in lines if re.search(odd, line)] == []


def test_the_machines_turn_is_told_with_what_came_of_it_also_in_the_log(nap):
    places = {"north": {"adjacent": ["town"]}, "town": {}, "south": {"adjacent": ["field"]}}
    belgium(nap, locations=places | {"field": {}})
    told = nap("play --seat allies=random --seed 2 pass")
    for text in told, nap("log"):
        assert re.search(r"Allies \(random\):\n +\w.* moves? from North to Town", text)
        assert "Town is taken by the Allied side" in text


@pytest.mark.parametrize(
    ("typed", "answers"),
    [
        ("2 hill, 1 orange", ["hill", "hill", "orange"]),
        ("loss on hill 2 and orange", ["hill", "hill", "orange"]),
        ("2 loss on hill, 1 loss on old guard", ["hill", "hill", "old-guard"]),
        ("ora hill ora", ["orange", "hill", "orange"]),
        ("hill cavalry", ["hill", "cavalry"]),
        ("hill", None),
        ("nobody hill", None),
        ("0 hill", None),
    ],
)
def test_a_line_of_answers(typed, answers):
    texts = {key: f"loss on {key}" for key in ("hill", "orange", "old-guard")}
    read = TypedAnswers(typed, texts, "loss")
    assert ([answer for answer, _ in read.left] if read.are_several else None) == answers


def test_losses_are_placed_on_one_line(nap):
    corps = {key: french("field", infantry=6) for key in ("lannes", "ney")}
    corps["ruchel"] = prussian("field", infantry=6, cavalry=2)
    victory, cards = {"last_turn": 2}, decks({"combat": "2/0", "count": 30})
    start(nap, corps, victory=victory, house_rules=cards, fog_of_war=True)
    nap("play --seed 1")
    nap("play --seed 1 attack field")
    while "repeats" not in (asked := nap.json("orders")):
        nap("play --auto")
    assert asked["side"] == "france"
    game, entries = api.Game.open(nap.game), len(nap.json("log"))
    told = nap(["play", "4 infantry", "--seed", "1"])
    assert len(re.findall(r"loses: .*", told)) == 1
    assert len(nap.json("log")) == entries + 1
    assert nap.json("orders")["side"] == game.after("4 infantry", Random(1)).side == "prussia"
    assert nap.json("replay")["differences"] == []


def test_the_end_of_the_last_turn_begins_no_other(nap):
    belgium(nap)(["play", "pass; pass; pass"])
    told = nap("play pass")
    assert "The last turn is over" in told and "Turn 3" not in told


def test_a_stand_in_is_named_once_in_a_game_and_then_marked(nap):
    moving(nap)
    name = "the roll for a forced march"
    assert name in said(nap("play ney to rhine then munich --seed 1"))
    again = "play davout to paris then madrid --seed 1"
    assert name in said(nap(f"{again} --stand-ins"))
    nap("undo")
    assert name in str(nap.json(again)["rulings"][0]["stand_ins"])
    nap("undo")
    told = nap(again)
    assert "Stand-in" not in told
    assert told.splitlines()[0].endswith(" *")
    assert name in said(nap("play --stand-ins"))
    assert "*" not in nap("play wrede to rhine").splitlines()[0]


def test_a_hidden_block_has_a_number_that_is_no_strength(nap):
    corps = {"lannes": french("north"), "ruchel": prussian("port")}
    start(nap, corps, fog_of_war=True)
    assert re.search(r"Block #\d+ +port", nap("status --as france"))
    number = re.search(r"#(\d+)", nap("status --as france"))[1]
    assert nap(["status", f"block {number}", "--as", "france"]).startswith(f"Block #{number} ")
    nap("set corps.ruchel.at town")
    assert re.search(r"Block #\d+", nap("log 1 --as france"))


def test_a_battle_that_is_left_to_doctrine_is_told_from_its_end(nap):
    moving(
        nap,
        ("units: [5 infantry]", "units: [7 infantry]"),
        ("3}], units: [4 infantry]", "3}], units: [7 infantry]"),
    )
    nap("play --seat allies=doctrine --seed 1 davout to vienna")
    while "leave the battle to doctrine" not in club.asked(nap)[1]:
        nap("play --seed 1 " + ("end moves" if "end moves" in club.asked(nap)[1] else "--auto"))
    told = nap("play --seed 1 leave the battle to doctrine")
    assert "Casualties" in told and "Round 1" not in told
    assert "Round 1" in nap(f"log {nap.json('log')[-1]['n']}")
    assert re.search(r"The battle of Vienna: .* wins after", said(nap("log")))
