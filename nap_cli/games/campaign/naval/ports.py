"""What the campaign's ports do for and to its fleets: launch, refit and turn out."""

from shlex import quote

from nap_cli.engine.choices import Choice
from nap_cli.engine.referee.base import Referee
from nap_cli.games.campaign.naval.procedures import intercept
from nap_cli.games.campaign.rules.add_pieces import commission
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.diplomacy import are_friends, enemies_of
from nap_cli.games.campaign.state.fleets import Fleet, Prize
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.occupation import holder
from nap_cli.games.campaign.state.pieces import SeaId
from nap_cli.games.common.state_updates import name_in, with_fields
from nap_cli.records.evolve import evolve
from nap_cli.text.english import counted, listed

SORTIE = Choice(
    "sortie_to", "The sea that fleets in a conquered port put out into", repeats=True, among=SeaId
)


def end_turn(game: Campaign, referee: Referee) -> Campaign:
    """Fleets may move again, and prizes come a turn nearer to serving."""
    if game.fleets:
        rested = {key: evolve(f, sailed=0, halted=False) for key, f in game.fleets.items()}
        game = evolve(game, fleets=rested)
    ready = [prize for prize in game.prizes if prize.turns <= 1]
    refitting = tuple(evolve(p, turns=p.turns - 1) for p in game.prizes if p.turns > 1)
    for prize in ready:
        game = commission(game, prize.nation, prize.at, squadrons=prize.squadrons)
        where = f" in {sea_map.name_of(game, prize.at)}" if prize.at else ""
        nation = name_in(game.nations, prize.nation)
        referee.say("{} puts {} into service{}.", nation, counted(prize.squadrons, "prize"), where)
    return evolve(game, prizes=refitting)


def is_lost_to(game: Campaign, nation: str, place: str | None) -> bool:
    """Whether this is a port that the nation's enemy owns or occupies."""
    if not (
        place and sea_map.is_port(game, place) and (owner := (game.regions or {})[place].owner)
    ):
        return False
    enemies = enemies_of(game, nation)
    return owner in enemies or holder(game, place) in enemies


def fleets_to_evict(game: Campaign, port: str) -> list[str]:
    """The fleets that must leave this port."""
    there = sea_map.fleets_at(game, port)
    return [key for key, fleet in there.items() if is_lost_to(game, fleet.nation, port)]


def ports_to_clear(game: Campaign) -> list[str]:
    """Those with fleets or prizes of their holder's enemies still in them."""
    pieces: list[Fleet | Prize] = [*(game.fleets or {}).values(), *game.prizes]
    return list({str(p.at): None for p in pieces if is_lost_to(game, p.nation, p.at)})


def port_conquered(
    game: Campaign, region: str, referee: Referee, enemy_squadrons: int | None = None
) -> Campaign:
    """Forces the holder's enemies out. `enemy_squadrons` overrules the game's count outside."""
    waiting = fleets_to_evict(game, region)
    while waiting:
        nation = sea_map.fleet_of(game, waiting[0]).nation
        together = [
            key for key in waiting if are_friends(game, nation, sea_map.fleet_of(game, key).nation)
        ]
        waiting = [key for key in waiting if key not in together]
        game = _evict(game, together, region, referee, enemy_squadrons)
    prizes = [_moved_prize(game, p, referee) if p.at == region else p for p in game.prizes]
    return evolve(game, prizes=tuple(filter(None, prizes)))


def _evict(
    game: Campaign, keys: list[str], port: str, referee: Referee, enemies: int | None
) -> Campaign:
    lead = max(keys, key=lambda key: sea_map.fleet_of(game, key).squadrons != 0)
    fleet, names = (
        sea_map.fleet_of(game, lead),
        listed(name_in(game.fleets, key) for key in keys),
    )
    seas = sea_map.safest_first(game, fleet.nation, sea_map.sea_lanes(game).get(port, ()))
    if not seas:
        referee.warn(f"{names} must put to sea, but the game gives the region no `ports`.")
        return game
    options = {sea: sea_map.name_of(game, sea) for sea in seas}
    sea = referee.choose(
        SORTIE, options, seas[0], "{} must put out, into:", names, owner=fleet.nation
    )
    if enemies is None:
        enemies = sea_map.enemy_squadrons(game, fleet.nation, sea)
    if enemies is None:
        referee.warn(
            f"{names} must put to sea, but the game does not count the enemy in {options[sea]}:"
            f" nap naval sortie {quote(port)} --enemy-squadrons N"
        )
        return game

    for key in keys:
        game = evolve(game, fleets=with_fields(game.fleets, key, at=sea, from_=port))
    title = f"Forced out of {sea_map.name_of(game, port)} into {options[sea]}: {names}"
    if not enemies or fleet.squadrons == 0 or sea in game.sea_battles:
        referee.say("{}.", title)
        return game
    admirals = intercept.admirals_in(game, keys, sea)
    facts = intercept.Facts(enemies, sea_map.is_channel(sea), title, **admirals)
    if referee.call(intercept.PROCEDURE, facts, with_umpires=True).intercepted:
        return sea_map.brought_to_battle(game, lead, referee.warn)
    return game


def _moved_prize(game: Campaign, prize: Prize, referee: Referee) -> Prize | None:
    if not is_lost_to(game, prize.nation, prize.at):
        return prize
    prizes = f"{counted(prize.squadrons, 'prize')} of {name_in(game.nations, prize.nation)}"
    ports = sea_map.nearest_ports(game, prize.nation, str(prize.at))
    if not ports:
        referee.say("Scuttled, with no friendly port to go to: {}.", prizes)
        return None
    referee.say("Moved to {} to refit: {}.", sea_map.name_of(game, ports[0]), prizes)
    return evolve(prize, at=ports[0])
