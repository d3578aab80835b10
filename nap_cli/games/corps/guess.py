"""A whole game that fits one side's view, for search to play on."""

from random import Random

from attrs import evolve

from nap_cli.games.common.state_updates import with_entry
from nap_cli.games.corps.decks import Cards
from nap_cli.games.corps.procedures import draw, setup
from nap_cli.games.corps.state import (
    Commander,
    Corps,
    CorpsGame,
    Nation,
    Piece,
    Pile,
    enemy_of,
)
from nap_cli.rulebook.rulebook import Rulebook

_DECOYS = 0.8  # the share of its vedettes that a side is taken to have left


def guessed(view: CorpsGame, rules: Rulebook, random: Random) -> CorpsGame:
    """The order of battle is secret too, so each enemy corps is taken to be like one's own."""
    side = view.view_of
    if side is None:
        return view
    enemy = enemy_of(side)
    own = [corps for corps in view.corps.values() if corps.nation == side]
    models = own or [Corps(side, infantry=4)]
    blocks = (
        dict(view.blocks) if not view.deploying else _deployed(view, enemy, len(models), random)
    )
    chiefs, vedettes = _not_corps(view, blocks, len(own), rules, random)
    corps = dict(view.corps)
    face_up = {key: one for key, one in view.corps.items() if one.nation == enemy}
    for key, block in {**blocks, **face_up}.items():
        if key not in chiefs and key not in vedettes:
            like = random.choice(models)
            figures = like.infantry, like.cavalry, like.fatigue
            corps[key] = Corps(enemy, block.name, block.at, block.spent, *figures)
    deck = rules[Cards].deck(enemy, Pile()).left
    hand = random.sample(deck, min(len(deck), rules[draw.Rules].opening_hand))
    play = view.play
    if play and side not in play.inflicted:
        inflicted = with_entry(play.inflicted, side, play.inflicted.get(enemy, 0))
        play = evolve(play, inflicted=inflicted)
    return evolve(
        view,
        view_of=None,
        deploying=tuple(one for one in view.deploying if one == side),
        commanders={**view.commanders, **chiefs},
        corps=corps,
        vedettes={**view.vedettes, **vedettes},
        blocks={},
        cards={**view.cards, enemy: Pile(tuple(sorted(hand)))},
        play=play,
    )


def _deployed(view: CorpsGame, enemy: Nation, count: int, random: Random) -> dict[str, Piece]:
    areas = setup.deployment_areas(view, enemy) or list(view.places())
    return {f"{enemy}-{n}": Piece(enemy, at=random.choice(areas)) for n in range(1, count + 2)}


def _not_corps(
    view: CorpsGame, blocks: dict[str, Piece], own_corps: int, rules: Rulebook, random: Random
) -> tuple[dict[str, Commander], dict[str, Piece]]:
    """The blocks that are taken for a commander, and for vedettes."""
    keys = random.sample(list(blocks), len(blocks))
    places = [block.at for block in blocks.values()]
    chiefs = {
        key: Commander(blocks[key].nation, at=blocks[key].at, spent=blocks[key].spent)
        for key in [key for key in keys if places.count(blocks[key].at) > 1][:1]
    }
    # No vedette stands with an enemy, and a commander stands with a corps.
    taken = {piece.at for piece in (*view.pieces.values(), *chiefs.values())}
    free = [key for key in keys if blocks[key].at not in taken]
    most = rules[setup.Rules].vedettes.get(blocks[keys[0]].nation, 0) if keys else 0
    spare = min(most, len(keys) - len(chiefs) - max(1, own_corps - 1))
    decoys = sum(random.random() < _DECOYS for _ in range(spare))
    return chiefs, {key: blocks[key] for key in free[:decoys]}
