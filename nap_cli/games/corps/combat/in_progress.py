"""A combat under way: its record on the board, its two stacks, and their events."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve

from nap_cli.engine.choices import Choice
from nap_cli.games.corps.board import Board
from nap_cli.games.corps.combat.hit_allocation import Owner, spread_fatigue
from nap_cli.games.corps.combat.stacks import PLACING, ROLES, Role, fighting, nation_of, revealed
from nap_cli.games.corps.decks import NO_CARD, Card, cards_of
from nap_cli.games.corps.state import Combat, Nation
from nap_cli.text.english import titled

_STAGES = {"events": "", "retreat": "retreat_", "pursuit": "pursuit_"}
EVENTS = {
    (role, stage): Choice(
        f"{role}_{word}event",
        f"The card that the {role} plays as a {word[:-1] or 'combat'} event",
        says="play {}",
    )
    for stage, word in _STAGES.items()
    for role in ROLES
}


class CombatInProgress:
    def __init__(self, board: Board, combat: Combat) -> None:
        self.board, self.referee, self.combat = board, board.referee, combat
        self.numbers: dict[str, str] = {}  # what players call the corps that came from flags

    def note(self, **fields: Any) -> None:
        self.combat = evolve(self.combat, **fields)

    def stack(self, nation: Nation) -> list[str]:
        return fighting(self.board.game, self.combat, nation)

    def corps(self, nation: Nation) -> list[str]:
        fights, corps = self.combat.fighting, self.board.game.corps
        return [key for key in corps if key in fights and corps[key].nation == nation]

    def nation(self, role: Role) -> Nation:
        return nation_of(self.board.game, self.combat, role)

    def role(self, nation: Nation) -> Role:
        return "attacker" if nation == self.combat.attacker else "defender"

    def reveal(self) -> None:
        for sentence in revealed(self.board.game, self.combat):
            self.referee.say("{}", sentence)

    def tire(self, nation: Nation, points: int) -> None:
        """Spreads fatigue evenly over its corps."""
        if not points:
            return
        board, keys = self.board, self.corps(nation)
        ids, names = [self.numbers.get(key, key) for key in keys], list(map(board.game.name, keys))
        before = list(map(board.fighter, keys))
        with board.private(nation):
            owner = Owner(ids, names, nation, *PLACING[self.role(nation)])
            after = spread_fatigue(before, points, owner, self.referee)
        for key, was, now in zip(keys, before, after, strict=True):
            board.tire(key, now.fatigue - was.fatigue)

    def add_cards(self, nation: Nation, cards: int) -> None:
        if cards:
            events = self.combat.events
            self.note(events={**events, nation: events.get(nation, 0) + cards})

    def offer_events(self) -> None:
        """The attacker and then the defender may each play one card for this stage."""
        for role in ROLES:
            nation, choice = self.nation(role), EVENTS[role, self.combat.stage]
            may_play = (
                self.board.fog or self.board.pile(nation).hand or self.referee.is_given(choice)
            )
            if may_play and nation not in self.combat.chosen:
                self._offer_event(nation, choice)
                self.note(chosen=(*self.combat.chosen, nation))

    def _offer_event(self, nation: Nation, choice: Choice) -> None:
        board, hand = self.board, self.board.pile(nation).hand
        deck = cards_of(nation, self.referee.rules)
        effects = {key: text for key, card in deck.items() if (text := self._effect(card))}
        # A player of real cards has had none from nap, and gives his events by flag.
        has_events = bool(effects and (board.game.play or nation in board.game.cards))
        options = {NO_CARD: "none"} | {k: f"{k} ({effects[k]})" for k in hand if k in effects}
        with board.private(nation):
            key = self.referee.choose(
                choice,
                options,
                self._doctrines_event(nation, {key: deck[key] for key in hand if key in effects}),
                "{} plays:",
                titled(nation),
                owner=nation,
                always=board.fog and has_events,
                waits=has_events,  # whatever the hand holds, or that would give it away
            )
        if key == NO_CARD:
            return
        if board.fog:
            with self.referee.secret(board.game.enemy_of(nation)):
                self.referee.say("{} plays {}.", titled(nation), options[key])
        board.discard(nation, key)
        card, combat = deck[key], self.combat
        if combat.stage == "events":
            self.add_cards(nation, card.own_cards)
            self.add_cards(board.game.enemy_of(nation), card.enemy_cards)
        elif combat.stage == "retreat":
            self.note(retreat=combat.retreat + card.retreat)
        else:
            self.note(pursuit=combat.pursuit + card.pursuit)

    def _doctrines_event(self, nation: Nation, cards: Mapping[str, Card]) -> str:
        """In a led game, the card that helps most. In a free one it leaves the hand alone."""
        combat = self.combat
        sign = -1 if nation == combat.loser else 1

        def helps(key: str) -> int:
            if combat.stage == "events":
                return cards[key].own_cards - cards[key].enemy_cards
            return sign * (cards[key].retreat if combat.stage == "retreat" else cards[key].pursuit)

        useful = [key for key in cards if helps(key) > 0] if self.board.game.play else []
        return max(useful, key=helps, default=NO_CARD)

    def _effect(self, card: Card) -> str:
        changes = {
            "events": {"own cards": card.own_cards, "enemy's cards": card.enemy_cards},
            "retreat": {"connections": card.retreat},
            "pursuit": {"fatigue": card.pursuit},
        }[self.combat.stage]
        return ", ".join(f"{what} {change:+}" for what, change in changes.items() if change)
