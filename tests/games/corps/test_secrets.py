"""Each of Prussia's secrets is changed, and France must read exactly the same."""

import json
import re
from typing import NamedTuple

import pytest

from nap_cli.documents.emit import dump
from nap_cli.errors import Refusal
from nap_cli.gamefile.load import load
from nap_cli.games import procedure
from nap_cli.rulings.context import Context
from nap_cli.rulings.request import Request
from nap_cli.rulings.under_fog import rule_on
from nap_cli.store.gamefile import GameFile
from tests.games.corps.boards import decks, french, game_data, piece, prussian, said, start
from tests.support import Nap

NO_EVENTS = [
    {"combat": combat, "move": 4, "recovery": 2, "count": 9}
    for combat in ("0/0", "0/1", "1/1", "2/0")
]


class Secrets(NamedTuple):
    marcher: str = "ruchel"  # of the two blocks at the port, the one that moves
    reserve: str = "kalckreuth"
    reserve_first: bool = False
    infantry: int = 5
    fatigue: int = 0
    hand: tuple[str, ...] = ("0/0", "0/1")
    seed: int = 1
    remark: str = "wait for the Russians"


def master(secrets):
    corps = {
        "lannes": french("hill"),
        "ney": french("north"),
        "hohenlohe": prussian("field", infantry=secrets.infantry, fatigue=secrets.fatigue),
        "ruchel": prussian("port", notes=secrets.remark),
        secrets.reserve: prussian("wood", fatigue=secrets.fatigue),
    }
    data = game_data(
        {secrets.reserve: corps[secrets.reserve]} | corps if secrets.reserve_first else corps,
        {"town": {"control": "france", "x-plan": secrets.remark}},
        fog_of_war=True,
        vedettes={"hussars": piece("prussia", "port")},
        cards={"prussia": {"hand": list(secrets.hand)}, "france": {"hand": ["1/1"]}},
        notes=secrets.remark,
        house_rules={"corps.cards.decks": dict.fromkeys(("france", "prussia"), NO_EVENTS)},
    )
    return f"# {secrets.remark}\n" * len(secrets.hand) + dump(data)


PROBES = (
    "status",
    "view",
    "get blocks",
    "get corps.kalckreut",
    "get cards.prussia.hand",
    "get notes",
    "corps move kalckreuth --to field",
    "corps move k --to field",
    "corps move ney --to hill,field,wood -n --cards 3",
    "odds corps move ney --to hill,field",
    "odds corps combat field --attacker france",
    "odds corps recovery",
    "corps combat field --attacker france -n --seed 1",
    "corps combat field --attacker france --defender-corps infantry=5 --seed 1",
    "corps combat field --attacker france --no-woods --woods --seed 1",
    "corps recovery --play k=0/1",
    "corps recovery -n",
)


def evening(nap, secrets):
    """All that France reads."""
    heard = []

    def hear(*lines, forms=("", "--json")):
        for line in lines:
            for form in forms:
                heard.append((line, *nap.run(f"{line} --as france {form}")))

    nap.write(master(secrets))
    note = f"--note '{secrets.remark}'"
    nap(f"corps draw prussia --as prussia --seed {secrets.seed}")
    nap(f"corps move {secrets.marcher} --to town,road,ford,mill --cards 4 --as prussia {note}")
    hear("undo", "redo", forms=["-n"])
    hear("undo", "redo", forms=["--json"])
    hear("corps move lannes --to field --cards 3", forms=[""])
    nap("set corps.lannes.spent false")
    nap(f"set corps.{secrets.reserve}.fatigue {secrets.fatigue + 1} {note}")
    nap(f"combat-cards --attacker-corps infantry={secrets.infantry} --defender-corps infantry=1")
    nap(f"roll d1 --seed {secrets.seed} {note}")
    hear(*PROBES, forms=["--json"])
    hear("corps combat field --attacker france --cards 0/0 --cards 0/0", forms=[""])
    hear("corps combat field --attacker france --declare", "status", "view", forms=[""])
    hear("corps combat field --cards 1/1 --cards 0/0,0/1 --why", forms=["--json"])
    nap("corps combat field --as prussia --retreat-to ford")
    nap("corps recovery --as prussia --play hohenlohe=" + secrets.hand[0])
    hear("corps recovery", forms=[""])
    nap.edit("hussars:", f"x-{secrets.seed}: 1\n  hussars:")
    hear("undo", forms=[""])
    nap("set turn 3")
    hear("log", "log 2 --why", "log 11 --why")
    hear("log --markdown", forms=[""])
    nap.edit("hussars:", f"{secrets.reserve}-escort: {{nation: {secrets.reserve}}}\n  hussars:")
    hear("status", "log", "undo", "view", "get turn", "corps recovery", forms=["--json"])
    return re.sub(r"\d{4}-\d\d-\d\d([T ][\d:]{8})?", "TIME", "\n".join(map(str, heard)))


@pytest.fixture(scope="module")
def usual():
    return []


def evening_in(folder, secrets, monkeypatch):
    folder.mkdir()
    monkeypatch.chdir(folder)
    return evening(Nap(folder), secrets)


@pytest.mark.parametrize(
    "change",
    [
        {"marcher": "hussars"},
        {"reserve": "blucher"},
        {"reserve_first": True},
        {"infantry": 8},
        {"fatigue": 2},
        {"hand": ("2/0",)},
        {"seed": 2},
        {"remark": "attack at dawn"},
    ],
    ids=lambda change: next(iter(change)),
)
def test_france_reads_the_same_whatever_the_secret(tmp_path, monkeypatch, usual, change):
    if not usual:
        usual.append(evening_in(tmp_path / "usual", Secrets(), monkeypatch))
        assert "France wins, and Prussia has fallen back to Ford" in usual[0]
        assert "All are ready for turn 2" in usual[0]
        assert not re.search("(?i)ruchel|hussars|russians", usual[0])
    changed = evening_in(tmp_path / "changed", Secrets(**change), monkeypatch)
    assert changed.splitlines() == usual[0].splitlines()


@pytest.fixture
def contact(nap):
    corps = {"lannes": french("field"), "hohenlohe": prussian("field"), "ruchel": prussian("port")}
    start(nap, corps, fog_of_war=True)
    return nap


def test_the_enemy_sees_where_a_block_is_and_whether_it_is_ready(contact):
    contact("corps move ruchel --to town --cards 3")
    assert contact.json("get blocks --as france") == {
        "prussia-1": piece("prussia", "field"),
        "prussia-2": piece("prussia", "town", spent=True),
    }


def test_a_block_keeps_its_number_as_it_moves(contact):
    contact("corps move hohenlohe --to ford,road --cards 3")
    contact("corps recovery")
    contact("corps move hohenlohe --to town --cards 3")
    assert contact.json("get blocks.prussia-1.at --as france") == "town"


@pytest.mark.parametrize("section", ["corps", "vedettes"])
def test_a_bad_order_cannot_scout(nap, section):
    parts = {"corps": {"a": french("hill")}, "vedettes": {}}
    parts[section]["d"] = piece("prussia", "field")
    start(nap, **parts, fog_of_war=True)
    assert "legal choices" in nap.fails("corps move a --next field --next port --as france")


@pytest.mark.parametrize("fault", ["ruchel: [", "ruchel: *ruchel", "ruchel: 1\nruchel: 2"])
def test_a_file_that_is_not_yaml_is_not_quoted(nap, fault):
    nap.write(f"format: 1\nrules: [corps]\n{fault}\n")
    assert nap.fails("status --as france").startswith("game.yaml has a fault")


def test_a_combat_shows_names_until_it_is_over_but_never_the_order_of_battle(contact):
    report = contact.json("corps combat field lannes --declare --as france")
    assert "Prussia reveals Hohenlohe." in said(report)
    assert contact.json("get corps.hohenlohe --as france") == piece("prussia", "field")
    report = contact.json("corps combat field --cards 0/0 --cards 0/0 --as france")
    assert "Lannes, strength 4" in said(report)
    assert not any("Hohenlohe" in label for label in said(report))
    assert list(contact.json("get corps --as france")) == ["lannes"]


def test_odds_that_need_a_secret_are_refused_but_a_guess_is_not(contact):
    for line in "odds corps combat field lannes", "simulate combat-cards field --attacker france":
        assert "hidden from France" in contact.fails(f"{line} --as france")
    assert contact.json("odds corps move lannes --to hill --as france")["exact"]
    guess = "corps combat field lannes --defender-corps infantry=4 --as france --seed 1"
    assert contact.json(f"{guess} --write")["saved"] is False
    assert contact.json("log") == []


def test_a_side_gives_no_orders_for_the_other(contact):
    for flags in "--attacker prussia", "lannes --defender-loss-on 1":
        assert "cannot give orders" in contact.fails(f"corps combat field {flags} --as france")
    line = {"do": "corps.combat", "names": ["field", "lannes"], "as": "france", "seed": 1}
    reply = json.loads(contact.run("batch -g game.yaml", json.dumps(line)).out)
    assert "hidden from France" in reply["error"]["message"]


def test_the_other_sides_choices_wait_for_it_unless_left_to_doctrine(contact):
    fight = "corps combat field lannes --cards 1/0 --cards 0/0 --as france --retreat-to wood"
    assert contact.json(fight)["outcome"]["waiting_for"] == "prussia"
    contact("undo")
    assert contact.json(f"{fight} --auto")["outcome"]["route"] == ["hill"]


@pytest.mark.parametrize("hand", [[], ["charge"]])
def test_a_combat_waits_for_an_event_whatever_the_hand(nap, hand):
    corps = {"a": french("field"), "d": prussian("field")}
    rules = decks({"id": "charge", "own_cards": 1}, {"count": 9})
    start(nap, corps, fog_of_war=True, house_rules=rules, cards={"prussia": {"hand": hand}})
    assert nap.json("corps combat field a --as france")["outcome"]["waiting_for"] == "prussia"


def test_no_prompt_puts_the_other_sides_choice():
    corps = {key: french("field") for key in "ab"} | {key: prussian("field") for key in "de"}
    game = load(json.dumps(game_data(corps, fog_of_war=True)), "game.yaml")
    asked = []

    def ask(question):
        asked.append(list(question.options))
        return question.default

    cards = [["0/1", "0/0"], ["0/1", "0/0"]]
    request = Request(procedure("corps.combat"), ["field", "a", "b"], cards=cards, side="france")
    rule_on(request, Context(game, saves=True, ask=ask))
    assert asked == [["a", "b"]]
    with pytest.raises(Refusal, match="hidden from France"):
        rule_on(request, Context(game, saves=False, ask=ask))


def test_an_abandoned_ruling_tells_nothing(contact):
    with GameFile(contact.game).locked() as transaction:
        transaction.commit({"kind": "abandoned", "summary": "Left unfinished: Ruchel"})
    assert "Ruchel" not in contact("log --as france --json") + contact("log 1 --as france")


def test_a_view_is_a_game_of_its_own(contact):
    contact("view --as france -o france.yaml")
    contact("view --as france -o france.yaml")
    contact("check -g france.yaml")
    assert contact("status -g france.yaml") == contact("status --as france")
    assert contact("view -g france.yaml --as france") == contact("view --as france")
    assert "France's view" in contact.fails("status -g france.yaml --as prussia")


def test_a_view_overwrites_only_an_earlier_one(contact):
    contact("view --as prussia -o prussia.yaml")
    for name in "game.yaml", "prussia.yaml", ".":
        contact.fails(f"view --as france -o {name}")
    assert "Cannot write" in contact.fails("view --as france -o nowhere/view.yaml")
    assert "--as NATION" in contact.fails("view", 2)


def test_what_was_done_before_the_fog_came_down_stays_out_of_the_log(nap):
    start(nap, {"ruchel": prussian("port")})
    nap("corps move ruchel --to town --cards 3")
    nap("set fog_of_war true")
    assert "uchel" not in nap("log --as france --json")
