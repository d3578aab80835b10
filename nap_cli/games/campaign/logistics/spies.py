"""How a spy network reaches the rolls that it helps.

Such a roll has a fact `spy`. It is true if the nation has spent a network ahead with
`logistics.spy`, and the players may also give it as a flag, which spends one there and then.
"""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from nap_cli.engine.choices import Choice
from nap_cli.engine.execute import perform
from nap_cli.engine.modifiers import Tally
from nap_cli.engine.procedure import Known, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.logistics.procedures import spy
from nap_cli.games.campaign.state.diplomacy import nation_of
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.logistics import LOGISTICS
from nap_cli.games.campaign.state.nations import with_nation
from nap_cli.games.common.state_updates import name_in
from nap_cli.records.annotations import IF_SET

SpyFact = Annotated[bool, IF_SET, "With logistics: it spends a spy network on this roll"]

SPY = Choice(
    "spy",
    "Whether a side spends a spy network on the initiative",
    repeats=True,
    among=Literal["spend", "keep"],
    says="{} spy network",
)


def is_spying(game: Campaign, nation: str) -> bool:
    """Whether the nation has spent a network that waits for its next roll."""
    return game.lists(LOGISTICS) and nation_of(game, nation).spying


def can_spy(game: Campaign, nation: str) -> bool:
    """Whether the nation may spend a network on its next roll."""
    holder = nation_of(game, nation)
    return game.lists(LOGISTICS) and holder.spy_networks > 0 and not holder.spying


def spymaster(game: Campaign, nations: Iterable[str]) -> str | None:
    """Of nations that roll together, the one whose network is spent already, or would be."""
    able = [one for one in nations if is_spying(game, one) or can_spy(game, one)]
    return max(able, key=lambda one: is_spying(game, one), default=None)


def spy_fact(scene: Scene[Campaign, Any], nation: str, path: str = "spy") -> Known:
    """The fact `spy`, if the game settles it. Refuses the flag at `path` with no network left."""
    game = scene.game
    if is_spying(game, nation):
        return {"spy": True}
    if scene.given.get(path) and not game.lists(LOGISTICS):
        scene.refuse("Spies need logistics, which this game does not list in its rules.")
    elif scene.given.get(path) and not can_spy(game, nation):
        scene.refuse(spy.no_network(name_in(game.nations, nation)))
    return {}


def add_bonus(tally: Tally, referee: Referee, has_spy: bool) -> None:
    """Add the network's bonus to a roll that has one."""
    if has_spy:
        tally.add(referee.rules[spy.SpyRules].bonus, "Spy network")


def without_network(game: Campaign, nation: str) -> Campaign:
    """The game after one of the nation's rolls has had the bonus."""
    holder = nation_of(game, nation)
    if holder.spying:
        return with_nation(game, nation, spying=False)
    return with_nation(game, nation, spy_networks=max(0, holder.spy_networks - 1))


def offer(referee: Referee, game: Campaign, nations: Iterable[str], *, is_major: bool) -> Campaign:
    """Ask a side before a battle whether it spends a network. Doctrine does, on a major battle."""
    nation = spymaster(game, nations)
    if nation is None or is_spying(game, nation):
        return game
    options = {
        "spend": f"Spend one, for {referee.rules[spy.SpyRules].bonus:+} on the initiative",
        "keep": "Keep it",
    }
    advice, name = "spend" if is_major else "keep", name_in(game.nations, nation)
    if referee.choose(SPY, options, advice, "{} has a spy network:", name, owner=nation) == "keep":
        return game
    return perform(referee, spy.PROCEDURE, game, spy.Names(nation))[1]
