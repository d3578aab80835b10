"""When each kind of order can be given in a led campaign."""

from nap_cli.engine.play.sheet_terms import OrderTime

POLITICAL = OrderTime(
    "declare armistice court recruit annex foment suppress spy",
    "A political action is taken as a nation's turn begins, before it moves",
)
MARCH = OrderTime(
    "march marches move moves sail",
    "Armies march and fleets sail in their nation's moves, after its politics",
)
PURCHASE = OrderTime(
    "buy build subsidise subsidize",
    "A nation buys and subsidises in a production round, after both sides have moved",
)
AVOIDING = OrderTime(
    "stand avoid", "A force stands or avoids battle when it is attacked, and nap will ask then"
)
PEACE = OrderTime(
    "sue surrender peace", "A nation may sue for peace as a month ends, and nap will ask then"
)
ORDER_TIMES = (
    POLITICAL,
    MARCH,
    PURCHASE,
    AVOIDING,
    PEACE,
    OrderTime(
        "fight attack attacks battle",
        "To attack, march into the enemy's region: FORCE to REGION. The battles are fought once "
        "the side has ended its moves",
    ),
    OrderTime(
        "retreat withdraw pursue deploy advance square skirmish leave",
        "That is an order in a battle, for when nap asks for it",
    ),
    OrderTime(
        "accept decline refuse", "That is an answer to an offer, for when nap puts one to you"
    ),
    OrderTime(
        "end pass done next turn finish",
        "A nation's politics, moves and buying come in that order, and each is ended by its name",
    ),
)
_BY_PROCEDURE = {
    "campaign.move": MARCH,
    "naval.sail": MARCH,
    "naval.convoy": MARCH,
    "naval.battle": MARCH,
    "campaign.avoid-battle": AVOIDING,
    "diplomacy.peace": PEACE,
    "economy.buy": PURCHASE,
    "economy.subsidy": PURCHASE,
    "logistics.spy": POLITICAL,
    **{f"diplomacy.{verb}": POLITICAL for verb in POLITICAL.words.split()},
}


def when_given(procedure: str) -> str:
    time = _BY_PROCEDURE.get(procedure)
    return time.when if time else "That is not among its orders now"
