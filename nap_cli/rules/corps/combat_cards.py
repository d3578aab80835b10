"""Each side counts its cards, draws them, and suffers what the other drew."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from attrs import evolve, frozen

from nap_cli.engine.cards import Deck, Drawn
from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee import Referee
from nap_cli.engine.shapes import CONTEXT, FLAG, Between, Refers
from nap_cli.engine.tally import Tally
from nap_cli.engine.words import counted, titled
from nap_cli.errors import FactError, Refusal
from nap_cli.game.corps import Area, Bonus, CorpsGame, Nation, Pile, enemy_of
from nap_cli.game.entries import name_in, with_entry, with_fields
from nap_cli.rules.corps.decks import COMBAT, Cards, pile_after
from nap_cli.rules.corps.hits import Fighter, Limits, Owner, spread_fatigue, spread_losses

Role = Literal["attacker", "defender"]

PLACING = {
    role: (
        Choice(
            f"{role}_fatigue_on", f"The {role}'s corps to take an odd fatigue point", repeats=True
        ),
        Choice(f"{role}_loss_on", f"The {role}'s corps to take an odd loss", repeats=True),
    )
    for role in ("attacker", "defender")
}


@frozen
class Stack:
    corps: Annotated[
        tuple[Fighter, ...], Between(0, 20), "A corps: infantry=5,cavalry=1,fatigue=0,bonus=0"
    ] = ()
    deck: Annotated[Nation, "The deck it draws from"] = "france"
    commander: Annotated[Bonus, "The bonus of a commander in the stack"] = 0
    events: Annotated[Bonus, "Cards that events add or take"] = 0
    ids: Annotated[tuple[str, ...], CONTEXT] = ()
    names: Annotated[tuple[str, ...], CONTEXT] = ()
    commander_name: Annotated[str, CONTEXT] = "Commander"
    pile: Annotated[Pile, CONTEXT] = Pile()


@frozen
class Facts:
    woods: Annotated[bool, "The area is wooded"] = False
    citadel: Annotated[bool, "The defender's side controls a citadel there"] = False
    moving: Annotated[bool, "It is a moving attack"] = False
    attacker: Stack = Stack()
    defender: Stack = Stack(deck="prussia")
    where: Annotated[str, CONTEXT] = ""


@frozen
class Suffered:
    cards: int
    losses: int
    fatigue: int
    corps: tuple[Fighter, ...]  # as they stand afterwards
    deck: Annotated[Deck | None, CONTEXT]


@frozen
class Outcome:
    attacker: Suffered
    defender: Suffered
    winner: Literal["attacker", "defender", "none"]
    retreat: int


@frozen
class Rules:
    RULE: ClassVar[str] = "corps.combat-cards"
    cards_from_strength: Mapping[int, int]
    tired_above: int
    tired: int
    woods: int
    citadel: int
    moving_attack: int


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    attacker, defender = titled(facts.attacker.deck), titled(facts.defender.deck)
    referee.title("{} attacks {}{}", attacker, defender, facts.where)
    owners = (
        _owner(facts.attacker, "attacker", referee),
        _owner(facts.defender, "defender", referee),
    )

    referee.heading("{}, attacking", attacker)
    cards = own_cards(facts.attacker, owners[0], rules, referee)
    cards.add(rules.moving_attack, "Moving attack", when=facts.moving)
    cards.add_umpires()
    cards.at_least(0, "Never fewer than none")
    attacking = cards.close("Cards")

    referee.heading("{}, defending", defender)
    cards = own_cards(facts.defender, owners[1], rules, referee)
    cards.add(rules.woods, "Woods", when=facts.woods)
    cards.add(rules.citadel, "Its own citadel", when=facts.citadel)
    cards.at_least(0, "Never fewer than none")
    defending = cards.close("Cards")

    blow, answer = (
        draw(facts.attacker, attacking, referee),
        draw(facts.defender, defending, referee),
    )
    on_attacker = suffer(facts.attacker, attacking, blow, answer, owners[0], referee)
    on_defender = suffer(facts.defender, defending, answer, blow, owners[1], referee)

    lead = on_defender.losses - on_attacker.losses
    if lead == 0:
        referee.say("Losses are even, so both stay.")
        return Outcome(on_attacker, on_defender, "none", 0)
    victor, loser = (attacker, defender) if lead > 0 else (defender, attacker)
    referee.say(
        "{} wins. {} owes a retreat of {}.", victor, loser, counted(abs(lead), "connection")
    )
    return Outcome(on_attacker, on_defender, "attacker" if lead > 0 else "defender", abs(lead))


def own_cards(stack: Stack, owner: Owner, rules: Rules, referee: Referee) -> Tally:
    cards = referee.tally()
    for corps, name in zip(stack.corps, owner.names, strict=True):
        band = max((low for low in rules.cards_from_strength if low <= corps.strength), default=0)
        cards.add(rules.cards_from_strength.get(band, 0), "{}, strength {}", name, corps.strength)
        cards.add(
            rules.tired,
            "{}, fatigue {}",
            name,
            corps.fatigue,
            when=corps.fatigue > rules.tired_above,
        )
        cards.add(corps.bonus, "{}, its own bonus", name)
    cards.add(stack.commander, "{}", stack.commander_name)
    cards.add(stack.events, "Events")
    return cards


def draw(stack: Stack, count: int, referee: Referee) -> Drawn:
    def deck() -> Deck:
        return referee.rules[Cards].deck(stack.deck, stack.pile)

    return referee.draw(deck, count, COMBAT, "Drawn by {}", titled(stack.deck))


def suffer(
    stack: Stack, cards: int, own: Drawn, enemys: Drawn, owner: Owner, referee: Referee
) -> Suffered:
    losses, fatigue = enemys.total
    referee.say(
        "{} takes {} and {} fatigue.",
        titled(stack.deck),
        counted(losses, "loss", "losses"),
        fatigue,
    )
    after = spread_losses(
        spread_fatigue(stack.corps, fatigue, owner, referee), losses, owner, referee
    )
    for corps, name in zip(after, owner.names, strict=True):
        if corps.is_gone(referee.rules[Limits]):
            referee.say(
                "{} is {} and removed.", name, "exhausted" if corps.strength else "destroyed"
            )
    return Suffered(cards, losses, fatigue, tuple(after), own.deck)


def _owner(stack: Stack, role: Role, referee: Referee) -> Owner:
    limits = referee.rules[Limits]
    if not stack.corps:
        raise FactError(
            f"The {role} has no corps. Give each as --{role}-corps infantry=5,cavalry=1."
        )
    numbers = [str(number) for number in range(1, len(stack.corps) + 1)]
    owner = Owner(numbers, [f"Corps {number}" for number in numbers], *PLACING[role])
    if len(stack.ids) == len(stack.corps):
        owner = owner._replace(ids=stack.ids, names=stack.names)
    for corps, name in zip(stack.corps, owner.names, strict=True):
        if corps.is_gone(limits) or corps.strength > limits.most_strength:
            raise FactError(
                f"{name} of the {role} must have 1 to {limits.most_strength} strength points "
                f"and at most {limits.most_fatigue} fatigue."
            )
    return owner


def places(game: CorpsGame) -> dict[str, str]:
    used = [corps.at for corps in game.corps.values() if corps.at]
    return {key: name_in(game.areas, key) for key in game.areas or used}


@frozen
class Names:
    area: Annotated[str, Refers(among=places), "where they fight"]
    attacker: Annotated[Nation, FLAG, "The nation that attacks"]


def gather(scene: Scene[CorpsGame, Names]) -> Known:
    game, area, attacker = scene.game, scene.names.area, scene.names.attacker
    name, place = name_in(game.areas, area), (game.areas or {}).get(area)
    unmapped = Unknown("The game does not describe this area")
    return {
        "woods": place.woods if place else unmapped,
        "citadel": _holds_citadel(place, enemy_of(attacker)) if place else unmapped,
        "attacker": _stack(scene, attacker, ready_only=True),
        "defender": _stack(scene, enemy_of(attacker), ready_only=False),
        "where": f" at {name}",
    }


def _holds_citadel(area: Area, nation: Nation) -> bool:
    return area.citadel and area.control == nation


def _stack(scene: Scene[CorpsGame, Names], nation: Nation, *, ready_only: bool) -> Known:
    game, area = scene.game, scene.names.area
    side, where = titled(nation), name_in(game.areas, area)
    present = {key: c for key, c in game.corps.items() if c.nation == nation and c.at == area}
    if not present:
        raise Refusal(f"There is no combat at {where}: {side} has no corps there.")
    ready = {key: corps for key, corps in present.items() if not corps.spent}
    if ready_only and not ready:
        scene.refuse(f"{side} cannot attack at {where}: all its corps there are spent.")
    elif ready_only:
        present = ready
    chiefs = {k: c.bonus for k, c in game.commanders.items() if c.nation == nation and c.at == area}
    chief = max(chiefs, key=lambda key: chiefs[key], default=None)
    fighters = [
        Fighter(c.infantry or 0, c.cavalry or 0, c.fatigue, c.bonus) for c in present.values()
    ]
    uncounted = any(c.infantry is None and c.cavalry is None for c in present.values())
    unknown = Unknown(f"The game does not give the strength of {side}'s corps", decides=True)
    return {
        "corps": unknown if uncounted else fighters,
        "deck": nation,
        "commander": chiefs[chief] if chief else 0,
        "ids": tuple(present),
        "names": tuple(name_in(game.corps, key) for key in present),
        "commander_name": name_in(game.commanders, chief) if chief else "Commander",
        "pile": game.cards.get(nation, Pile()),
    }


def apply(scene: Scene[CorpsGame, Names], facts: Facts, outcome: Outcome) -> CorpsGame:
    game, limits = scene.game, scene.rules[Limits]
    for stack, suffered in (facts.attacker, outcome.attacker), (facts.defender, outcome.defender):
        if len(stack.ids) != len(stack.corps):
            scene.warn(
                f"The corps given for {titled(stack.deck)} are not the game's, which are unchanged."
            )
            continue
        for key, after in zip(stack.ids, suffered.corps, strict=True):
            game = with_corps(game, key, after, limits)
        if suffered.deck:
            pile = pile_after(stack.pile, suffered.deck)
            game = evolve(game, cards={**game.cards, stack.deck: pile})
    return game


def with_corps(game: CorpsGame, key: str, after: Fighter, limits: Limits) -> CorpsGame:
    if after.is_gone(limits):
        return evolve(game, corps=with_entry(game.corps, key, None))
    before = game.corps[key]
    arms = {
        arm: getattr(after, arm)
        for arm in ("infantry", "cavalry")
        if getattr(after, arm) != (getattr(before, arm) or 0)
    }
    return evolve(game, corps=with_fields(game.corps, key, fatigue=after.fatigue, **arms))


PROCEDURE = Procedure(
    Rules.RULE,
    facts=Facts,
    outcome=Outcome,
    rules=Rules,
    resolve=resolve,
    choices=[choice for pair in PLACING.values() for choice in pair],
    headline="winner",
    names=Names,
    gather=gather,
    apply=apply,
)
