"""Each side counts its cards, draws them, and suffers what the other drew."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, TypeVar

from attrs import evolve, frozen

from nap_cli.dice.cards import Deck, Drawn
from nap_cli.engine.modifiers import Tally
from nap_cli.engine.procedure import Known, Procedure, Scene
from nap_cli.engine.referee.base import Referee
from nap_cli.games.common.sides import SideName
from nap_cli.games.corps.blocks import renumbered
from nap_cli.games.corps.board import (
    privately,
    refuse_out_of_turn,
    require_own,
    settled,
    side_with,
    with_corps,
)
from nap_cli.games.corps.combat import stacks
from nap_cli.games.corps.combat.hit_allocation import (
    Fighter,
    Limits,
    Owner,
    spread_fatigue,
    spread_losses,
)
from nap_cli.games.corps.combat.stacks import Role, Stack
from nap_cli.games.corps.decks import deck_of, pile_after, reading
from nap_cli.games.corps.state import CorpsGame
from nap_cli.records.annotations import CONTEXT, FLAG, Refers
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, titled


@frozen
class Facts:
    woods: Annotated[bool, "The area is wooded"] = False
    citadel: Annotated[bool, "The defender's side controls a citadel there"] = False
    moving: Annotated[bool, "It is a moving attack"] = False
    attacker: Stack = Stack()
    defender: Stack = Stack(deck="prussia")
    where: Annotated[str, CONTEXT] = ""
    fog: Annotated[bool, CONTEXT] = False
    revealed: Annotated[tuple[str, ...], CONTEXT] = ()
    within_combat: Annotated[bool, CONTEXT] = False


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

    def cards_for(self, strength: int) -> int:
        band = max((low for low in self.cards_from_strength if low <= strength), default=0)
        return self.cards_from_strength.get(band, 0)

    def is_tired(self, fatigue: int) -> bool:
        return fatigue > self.tired_above


F = TypeVar("F", bound=Facts)


def with_own_sides(facts: F, rules: Rulebook) -> F:
    """The facts with the game's own sides in place of the printed defaults."""
    if not rules.lists:
        return facts
    attacker, defender = (
        evolve(one, deck=side_with(one.deck, rules)) for one in (facts.attacker, facts.defender)
    )
    return evolve(facts, attacker=attacker, defender=defender)


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    facts = with_own_sides(facts, referee.rules)
    attacker, defender = titled(facts.attacker.deck), titled(facts.defender.deck)
    if not facts.within_combat:
        referee.title("{} attacks {}{}", attacker, defender, facts.where)
    if attacker == defender:
        referee.warn(f"Both sides use {attacker}'s deck: give --attacker-deck and --defender-deck.")
    for sentence in facts.revealed:
        referee.say("{}", sentence)
    owners = (
        stacks.owner_of(facts.attacker, "attacker", referee),
        stacks.owner_of(facts.defender, "defender", referee),
    )

    edge = {"Moving attack": (rules.moving_attack, facts.moving)}
    attacking = _count(facts, "attacker", owners[0], edge, rules, referee)
    edge = {"Woods": (rules.woods, facts.woods), "Its own citadel": (rules.citadel, facts.citadel)}
    defending = _count(facts, "defender", owners[1], edge, rules, referee)

    blow = draw(facts.attacker, attacking, referee)
    answer = draw(facts.defender, defending, referee)
    after = suffer(facts.attacker, answer, owners[0], facts.fog, referee)
    on_attacker = Suffered(attacking, answer.total[0], answer.total[1], after, blow.deck)
    after = suffer(facts.defender, blow, owners[1], facts.fog, referee)
    on_defender = Suffered(defending, blow.total[0], blow.total[1], after, answer.deck)

    lead = on_defender.losses - on_attacker.losses
    if lead == 0:
        referee.say("Losses are even, so both stay.")
        return Outcome(on_attacker, on_defender, "none", 0)
    victor, loser = (attacker, defender) if lead > 0 else (defender, attacker)
    referee.say(
        "{} wins. {} owes a retreat of {}.", victor, loser, counted(abs(lead), "connection")
    )
    return Outcome(on_attacker, on_defender, "attacker" if lead > 0 else "defender", abs(lead))


def _count(
    facts: Facts,
    role: Role,
    owner: Owner,
    modifiers: Mapping[str, tuple[int, bool]],
    rules: Rules,
    referee: Referee,
) -> int:
    """The cards that one side draws."""
    stack: Stack = getattr(facts, role)
    referee.heading("{}, attacking" if role == "attacker" else "{}, defending", titled(stack.deck))
    with privately(referee, stack.deck, facts.fog):
        cards = own_cards(stack, owner, rules, referee)
    cards.add(stack.events, "Events")
    for label, (value, applies) in modifiers.items():
        cards.add(value, label, when=applies)
    cards.add_umpires(side=role)
    with privately(referee, stack.deck, facts.fog):
        cards.at_least(0, "Never fewer than none")
    return cards.close("Cards")


def own_cards(stack: Stack, owner: Owner, rules: Rules, referee: Referee) -> Tally:
    cards = referee.tally()
    for corps, name in zip(stack.corps, owner.names, strict=True):
        cards.add(rules.cards_for(corps.strength), "{}, strength {}", name, corps.strength)
        cards.add(
            rules.tired,
            "{}, fatigue {}",
            name,
            corps.fatigue,
            when=rules.is_tired(corps.fatigue),
        )
        cards.add(corps.bonus, "{}, its own bonus", name)
    cards.add(stack.commander, "{}", stack.commander_name)
    return cards


def draw(stack: Stack, count: int, referee: Referee) -> Drawn:
    def deck() -> Deck:
        return deck_of(stack.deck, stack.pile, referee.rules)

    combat = reading(referee.rules, stack.deck, "combat")
    return referee.draw(deck, count, combat, "Drawn by {}", titled(stack.deck))


def suffer(
    stack: Stack, enemys: Drawn, owner: Owner, fog: bool, referee: Referee
) -> tuple[Fighter, ...]:
    losses, fatigue = enemys.total
    lost = counted(losses, "loss", "losses")
    referee.say("{} takes {} and {} fatigue.", titled(stack.deck), lost, fatigue)
    with privately(referee, stack.deck, fog):
        tired = spread_fatigue(stack.corps, fatigue, owner, referee)
        after = spread_losses(tired, losses, owner, referee, hidden=fog)
    if referee.explaining:
        stacks.tell_what_is_left(stack, after, owner, fog, referee)
    return tuple(after)


@frozen
class Names:
    area: Annotated[str, Refers(among=CorpsGame.places), "where they fight"]
    attacker: Annotated[SideName, FLAG, "The nation that attacks"]


def gather(scene: Scene[CorpsGame, Names]) -> Known:
    game, area, attacker = scene.game, scene.names.area, scene.names.attacker
    require_own(game, attacker)
    refuse_out_of_turn(scene)
    if game.combat and (game.combat.area, game.combat.attacker) == (area, attacker):
        combat = stacks.still_there(game, game.combat)
        return {"moving": combat.moving} | stacks.facts_of(scene, combat)
    combat = stacks.declared(scene, area, attacker)
    return {"revealed": stacks.revealed(game, combat)} | stacks.facts_of(scene, combat)


def apply(scene: Scene[CorpsGame, Names], facts: Facts, outcome: Outcome) -> CorpsGame:
    game, limits = scene.game, scene.rules[Limits]
    for stack, suffered in (facts.attacker, outcome.attacker), (facts.defender, outcome.defender):
        if not stack.is_in_game:
            scene.warn(
                f"The corps given for {titled(stack.deck)} are not the game's, which are unchanged."
            )
            continue
        for key, after in zip(stack.ids, suffered.corps, strict=True):
            game = with_corps(game, key, after, limits)
        if suffered.deck:
            pile = pile_after(stack.pile, suffered.deck)
            game = evolve(game, cards={**game.cards, stack.deck: pile})
    return renumbered(scene.game, settled(game, scene.names.area))


PROCEDURE = Procedure(
    Rules.RULE,
    resolve=resolve,
    choices=[choice for three in stacks.PLACING.values() for choice in three],
    headline="winner",
    gather=gather,
    apply=apply,
)
