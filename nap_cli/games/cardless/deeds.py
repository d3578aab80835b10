"""The deeds of an action, each read from a few words such as `march danube tyrol`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import evolve

from nap_cli.engine.referee.base import Referee
from nap_cli.errors import Refusal, UsageError
from nap_cli.games.cardless.movement import enemy_holding, why_no_step
from nap_cli.games.cardless.state import Army, CardlessGame, Declaration, Fleet, Unit
from nap_cli.games.cardless.units import KINDS, counts_of, described, without
from nap_cli.games.common.arrivals import require_arrived
from nap_cli.games.common.state_updates import name_in, with_entry, with_fields, with_pieces
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import find


class Deed(NamedTuple):
    """One deed under way: who does it, and the words after its verb."""

    game: CardlessGame
    power: str
    words: Sequence[str]
    referee: Referee

    def named(self, at: int, section: Mapping[str, Any], what: str) -> str:
        if (key := self.words[at]) not in section:
            key = find(key, {one: name_in(section, one) for one in section}, f"this game's {what}")
        if isinstance(section[key], Army | Fleet):
            require_arrived(section, key)
        return key

    def province(self, at: int) -> str:
        return self.named(at, self.game.provinces, "provinces")

    def place(self, key: str) -> str:
        return name_in(self.game.provinces, key)

    def faults(self, piece: Army | Fleet, name: str, must_be_ready: bool = True) -> list[str]:
        faults = []
        if piece.power != self.power:
            faults.append(f"{name} does not belong to {name_in(self.game.powers, self.power)}.")
        if must_be_ready and piece.spent:
            faults.append(f"{name} is spent; only a ready army or fleet may march or refit.")
        return faults


def _march(deed: Deed) -> CardlessGame:
    game = deed.game
    pieces = game.pieces
    key, to = deed.named(0, pieces, "armies and fleets"), deed.province(1)
    piece, name = pieces[key], name_in(pieces, key)
    bar = why_no_step(game, piece.at_, to, by_sea=key in game.navy)
    deed.referee.refuse(
        *deed.faults(piece, name), *([f"{name} cannot march: {bar}."] if bar else [])
    )
    deed.referee.say("{} moves to {} and is spent.", name, deed.place(to))
    return with_pieces(game, [key], at=to, spent=True)


def bars_to_forced_march(game: CardlessGame, army: Army, through: str, to: str) -> list[str]:
    bars = (
        why_no_step(game, army.at_, through, by_sea=False),
        why_no_step(game, through, to, by_sea=False),
        "it would end where it began" if to == army.at_ else None,
        enemy_holding(game, through, army.power),
        enemy_holding(game, to, army.power),
    )
    return [bar for bar in dict.fromkeys(bars) if bar]


def _way_between(deed: Deed, army: Army, to: str) -> str:
    """A province that adjoins both ends: a clear one, if there is any."""
    game = deed.game
    ways = [place for place in game.borders[army.at_] if to in game.borders[place]]
    if not ways:
        ends = f"{deed.place(army.at_)} and {deed.place(to)}"
        raise Refusal(f"The map has no province between {ends}. Name the one to go through.")
    return min(ways, key=lambda way: len(bars_to_forced_march(game, army, way, to)))


def _force_march(deed: Deed) -> CardlessGame:
    game, key = deed.game, deed.named(0, deed.game.armies, "armies")
    army, name = game.armies[key], name_in(game.armies, key)
    to = deed.province(-1)
    through = deed.province(1) if len(deed.words) > 2 else _way_between(deed, army, to)
    bars = bars_to_forced_march(game, army, through, to)
    deed.referee.refuse(
        *deed.faults(army, name), *(f"{name} cannot force march: {bar}." for bar in bars)
    )
    deed.referee.say(
        "{} force marches through {} to {} and is spent.", name, deed.place(through), deed.place(to)
    )
    return with_pieces(game, [key], at=to, spent=True)


def _declare(deed: Deed) -> CardlessGame:
    game, place = deed.game, deed.province(0)
    where, own, there = deed.place(place), name_in(game.powers, deed.power), game.powers_in(place)
    others = [power for power in there if power != deed.power]
    if len(deed.words) > 1:
        others = [power for power in others if power == deed.named(1, game.powers, "powers")]
    if deed.power not in there:
        raise Refusal(f"{own} has no units in {where} to give battle with.")
    if not others:
        raise Refusal(f"{own} has no such enemy to fight in {where}.")
    enemies = [power for power in others if game.are_enemies(deed.power, power)] or others[:1]
    if len(enemies) > 1:
        raise UsageError(f"Say whom to fight: declare {place} {listed(enemies, 'or')}.")
    enemy = name_in(game.powers, enemies[0])
    faults = [] if game.are_enemies(deed.power, enemies[0]) else [f"{enemy} is an ally of {own}."]
    if place in game.declared:
        faults.append(f"A battle is already declared in {where}.")
    deed.referee.refuse(*faults)
    deed.referee.say("{} declares battle on {} in {}.", own, enemy, where)
    battle = Declaration(deed.power, enemies[0])
    return evolve(game, declared=with_entry(game.declared, place, battle))


def _moved_units(words: Sequence[str]) -> tuple[list[Unit], list[Unit]]:
    """Those that join the army, and those that leave it."""
    moved: dict[str, list[Unit]] = {"+": [], "-": []}
    for word in words:
        if word[:1] not in moved:
            raise UsageError(f"Write +UNIT to join the army or -UNIT to leave it: {quoted(word)}.")
        kind = find(word[1:], {kind: kind for kind in KINDS}, "the kinds of unit")
        moved[word[0]].append(KINDS[KINDS.index(kind)])
    return moved["+"], moved["-"]


def _refit(deed: Deed) -> CardlessGame:
    game, key = deed.game, deed.named(0, deed.game.armies, "armies")
    army, name = game.armies[key], name_in(game.armies, key)
    joining, leaving = _moved_units(deed.words[1:])
    units, barracks = army.units, game.powers[army.power].barracks
    faults = deed.faults(army, name)
    for held, wanted, holder in ((units, leaving, name), (barracks, joining, "The barracks")):
        if held is None:
            deed.referee.warn(f"{holder}: the game lists no units, so they are not checked.")
        elif lacking := without(wanted, held):
            faults.append(f"{holder} would need {described(counts_of(lacking))} more.")
    deed.referee.refuse(*faults)
    moves = [f"takes {described(counts_of(joining))} from the barracks"] if joining else []
    moves += [f"sends back {described(counts_of(leaving))}"] if leaving else []
    deed.referee.say("{} {}.", name, listed([*moves, "is spent"]))
    units = None if units is None else (*without(units, leaving), *joining)
    barracks = None if barracks is None else (*without(barracks, joining), *leaving)
    return evolve(
        game,
        armies=with_fields(game.armies, key, units=units, spent=True),
        powers=with_fields(game.powers, army.power, barracks=barracks),
    )


def _transfer(deed: Deed) -> CardlessGame:
    armies = deed.game.armies
    keys = deed.named(0, armies, "armies"), deed.named(1, armies, "armies")
    (old, new), (old_name, new_name) = (armies[k] for k in keys), (name_in(armies, k) for k in keys)
    if old.commander is None:
        raise Refusal(f"{old_name} has no commander to transfer.")
    if keys[0] == keys[1]:
        raise Refusal(f"{old.commander} leads {old_name} already; name another army.")
    deed.referee.refuse(*deed.faults(old, old_name, False), *deed.faults(new, new_name, False))
    deed.referee.say("{} leaves {} for {}.", old.commander, old_name, new_name)
    if new.commander:
        deed.referee.say("{} takes over {}.", new.commander, old_name)
    armies = with_fields(armies, keys[0], commander=new.commander)
    return evolve(deed.game, armies=with_fields(armies, keys[1], commander=old.commander))


class Verb(NamedTuple):
    usage: str
    words: range
    do: Callable[[Deed], CardlessGame]


PASS = "pass"
VERBS = {
    "march": Verb("march ARMY-OR-FLEET PROVINCE", range(2, 3), _march),
    "force-march": Verb("force-march ARMY [THROUGH] PROVINCE", range(2, 4), _force_march),
    "declare": Verb("declare PROVINCE [ENEMY]", range(1, 3), _declare),
    "refit": Verb("refit ARMY +UNIT... -UNIT...", range(2, 402), _refit),
    "transfer": Verb("transfer FROM-ARMY TO-ARMY", range(2, 3), _transfer),
    PASS: Verb(PASS, range(1), lambda deed: deed.game),
}
