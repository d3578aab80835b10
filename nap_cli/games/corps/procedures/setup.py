"""One side deploys, within its deployment areas and the terms that the rules set it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count
from typing import Annotated, Any, ClassVar

from attrs import evolve, field, frozen

from nap_cli.engine.procedure import GameProcedure, Known, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.graph import per_map
from nap_cli.games.common.sides import SideName
from nap_cli.games.corps.blocks import renumbered
from nap_cli.games.corps.board import Board, require_own
from nap_cli.games.corps.procedures import draw
from nap_cli.games.corps.state import Area, CorpsGame, Nation, Part, Piece, Points
from nap_cli.records.annotations import Between
from nap_cli.text.english import counted, listed, titled
from nap_cli.text.matching import find, slug


@frozen
class Facts:
    place: Annotated[Mapping[str, str], "Where pieces start: lannes=coburg,ney=hof"] = field(
        factory=dict
    )
    vedettes: Annotated[tuple[str, ...], Between(0, 20), "An area for each new vedette"] = ()
    hand: Annotated[bool, "nap deals its opening hand, if it has none"] = True


@frozen
class Outcome:
    places: Mapping[str, str | None]
    waiting_for: Nation | None


@frozen
class Term:
    """Who must start in an area, or anywhere in a zone."""

    at: str
    pieces: tuple[str, ...] = ()
    corps: Points = 0
    vedettes: Points = 0


@frozen
class Rules:
    RULE: ClassVar[str] = "corps.setup"
    vedettes: Mapping[Part, Points]
    terms: Mapping[Part, tuple[Term, ...]]
    one_corps_to_an_area: tuple[Part, ...]


def change(
    scene: "Scene[CorpsGame, Names]", facts: Facts, referee: Referee
) -> tuple[Outcome, CorpsGame]:
    nation, rules = scene.names.nation, scene.rules[Rules]
    board, side = Board(scene.game, referee), titled(nation)
    referee.title("{} deploys in secret" if board.fog else "{} deploys", side)
    game = board.game = deployed(scene.game, nation, facts)
    own = starting(game, nation)
    referee.refuse(*faults(game, nation, rules))
    with board.private(nation):
        for area, name in game.places().items():
            if here := [game.name(key) for key, at in own.items() if at == area]:
                referee.say("{}: {}", name, ", ".join(here))
    for area in game.places():
        board.meet(area)
    if facts.hand and not board.pile(nation).hand:
        with board.private(nation):
            hand = draw.Facts(deck=nation, game=board.game)
            board.game = referee.call(draw.PROCEDURE, hand).game

    waiting = tuple(n for n in game.sides if n != nation and must_deploy(game, n))
    board.set(deploying=waiting)
    if waiting:
        referee.say("The setup waits for {}.", titled(waiting[0]))
    else:
        referee.say("Both sides are deployed, and turn {} begins.", game.turn)
    return Outcome(own, waiting[0] if waiting else None), renumbered(scene.game, board.game)


def deployed(game: CorpsGame, nation: Nation, facts: Facts) -> CorpsGame:
    """The game with the pieces and new vedettes where the facts put them, legally or not."""
    names = game.names(nation)
    places = {
        word if word in names else find(word, names, f"{titled(nation)}'s pieces"): game.area_named(
            to
        )
        for word, to in facts.place.items()
    }
    sections: dict[str, Any] = {
        name: {
            key: evolve(piece, at=places[key]) if key in places else piece
            for key, piece in getattr(game, name).items()
        }
        for name in game.PIECES
    }
    keys = (f"{nation}-vedette-{number}" for number in count(1))
    free = (key for key in keys if key not in game.pieces)
    for word in facts.vedettes:
        sections["vedettes"][next(free)] = Piece(nation, at=game.area_named(word))
    return evolve(game, **sections)


def faults(game: CorpsGame, nation: Nation, rules: Rules) -> Iterator[str]:
    """All that is wrong with the way that a side stands deployed."""
    own = starting(game, nation)
    yield from _outside(game, nation, own)
    yield from _broken_terms(game, nation, own, rules)


def _outside(game: CorpsGame, nation: Nation, own: Mapping[str, str | None]) -> Iterator[str]:
    if unplaced := [game.name(key) for key, at in own.items() if at is None]:
        yield f"{listed(unplaced)} must be placed, with --place PIECE=AREA."
    allowed = deployment_areas(game, nation)
    for key, at in own.items():
        if at and allowed and at not in allowed:
            yield f"{game.name(key)}: {game.place(at)} is no deployment area of {titled(nation)}."


def _broken_terms(
    game: CorpsGame, nation: Nation, own: Mapping[str, str | None], rules: Rules
) -> Iterator[str]:
    vedettes, most = (
        [key for key in own if key in game.vedettes],
        rules.vedettes.get(game.part_of(nation), 0),
    )
    if vedettes and not game.fog_of_war:
        yield "Vedettes are used only with fog_of_war: true."
    if len(vedettes) > most:
        yield f"{titled(nation)} has {counted(most, 'vedette')}, not {len(vedettes)}."
    named: list[str] = []
    for term in rules.terms.get(game.part_of(nation), ()):
        areas = _areas_of(game, term.at)
        there = [key for key, at in own.items() if at in areas]
        is_area = slug(term.at) in map(slug, areas)
        where = f"at {titled(term.at)}" if is_area else f"in the zone {titled(term.at)}"
        pieces = [key for key in own if slug(key) in map(slug, term.pieces)]
        named += pieces
        if not areas:
            continue
        if away := [game.name(key) for key in pieces if key not in there]:
            yield f"{listed(away)} must start {where}."
        if sum(key in game.corps for key in there) < term.corps:
            yield f"At least {term.corps} corps must start {where}."
        if game.fog_of_war and sum(key in vedettes for key in there) < term.vedettes:
            yield f"At least {counted(term.vedettes, 'vedette')} must start {where}."
    if game.part_of(nation) in rules.one_corps_to_an_area:
        crowd = Counter(at for key, at in own.items() if key in game.corps)
        for key, at in own.items():
            if at and key in game.corps and key not in named and crowd[at] > 1:
                yield f"{game.name(key)} must be the only corps at {game.place(at)}."


def starting(game: CorpsGame, nation: Nation) -> dict[str, str | None]:
    """Where each piece stands that the side deploys. Those that arrive later are left out."""
    pieces = game.pieces.items()
    return {key: one.at for key, one in pieces if one.nation == nation and not one.arrives}


def deployment_areas(game: CorpsGame, nation: Nation) -> list[str]:
    return [key for key, area in (game.areas or {}).items() if area.deployment == nation]


def example(game: CorpsGame, nation: Nation, rules: Rules) -> Facts:
    """A deployment to copy and change: what the terms ask, and the rest in the emptiest areas."""
    allowed = deployment_areas(game, nation) or list(game.areas or ["AREA"])
    at = starting(game, nation)
    place: dict[str, str] = {}
    vedettes: list[str] = []

    def put(keys: list[str], areas: list[str]) -> None:
        for key in keys:
            at[key] = place[key] = min(areas, key=list(at.values()).count)

    def lacking(section: Mapping[str, Piece], areas: list[str], needed: int) -> int:
        return max(needed - sum(at.get(key) in areas for key in section), 0)

    for term in rules.terms.get(game.part_of(nation), ()):
        if areas := [area for area in _areas_of(game, term.at) if area in allowed]:
            put([key for key in at if slug(key) in map(slug, term.pieces)], areas)
            unplaced = [key for key in at if key in game.corps and not at[key]]
            put(unplaced[: lacking(game.corps, areas, term.corps)], areas)
            vedettes += areas[:1] * lacking(game.vedettes, areas, term.vedettes)
    put([key for key in at if not at[key]], allowed)
    return Facts(place, tuple(vedettes) if game.fog_of_war else ())


@per_map
def _zones(areas: Mapping[str, Area] | None) -> dict[str, list[str]]:
    zones: dict[str, list[str]] = {}
    for key, area in (areas or {}).items():
        for name in {slug(key), slug(area.zone or key)}:
            zones.setdefault(name, []).append(key)
    return zones


def _areas_of(game: CorpsGame, place: str) -> list[str]:
    return _zones(game.areas).get(slug(place), [])


def must_deploy(game: CorpsGame, nation: Nation) -> bool:
    places = [at for key, at in starting(game, nation).items() if key in game.corps]
    return nation in game.deploying or (bool(places) and not any(places))


@frozen
class Names:
    nation: Annotated[SideName, "who deploys"]


def gather(scene: Scene[CorpsGame, Names]) -> Known:
    game, nation = scene.game, scene.names.nation
    require_own(game, nation)
    if not must_deploy(game, nation):
        scene.refuse(f"{titled(nation)} has already deployed.")
    terms = scene.rules[Rules].terms.get(game.part_of(nation), ())
    is_printed_map = not game.areas or any(_areas_of(game, term.at) for term in terms)
    for term in terms if is_printed_map else ():
        if not _areas_of(game, term.at):
            scene.warn(f"The map has no area or zone {term.at}, so who starts there is unchecked.")
    return {}


PROCEDURE = GameProcedure(
    Rules.RULE, rules=Rules, change=change, headline="waiting_for", gather=gather
)
