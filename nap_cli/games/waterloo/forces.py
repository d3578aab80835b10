"""The two sides of a combat, as the game knows them."""

from collections.abc import Mapping
from typing import Annotated, Literal

from attrs import frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.hidden import withhold
from nap_cli.engine.procedure import Known, Scene, Unknown
from nap_cli.errors import Refusal, UsageError
from nap_cli.games.common.place_names import place_named
from nap_cli.games.common.sides import SideName
from nap_cli.games.common.state_updates import name_in
from nap_cli.games.waterloo import cohesion, queries
from nap_cli.games.waterloo.cohesion import Tracked
from nap_cli.games.waterloo.state import (
    Commander,
    Corps,
    Points,
    Rating,
    Side,
    WaterlooGame,
    is_reduced,
    places,
    side_name,
)
from nap_cli.records.annotations import CONTEXT, EMPTY, FLAG, Between
from nap_cli.text.english import listed

Role = Literal["attacker", "defender"]
ROLES: tuple[Role, Role] = ("attacker", "defender")

RETREAT_TO = {
    role: Choice(
        f"{role}_to",
        f"Where the {role} retreats, if it must",
        among=queries.LocationName,
        says="retreat to {}",
    )
    for role in ROLES
}

_UNMAPPED = Unknown("The game does not map this location")


@frozen
class Fighter(Tracked):
    cards: Rating = 0
    reduced_cards: Rating | None = None
    mark: Points = 0
    tactical: Rating = 0

    def __attrs_post_init__(self) -> None:
        if self.reduced_cards is None and self.is_reduced and not self.id:
            raise ValueError("a corps at or below its mark needs reduced_cards.")

    @property
    def is_reduced(self) -> bool:
        return is_reduced(self.cohesion, self.mark)

    @property
    def may_be_reduced(self) -> bool:
        """It has a smaller number of cards, and nothing says when they apply."""
        has_fewer = self.reduced_cards not in (None, self.cards)
        return has_fewer and (self.cohesion is None or not self.mark)


@frozen
class Force:
    corps: Annotated[
        tuple[Fighter, ...],
        Between(0, 30),
        "A corps: cards=3,reduced_cards=2,cohesion=7,mark=4,tactical=3",
    ] = ()
    commander: Annotated[Rating | None, "The tactical rating of an army commander there"] = None
    cornered: Annotated[bool, "It has nowhere to retreat to"] = False
    name: Annotated[str, CONTEXT] = ""
    commander_name: Annotated[str, CONTEXT] = "Commander"
    has_commanders: Annotated[bool, CONTEXT] = False
    exits: Annotated[Mapping[str, str], CONTEXT] = EMPTY  # doctrine's first
    side: Annotated[Side | None, CONTEXT] = None
    seen_by: Annotated[Side | None, CONTEXT] = None


@frozen
class Names:
    location: Annotated[queries.LocationName, "where they fight"]
    attacker: Annotated[
        SideName | None, FLAG, "The side that attacks; else the one that moved in"
    ] = None


def sides_at(game: WaterlooGame, names: Names) -> dict[Role, Side]:
    if side := names.attacker or queries.known_attacker(game, names.location):
        return {"attacker": side, "defender": game.enemy_of(side)}
    raise UsageError("The game does not say which side is moving: give --attacker.")


def gather(scene: Scene[WaterlooGame, Names]) -> Known:
    game, place = scene.game, scene.names.location
    where = name_in(game.locations, place)
    if place not in game.contested():
        raise Refusal(f"There is no combat at {where}: it needs a corps of each side.")
    sides = sides_at(game, scene.names)
    queries.check_active(scene, sides["attacker"], "attack")
    if place in game.fought:
        scene.refuse(f"The combat at {where} has been fought.")
    present = {side: game.corps_at(place, side) for side in game.sides}
    origins = [corps.from_ for corps in present[sides["attacker"]].values()]
    known: Known = {"river": _behind_river(game, place, origins), "where": f" at {where}"}
    for role, side in sides.items():
        exits = _exits(scene, role, side, [origin for origin in origins if origin])
        commanders = game.commanders_at(place, side)
        ratings = _ratings(commanders, present[side]) if commanders else {}
        known[role] = _commander(game, ratings) | {
            "corps": _fighters(game, present[side], is_led=bool(ratings)),
            "cornered": not exits if place in game.ways() else _UNMAPPED,
            "name": side_name(side),
            "has_commanders": bool(commanders),
            "exits": {key: name_in(game.locations, key) for key in exits},
            "side": side,
            "seen_by": side if game.hidden_tracks else None,
        }
    for role, side in sides.items():
        if game.view_of not in (None, side):
            why = f"The cohesion of {side_name(side)} is hidden"
            withhold(scene, why, [f"{role}.corps"])
            known[role]["corps"] = Unknown(why, decides=True)
    return known


def _behind_river(game: WaterlooGame, place: str, origins: list[str | None]) -> bool | Unknown:
    if place not in game.ways():
        return _UNMAPPED
    far_bank = game.rivers().get(place, ())
    if far_bank and not any(origins) and not game.active:
        return Unknown("The game does not say where the attacker came from")
    return all(origin in far_bank for origin in origins)


def _fighters(
    game: WaterlooGame, present: Mapping[str, Corps], *, is_led: bool
) -> list[Fighter] | Unknown:
    fighters = []
    for key, corps in present.items():
        fighter = Fighter(
            *cohesion.tracked(game, key),
            cards=corps.cards or 0,
            reduced_cards=corps.reduced_cards,
            mark=corps.halfway,
            tactical=corps.tactical or 0,
        )
        # Asking only when it is reduced would tell the other side that it is.
        needs_fewer = bool(fighter.mark) if game.hidden_tracks else fighter.is_reduced
        lacks = {
            "cards": corps.cards is None,
            "reduced_cards": needs_fewer and corps.reduced_cards is None,
            "tactical rating": corps.tactical is None and not is_led,
        }
        if any(lacks.values()):
            missing = [what for what in lacks if lacks[what]]
            return Unknown(f"The game gives {fighter.name} no {listed(missing, 'or')}", True)
        fighters.append(fighter)
    return fighters


def _ratings(
    commanders: Mapping[str, Commander], corps: Mapping[str, Corps]
) -> dict[str, int | None]:
    """The ratings of the commanders whose own army is in the fight."""
    armies = {one.army for one in corps.values()}
    return {key: chief.tactical for key, chief in commanders.items() if chief.army in armies}


def _commander(game: WaterlooGame, ratings: Mapping[str, int | None]) -> Known:
    for key, rating in ratings.items():
        if rating is None:
            name = name_in(game.commanders, key)
            return {"commander": Unknown(f"The game gives {name} no tactical rating", True)}
    if not ratings:
        return {"commander": None}
    best = max(ratings, key=lambda key: ratings[key] or 0)
    return {"commander": ratings[best], "commander_name": name_in(game.commanders, best)}


def _exits(
    scene: Scene[WaterlooGame, Names], role: Role, side: Side, origins: list[str]
) -> list[str]:
    game, place, ways = scene.game, scene.names.location, scene.game.ways()
    friends, enemies = game.held_by(side), game.held_by(game.enemy_of(side))
    free = [near for near in ways.get(place, ()) if near not in enemies]
    if role == "attacker":
        legal = [origin for origin in dict.fromkeys(origins) if origin not in enemies] or free
    else:
        legal = [near for near in free if near not in origins]
    legal.sort(
        key=lambda near: (near not in friends, len(enemies.intersection(ways.get(near, ()))))
    )
    typed = scene.choices.get(RETREAT_TO[role].name)
    if not typed:
        return legal
    if place in ways and game.view_of not in (None, side):
        raise Refusal(f"It is for {side_name(side)} to say where it retreats.")
    to = place_named(typed[0], places(game), bool(game.locations))
    if to in legal:
        return legal
    if place in ways or legal or to in enemies or to in origins:
        others = listed((name_in(game.locations, near) for near in legal), "or")
        only = f", only to {others}" if legal else ""
        scene.refuse(f"The {role} cannot retreat to {name_in(game.locations, to)}{only}.")
    return [to]
