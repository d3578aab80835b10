import pytest

from nap_cli.errors import Refusal
from tests.games.campaign.boards import force, roster, stand_ins, start, state
from tests.support import ruling

RICH = {f"nations__{nation}__treasury": 200 for nation in ("france", "britain", "austria", "spain")}


def buy(nation, pieces, **facts):
    return ruling("economy.buy", {"nation": nation, "pieces": pieces, **facts}, seed=1)


@pytest.mark.parametrize(
    ("nation", "costs"),
    [
        (
            "russia",
            {
                "infantry": 6,
                "elite infantry": 8,
                "cossacks": 6,
                "cavalry": 9,
                "heavy cavalry": 11,
                "artillery": 10,
                "horse artillery": 13,
                "general": 12,
                "admiral": 25,
                "squadron": 15,
                "political action point": 10,
                "spy network": 10,
                "supply depot": 5,
                "supply train": 5,
                "fortification": 15,
            },
        ),
        ("austria", {"infantry": 5, "infantry=3": 15, "2 infantry, 2 generals": 34}),
        ("britain", {"admiral": 18}),
        ("ottomans", {"militia": 3, "elite infantry": 9, "artillery": 18}),
    ],
)
def test_prices(nation, costs):
    assert {order: buy(nation, order)["outcome"]["cost"] for order in costs} == costs


def test_only_invented_prices_are_marked():
    assert stand_ins(buy("france", "infantry, squadron")) == []
    assert stand_ins(buy("france", "spy network")) == ["economy.buy.costs.spy-network"]
    assert stand_ins(buy("france", "general")) == ["economy.buy.general_die"]


OTTOMAN_WARES = "militia, irregular cavalry, general, admiral, spy network, depot, political point"
BARRED = (
    "infantry",
    "cavalry",
    "heavy cavalry",
    "horse artillery",
    "supply train",
    "fortification",
)


@pytest.mark.parametrize(
    ("nation", "order", "facts", "change", "reason"),
    [
        ("france", "infantry", {"treasury": 6}, {"treasury": 5}, "no debt"),
        ("france", "infantry", {}, {"controlled": False}, "saves its points"),
        ("france", "militia", {"invaded": True}, {"invaded": False}, "no militia"),
        ("prussia", "militia", {"year": 1813}, {"year": 1812}, "no militia before 1813"),
        ("russia", "irregular cavalry", {}, {"nation": "austria"}, "Irregular cavalry is only"),
        ("austria", "elite infantry", {}, {"nation": "spain"}, "Spain buys no elite"),
        ("austria", "heavy cavalry", {}, {"nation": "spain"}, "Spain buys no heavy"),
        ("spain", "general", {"generals": 1}, {"generals": 2}, "at most 2 generals"),
        ("spain", "2 generals", {}, {"generals": 1}, "at most 2 generals"),
        *(("ottomans", OTTOMAN_WARES, {}, {"pieces": p}, f"buy no {p}") for p in BARRED),
        ("ottomans", "squadron, artillery", {}, {"artillery": 1}, "1 artillery in play"),
        ("ottomans", "artillery", {}, {"pieces": "2 artillery"}, "1 artillery in play"),
        ("ottomans", "elite infantry", {}, {"elite_infantry": 1}, "1 elite infantry in play"),
        *(
            ("france", piece, {}, change, f"at most 1 {piece}")
            for piece in ("elite infantry", "heavy cavalry", "spy network", "fortification")
            for change in ({"bought": piece}, {"pieces": f"2 {piece}"})
        ),
        ("france", "squadron", {}, {"bought": "admiral"}, "1 squadron or admiral"),
        ("france", "fortification", {}, {"december": True}, "December"),
        ("france", "fortification", {}, {"in_supply": False}, "in supply"),
        (
            "britain",
            "2 infantry, 3 supply trains, squadron",
            {},
            {"bought": "general"},
            "2 British land",
        ),
        ("france", "infantry", {"port": False}, {"home_region": False}, "no home region"),
        ("france", "admiral", {}, {"port": False}, "no free home port"),
        (
            "france",
            "political point",
            {"home_region": False},
            {"pieces": "depot"},
            "no home region",
        ),
    ],
)
def test_each_limit_on_both_sides(nation, order, facts, change, reason):
    allowed = {"nation": nation, "pieces": order, **facts}
    assert buy(**allowed)["outcome"]["cost"] > 0
    with pytest.raises(Refusal, match=reason):
        buy(**(allowed | change))


def test_a_refusal_lists_every_broken_rule_and_buys_nothing(ulm):
    reasons = ulm.fails(
        "economy buy spain infantry militia 'heavy cavalry' admiral squadron --at paris"
    )
    for reason in ("Paris is not a home", "no militia", "no heavy", "squadron or admiral", "debt"):
        assert reason in reasons
    assert "Did you mean infantry" in ulm.fails("economy buy france infantery", 2)


def test_an_order_is_paid_for_and_placed(nap):
    start(nap, **RICH)
    nap(
        "economy buy austria 2 infantry cavalry general 'supply train' "
        "depot fortification 'spy network' 'political point' --dice 7"
    )
    game = state(nap)
    austria, vienna, reserve = (
        game.nations["austria"],
        game.regions["vienna"],
        game.forces["reserve"],
    )
    assert (austria.treasury, austria.spy_networks, austria.political_points) == (124, 1, 1)
    assert roster(nap, "reserve") == {"infantry": 6, "medium-cavalry": 1}
    assert ([one.command for one in reserve.generals], reserve.supply_trains) == ([9, 7], 1)
    assert (vienna.depots, vienna.fortification) == (1, 1)


def test_ships_go_to_a_port_and_a_full_army_starts_another(nap):
    start(nap, **RICH, forces__depot=force("france", "paris", "19 infantry"))
    nap("economy buy france squadron '3 infantry'")
    assert state(nap).fleets["rochefort"].squadrons == 3
    assert (roster(nap, "depot"), roster(nap, "paris-recruits")) == (
        {"infantry": 20},
        {"infantry": 2},
    )


@pytest.mark.parametrize(
    ("changes", "order", "reason"),
    [
        ({}, "austria infantry --at swabia", "Swabia is not a home region"),
        (
            {"forces__ney": force("france", "tyrol", "guard")},
            "austria infantry --at tyrol",
            "Tyrol holds enemy units",
        ),
        ({"regions__tyrol__revolt": True}, "austria infantry --at tyrol", "Tyrol is in revolt"),
        ({}, "austria squadron", "no free home port"),
        ({}, "france squadron --at paris", "Paris has no port"),
        (
            {"regions__lorraine__owner": "prussia"},
            "france fortification --at baden",
            "out of supply",
        ),
        ({"date": "1805-12"}, "france fortification", "December"),
        ({"date": "1805-10"}, "france infantry", "it is October 1805"),
        ({}, "france 'supply train'", "joins a force"),
        ({"forces__old": force("spain", "madrid", generals="AB")}, "spain general", "at most 2"),
    ],
)
def test_the_game_refuses(nap, changes, order, reason):
    assert reason in start(nap, **RICH, **changes).fails(f"economy buy {order}")


def test_limits_span_the_orders_of_a_round_and_no_more(nap):
    start(nap, **RICH, forces__danube=None)("economy buy britain infantry")
    nap("economy buy britain artillery")
    assert "would make 3" in nap.fails("economy buy britain infantry")
    for command in ("economy round", *["campaign turn"] * 3, "economy buy britain infantry"):
        nap(command)


def test_an_occupation_allows_militia_ever_after(nap):
    start(nap, **RICH, forces__danube=None, nations__france__activations=2)
    assert "no militia" in nap.fails("economy buy austria militia")
    nap("campaign move grande-armee tyrol")
    nap("campaign move grande-armee munich --force")
    nap("economy buy austria militia")
    assert roster(nap, "reserve")["militia"] == 1


def test_the_ottomans_count_their_pieces_in_play(nap):
    start(nap, "europe-1805", nations__ottomans__treasury=99)("economy control ottomans")
    assert "1 elite infantry in play" in nap.fails("economy buy ottomans elite-infantry")
    nap("economy buy ottomans artillery")
    assert "1 artillery in play" in nap.fails("economy buy ottomans artillery")


def test_a_nation_that_is_taken_over_spends_its_savings_at_once(nap):
    start(nap, date="1805-10", forces__danube=None)
    assert "saves its points" in nap.fails("economy buy prussia infantry")
    nap("economy control prussia")
    assert "already has a player" in nap.fails("economy control prussia")
    assert nap.json("economy buy prussia infantry")["outcome"]["treasury"] == 6
    nap("campaign turn")
    assert "spent in a round" in nap.fails("economy buy prussia infantry")
    nap("economy control prussia --release")
    assert not state(nap).nations["prussia"].controlled


def test_a_forced_order_leaves_no_debt(ulm):
    ulm("economy buy spain artillery --force")
    assert state(ulm).nations["spain"].treasury == 0


def test_a_game_of_generals_only_buys_too(nap):
    start(nap, "generals-only", date="1809-06", nations__france__treasury=30)
    nap("economy buy france '2 infantry'")
    assert state(nap).nations["france"].treasury == 18
    assert state(nap).forces["napoleon"].units is None
