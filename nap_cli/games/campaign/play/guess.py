"""What a player meant by words that are no legal order, whatever the moment."""

from collections.abc import Sequence

from nap_cli.engine.order import Order, Value, order
from nap_cli.games.campaign.economy import legal_orders
from nap_cli.games.campaign.procedures.move import why_no_march
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import land_borders
from nap_cli.games.common.state_updates import name_in, names_in
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.matching import named_in, slug, words_of

_ON_NATIONS, _ON_REGIONS = ("declare", "armistice", "court"), ("recruit", "annex", "foment")


def nicknames(game: Campaign) -> dict[str, str]:
    """A force goes by its name, or by any of its generals': in full, or by the last word."""
    found: dict[str, set[str]] = {}
    for key, force in game.forces.items():
        generals = [one.name for one in force.generals or () if one.name]
        surnames = [word for name in generals for word in words_of(name)[-1:]]
        for name in filter(None, [force.name, *generals, *surnames]):
            found.setdefault(slug(name), set()).add(key)
    taken = {*game.forces, *(game.regions or ()), *game.nations}
    return {name: min(keys) for name, keys in found.items() if len(keys) == 1 and name not in taken}


def guess(game: Campaign, rules: Rulebook, nation: str, words: Sequence[str]) -> Order | None:
    verb = words[0]
    if verb in _ON_NATIONS:
        named = named_in(words, names_in(game.nations))
        return order(f"diplomacy.{verb}", nation, named[0]) if named else None
    if verb in (*_ON_REGIONS, "suppress"):
        named = named_in(words, names_in(game.regions or {}))
        names = named[:1] if verb == "suppress" else [nation, *named[:1]]
        return order(f"diplomacy.{verb}", *names) if named else None
    if verb in ("spy", "sue"):
        return order("logistics.spy" if verb == "spy" else "diplomacy.peace", nation)
    return legal_orders.guess(game, rules, nation, words) or _move(game, words)


def _move(game: Campaign, words: Sequence[str]) -> Order | None:
    cut = next((at for at, word in enumerate(words) if word in ("to", "attacks")), len(words))
    before, after = words[:cut], words[cut:]
    names = {key: name_in(game.forces, key) for key in game.forces}
    forces = named_in(before, names)
    fleets = named_in(before, {key: name_in(game.fleets, key) for key in game.fleets or {}})
    at_sea = bool(fleets) and ("sail" in words or not forces)
    if words[0] == "attack" and fleets:
        sea = str((game.fleets or {})[fleets[0]].at)
        return order("naval.battle", sea, attacker=fleets[0], players="both")
    if not (forces or fleets):
        return None
    if "escorted" in after and forces:
        after, escorts = after[: after.index("escorted")], after[after.index("escorted") :]
        goals, escort = (
            named_in(after, sea_map.places(game)),
            named_in(escorts, names_in(game.fleets or {})),
        )
        return (
            order("naval.convoy", forces[0], goals[-1], escort=escort[0])
            if goals and escort
            else None
        )
    joins = after.index("join") if "join" in after else len(after)
    places, hosts = named_in(after[:joins], sea_map.places(game)), named_in(after[joins:], names)
    if not (after or at_sea or "sea" in words):  # any march will show why it cannot move at all
        start = game.forces[forces[0]].at or ""
        near = land_borders(game).get(start, ())
        places = [at for at in near if not why_no_march(game, forces[0], start, at)]
        del places[1:]
    if not places:
        return None
    if at_sea:
        return order("naval.sail", fleets[0], places[0])
    if "sea" in before:
        return order("naval.convoy", forces[0], places[-1])
    others = tuple(forces[1:]) if "with" in before else ()
    flags: dict[str, Value] = {"with": others, "join": "".join(hosts[:1])}
    given = {flag: value for flag, value in flags.items() if value}
    return Order("campaign.move", (forces[0], *places[:2]), given)
