"""A whole game that fits one side's view, for search to play on."""

from collections import Counter
from random import Random

from attrs import evolve

from nap_cli.games.common.state_updates import with_entry
from nap_cli.games.corps.combat.hit_allocation import Limits
from nap_cli.games.corps.decks import deck_of
from nap_cli.games.corps.outlook import CorpsTemper
from nap_cli.games.corps.procedures import draw, setup
from nap_cli.games.corps.state import Commander, Corps, CorpsGame, Nation, Piece, Pile
from nap_cli.rulebook.rulebook import Rulebook

_DECOYS = 0.9  # the share of its vedettes that a side is taken to have left
_DOUBT = 0.5  # the power of the random number that blurs a stack's size
_SPREAD, _ALL_FOOT = 2, 3  # in strength: from the usual, and of the largest corps with no cavalry


def guessed(view: CorpsGame, rules: Rulebook, random: Random) -> CorpsGame:
    """The order of battle is secret too, so each enemy corps is taken for a usual one."""
    game = view
    for side in view.sides if view.view_of else ():
        if side != view.view_of:
            game = _with_guessed(game, side, bool(view.deploying), rules, random)
    return evolve(game, view_of=None) if view.view_of else view


def _with_guessed(
    view: CorpsGame, enemy: Nation, deploying: bool, rules: Rulebook, random: Random
) -> CorpsGame:
    side = view.enemy_of(enemy)
    own = [corps for corps in view.corps.values() if corps.nation == side and corps.is_counted]
    models = own or [Corps(side, infantry=4)]
    blocks = {key: block for key, block in view.blocks.items() if block.nation == enemy}
    if deploying:
        blocks = _deployed(view, enemy, len(models), random)
    chiefs, vedettes = _not_corps(view, blocks, len(own), rules, random)
    corps, temper, part = dict(view.corps), rules[CorpsTemper], view.part_of(enemy)
    most = rules[Limits].most_strength
    usual, bonus = temper.usual_strength.get(part, 1), temper.usual_bonus.get(part, 0)
    face_up = {key: one for key, one in view.corps.items() if one.nation == enemy}
    for key, block in {**blocks, **face_up}.items():
        if key not in chiefs and key not in vedettes:
            strength = max(1, min(most, usual + random.randint(-_SPREAD, _SPREAD)))
            horse, fatigue = int(strength > _ALL_FOOT), random.choice(models).fatigue
            figures = strength - horse, horse, fatigue, int(100 * random.random() < bonus)
            corps[key] = Corps(enemy, block.name, block.at, block.spent, *figures)
    deck = deck_of(enemy, Pile(), rules).left
    hand = random.sample(deck, min(len(deck), rules[draw.Rules].opening_hand))
    play = view.play
    if play and side not in play.inflicted:
        inflicted = with_entry(play.inflicted, side, play.inflicted.get(enemy, 0))
        play = evolve(play, inflicted=inflicted)
    return evolve(
        view,
        deploying=tuple(one for one in view.deploying if one != enemy),
        commanders={**view.commanders, **chiefs},
        corps=corps,
        vedettes={**view.vedettes, **vedettes},
        blocks={key: block for key, block in view.blocks.items() if key not in blocks},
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
    crowd = Counter(block.at for block in blocks.values())
    # A commander is most often in a large stack, and a vedette by itself.
    keys = sorted(blocks, key=lambda key: crowd[blocks[key].at] * random.random() ** _DOUBT)
    chiefs = {
        key: Commander(blocks[key].nation, at=blocks[key].at, spent=blocks[key].spent)
        for key in [key for key in keys if crowd[blocks[key].at] > 1][-1:]
    }
    # No vedette stands with an enemy, and a commander stands with a corps.
    taken = {piece.at for piece in (*view.pieces.values(), *chiefs.values())}
    free = [key for key in keys if blocks[key].at not in taken]
    most = rules[setup.Rules].vedettes.get(view.part_of(blocks[keys[0]].nation), 0) if keys else 0
    spare = min(most, len(keys) - len(chiefs) - max(1, own_corps - 1))
    decoys = sum(random.random() < _DECOYS for _ in range(spare))
    return chiefs, {key: blocks[key] for key in free[:decoys]}
