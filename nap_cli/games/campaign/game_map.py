"""The campaign's regions, seas, forces and fleets, for drawing."""

from collections.abc import Iterator, Mapping

from nap_cli.engine.game_map import Counter, GameMap, Place
from nap_cli.games.campaign.state.diplomacy import side_of
from nap_cli.games.campaign.state.game import Campaign, Region
from nap_cli.games.campaign.state.occupation import holder
from nap_cli.games.common.graph import steady_borders
from nap_cli.games.common.state_updates import name_in
from nap_cli.text.english import titled


class _Places(Mapping[str, Place]):
    """Worked out as they are asked for, since a story wants most maps only for the counters."""

    def __init__(self, game: Campaign) -> None:
        self.game, self.ids = game, {**(game.regions or {}), **(game.seas or {})}.keys()

    def __getitem__(self, key: str) -> Place:
        regions, seas = self.game.regions or {}, self.game.seas or {}
        if key in regions:
            return _region(self.game, key, regions[key])
        return Place(name_in(seas, key), is_sea=True, coordinates=seas[key].coordinates)

    def __contains__(self, key: object) -> bool:
        return key in self.ids

    def __iter__(self) -> Iterator[str]:
        return iter(self.ids)

    def __len__(self) -> int:
        return len(self.ids)


def game_map(game: Campaign) -> GameMap:
    regions, seas = game.regions or {}, game.seas or {}
    ways = {key: sea.adjacent for key, sea in seas.items()}
    ways |= {key: (*(one.adjacent or ()), *one.ports) for key, one in regions.items()}
    ports = {frozenset((key, sea)): "port" for key, one in regions.items() for sea in one.ports}
    counters = {}
    for key, force in game.forces.items():
        generals = ", ".join(general.name or "a general" for general in force.generals or ())
        name, side = name_in(game.forces, key), _side(game, force.nation)
        counters[key] = Counter(name, side, force.at, force.size or None, generals)
    for key, fleet in (game.fleets or {}).items():
        name, side = name_in(game.fleets, key), _side(game, fleet.nation)
        counters.setdefault(key, Counter(name, side, fleet.at, fleet.squadrons, "fleet"))
    counts = "units, or a fleet's squadrons" if game.fleets else "units"
    return GameMap(_Places(game), steady_borders(tuple(ways.items())), counters, counts, ports)


def _side(game: Campaign, nation: str) -> str:
    return titled(side_of(game, nation) or "neutral")


def _region(game: Campaign, key: str, region: Region) -> Place:
    held_by = holder(game, key)
    side = side_of(game, held_by)
    marks = {
        "capital": region.capital,
        f"fort {region.fortification}": region.fortification,
        "depot": region.depots,
        "in revolt": region.revolt,
        f"held by {name_in(game.nations, held_by or '')}": held_by != region.owner,
    }
    return Place(
        name_in(game.regions, key),
        region.owner and name_in(game.nations, region.owner),
        None if region.terrain == "plains" else region.terrain,
        [mark for mark, holds in marks.items() if holds],
        coordinates=region.coordinates,
        side=side and titled(side),
    )
