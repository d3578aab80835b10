"""Both sides draw cards and counterattack, and the one that lost more falls back."""

from functools import partial
from operator import attrgetter
from shlex import quote
from typing import Annotated, ClassVar, Literal

from attrs import frozen

from nap_cli.dice.die import d
from nap_cli.engine.choices import Choice
from nap_cli.engine.modifiers import Tally
from nap_cli.engine.procedure import Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError
from nap_cli.games.common.given_by_flag import all_in_game, numbered
from nap_cli.games.common.hit_allocation import HitAllocation
from nap_cli.games.common.state_updates import with_pieces
from nap_cli.games.waterloo import cohesion, forces
from nap_cli.games.waterloo.cohesion import privately
from nap_cli.games.waterloo.deck import Dealer
from nap_cli.games.waterloo.forces import RETREAT_TO, ROLES, Fighter, Force, Names, Role
from nap_cli.games.waterloo.state import Points, Side, WaterlooGame
from nap_cli.records.annotations import CONTEXT, Between, Refers
from nap_cli.records.evolve import evolve
from nap_cli.text.english import capitalised, counted

LOSS_ON = {
    role: Choice(
        f"{role}_loss_on",
        f"The {role}'s corps to take a loss",
        repeats=True,
        among=Annotated[str, Refers("corps")],
        says="loss on {}",
    )
    for role in ROLES
}

_UNTRACKED = 99
_NOBODY = "nobody"


@frozen
class Facts:
    attacker: Force = Force(name="the attacker")
    defender: Force = Force(name="the defender")
    river: Annotated[bool, "The defender is behind a river"] = False
    where: Annotated[str, CONTEXT] = ""


@frozen
class Fared:
    cards: int  # without the counterattack's
    counterattacked: bool
    losses: int
    eliminated: int
    cohesion: tuple[int | None, ...]  # of each corps afterwards, in the order given
    corps: Annotated[tuple[Fighter, ...], CONTEXT]


@frozen
class Outcome:
    winner: Literal["attacker", "defender", "none"]
    retreat_to: str | None
    attacker: Fared
    defender: Fared


@frozen
class Counterattack:
    die: Annotated[int, Between(2, 100)]
    cards: Points


@frozen
class Rules:
    RULE: ClassVar[str] = "waterloo.combat"
    river: Points
    counterattack: Counterattack
    retreat: Points


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    attacker, defender = (
        _mustered(facts.attacker, "attacker"),
        _mustered(facts.defender, "defender"),
    )
    title = "{} attacks{}" if facts.where else "Combat"
    referee.title(title, _subject(attacker), facts.where)
    dealer = Dealer(referee)

    cards = _own_cards(attacker, referee)
    cards.add_umpires(side="attacker")
    cards.at_least(0, "Never fewer than none")
    attacking = cards.close("Cards")
    on_defender = dealer.draw(attacking, "Drawn by {}", attacker.name)

    cards = _own_cards(defender, referee)
    cards.add_umpires(side="defender")
    if facts.river:
        cards.add(rules.river, "Behind a river")
    defending = cards.close("Cards")
    on_attacker = dealer.draw(defending, "Drawn by {}", defender.name)

    referee.heading("Counterattacks, by tactical rating")
    if attacker_rose := _counterattacks(attacker, rules, referee):
        on_defender += dealer.draw(rules.counterattack.cards, "Drawn by {}", attacker.name)
    if defender_rose := _counterattacks(defender, rules, referee):
        on_attacker += dealer.draw(rules.counterattack.cards, "Drawn by {}", defender.name)

    referee.heading("Losses")
    after: dict[Role, Force] = {
        "attacker": _suffer(attacker, "attacker", on_attacker, referee),
        "defender": _suffer(defender, "defender", on_defender, referee),
    }
    winner, to = _settle(after, on_defender - on_attacker, rules, referee)
    return Outcome(
        winner,
        to,
        _fared(after["attacker"], attacking, attacker_rose, on_attacker),
        _fared(after["defender"], defending, defender_rose, on_defender),
    )


def _subject(force: Force) -> str:
    return capitalised(force.name)


def _mustered(force: Force, role: Role) -> Force:
    if not force.corps:
        raise FactError(f"The {role} has no corps. Give each as --{role}-corps cards=3,tactical=2.")
    return (
        force if force.corps[0].id else evolve(force, corps=tuple(numbered(force.corps, "Corps")))
    )


def _own_cards(force: Force, referee: Referee) -> Tally:
    referee.heading("{}", _subject(force))
    cards = referee.tally()
    with privately(force.seen_by, referee):
        for corps in force.corps:
            if corps.is_reduced:
                cards.add(corps.reduced_cards or 0, "{}, at or below its mark", corps.name)
            elif corps.may_be_reduced:
                cards.add(corps.cards, "{}, taken to be above its mark", corps.name)
            else:
                cards.add(corps.cards, "{}", corps.name)
    return cards


def _counterattacks(force: Force, rules: Rules, referee: Referee) -> bool:
    name, rating = force.commander_name, force.commander
    if rating is None:
        best = max(force.corps, key=attrgetter("tactical"))
        name, rating = best.name, best.tactical
    succeeds = referee.at_most(d(rules.counterattack.die), rating, "succeeds for {}", name)
    referee.say("{} counterattacks." if succeeds else "{} makes none.", _subject(force))
    return succeeds


def _suffer(force: Force, role: Role, losses: int, referee: Referee) -> Force:
    referee.say("{} loses {} cohesion.", _subject(force), losses or "no")
    left = {corps.id: corps.cohesion or _UNTRACKED for corps in force.corps}
    spreading, taken = HitAllocation(referee), dict.fromkeys(left, 0)
    # With hidden tracks every loss is asked for, or the enemy would learn when a corps ran out.
    always = bool(force.seen_by and force.corps[1:])
    with referee.folded(), privately(force.seen_by, referee):
        options = {corps.id: corps.name for corps in force.corps}
        for number in range(1, losses + 1):
            if options or always:
                freshest = partial(max, options, key=left.__getitem__, default=_NOBODY)
                question = "Loss {} of {} on:", number, losses
                key = referee.choose(
                    LOSS_ON[role],
                    options or {_NOBODY: "No corps is left"},
                    freshest,
                    *question,
                    owner=force.side,
                    always=always,
                )
                if options:
                    left[key] -= 1
                    taken[key] += 1
                    if not left[key]:
                        options = {one: name for one, name in options.items() if one != key}
    return evolve(force, corps=cohesion.reduced(force.corps, taken, referee, spreading.credit()))


def _settle(
    after: dict[Role, Force], lead: int, rules: Rules, referee: Referee
) -> tuple[Literal["attacker", "defender", "none"], str | None]:
    """The winner, and where the loser went. The loser's entry in `after` pays for the retreat."""
    left = [role for role in ROLES if not all(one.is_eliminated for one in after[role].corps)]
    if not left:
        referee.say("Neither side has a corps left.")
        return "none", None
    if len(left) == 2 and lead == 0:
        referee.say("Losses are even, so both sides stay.")
        return "none", None
    winner = left[0] if len(left) == 1 or lead > 0 else left[1]
    loser: Role = "defender" if winner == "attacker" else "attacker"
    force, victor = after[loser], _subject(after[winner])
    if len(left) == 1:
        to = _way_out(force, loser, referee) if force.has_commanders else None
        flight = f", and its command falls back to {force.exits[to]}" if to else ""
        referee.say("{} wins: the enemy has no corps left there{}.", victor, flight)
        return winner, to
    if force.cornered:
        after[loser] = evolve(force, corps=tuple(evolve(c, cohesion=0) for c in force.corps))
        referee.say("{} wins. With nowhere to retreat, the enemy is eliminated.", victor)
        return winner, None

    referee.heading("Retreat, at {} for each corps", counted(rules.retreat, "point"))
    to = _way_out(force, loser, referee)
    going = [corps for corps in force.corps if not corps.is_eliminated]
    costs = {corps.id: rules.retreat for corps in going}
    paid = {corps.id: corps for corps in cohesion.reduced(going, costs, referee)}
    after[loser] = evolve(force, corps=tuple(paid.get(c.id, c) for c in force.corps))
    way = f" to {force.exits[to]}" if to else ""
    referee.say("{} wins, and {} retreats{}.", victor, force.name, way)
    return winner, to


def _way_out(force: Force, role: Role, referee: Referee) -> str | None:
    if not force.exits:
        return None
    with privately(force.seen_by, referee):  # so that only the loser's own flag counts
        return referee.choose(
            RETREAT_TO[role], force.exits, next(iter(force.exits)), "Retreat to:", owner=force.side
        )


def _fared(force: Force, cards: int, counterattacked: bool, losses: int) -> Fared:
    eliminated = sum(corps.is_eliminated for corps in force.corps)
    tracks = tuple(corps.cohesion for corps in force.corps)
    return Fared(cards, counterattacked, losses, eliminated, tracks, force.corps)


def apply(scene: Scene[WaterlooGame, Names], facts: Facts, outcome: Outcome) -> WaterlooGame:
    game, place = scene.game, scene.names.location
    sides = forces.sides_at(game, scene.names)
    for force, fared in (facts.attacker, outcome.attacker), (facts.defender, outcome.defender):
        if all_in_game(force.corps, scene, "Corps"):
            game = cohesion.with_cohesion(game, fared.corps)
    if game.active:
        game = evolve(game, fought=(*dict.fromkeys([*game.fought, place]),))
    else:  # no pass need follow, and a piece that has just met the enemy may not move
        here = [key for key, piece in game.pieces.items() if piece.at == place]
        game = with_pieces(game, here, from_=None)
    if outcome.winner == "attacker":
        return _retreated(scene, game, sides["defender"], outcome.defender, outcome.retreat_to)
    if outcome.winner == "defender":
        return _retreated(scene, game, sides["attacker"], outcome.attacker, outcome.retreat_to)
    return game


def _retreated(
    scene: Scene[WaterlooGame, Names], game: WaterlooGame, side: Side, fared: Fared, to: str | None
) -> WaterlooGame:
    if not to and fared.eliminated == len(fared.corps):
        return game
    place = scene.names.location
    going = [*game.corps_at(place, side), *game.commanders_at(place, side)]
    for key in () if to else going:
        path = quote(f"{'corps' if key in game.corps else 'commanders'}.{key}.at")
        scene.warn(f"The game does not map the retreat: nap set {path} LOCATION")
    return with_pieces(game, going, at=to)


PROCEDURE = Procedure(
    Rules.RULE,
    resolve=resolve,
    choices=[*LOSS_ON.values(), *RETREAT_TO.values()],
    headline="winner",
    gather=forces.gather,
    apply=apply,
)
