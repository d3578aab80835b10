"""The end of a turn: corps shed fatigue or waste away, and Prussia scores."""

from collections.abc import Mapping
from typing import Annotated, ClassVar

from attrs import evolve, field, frozen

from nap_cli.engine.choices import Choice
from nap_cli.engine.procedure import Known, Procedure, Scene, Unknown
from nap_cli.engine.referee.base import Referee
from nap_cli.errors import FactError, Refusal
from nap_cli.games.corps.board import Board, adopt_board, blank, refuse_out_of_turn
from nap_cli.games.corps.combat.hit_allocation import Fighter, Limits, arm_lost
from nap_cli.games.corps.decks import NO_CARD, Card, cards_of
from nap_cli.games.corps.state import Corps, CorpsGame, Nation, Points, Rest
from nap_cli.records.annotations import CONTEXT, Between
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, titled
from nap_cli.text.matching import find

CARD = Choice(
    "card", "The card for the next tired corps that --play leaves out", repeats=True, says="play {}"
)
LOSS_FROM = Choice(
    "loss_from", "infantry or cavalry, for the next corps with both", repeats=True, says="lose {}"
)


@frozen
class Resting:
    infantry: Points = 0
    cavalry: Points = 0
    fatigue: Points = 0
    spent: bool = False


@frozen
class Facts:
    play: Annotated[Mapping[str, str], "A card from the hand: lannes=0/1, or lannes=none"] = field(
        factory=dict
    )
    shed: Annotated[Mapping[str, Points], "The recovery value of a real card: lannes=2"] = field(
        factory=dict
    )
    victory_areas: Annotated[
        Points, "The victory areas that Prussia, or the second side, controls"
    ] = 0
    corps: Annotated[
        tuple[Resting, ...], Between(0, 40), "With no game, a corps: infantry=5,fatigue=6,spent"
    ] = ()
    game: Annotated[CorpsGame | None, CONTEXT] = None


@frozen
class Outcome:
    corps: Mapping[str, Fighter]  # those that are left
    scored: int
    turn: int | None
    waiting_for: Nation | None
    game: Annotated[CorpsGame, CONTEXT]
    rested: Annotated[CorpsGame, CONTEXT]  # with the cards played, before any corps wasted away


@frozen
class Rules:
    RULE: ClassVar[str] = "corps.recovery"
    wastes_from: Points
    strength_lost: Points
    victory_areas: Points
    victory_points: Points


def resolve(facts: Facts, rules: Rules, referee: Referee) -> Outcome:
    board = Board(facts.game or _camp(facts, referee.rules), referee)
    referee.title("Recovery{}", f" after turn {facts.game.turn}" if facts.game else "")
    board.call_off_combat()
    due = [nation for nation in board.game.sides if nation not in board.game.rested]
    acting = [nation for nation in due if not (facts.game and referee.must_wait_for(nation))]
    play, shed = _orders(board, facts, due)
    for nation in acting:
        with board.private(nation):
            _rest(board, nation, _settled_cards(board, nation) | play, shed)

    if waiting := [nation for nation in due if nation not in acting]:
        board.set(rested=tuple(nation for nation in board.game.sides if nation not in waiting))
        referee.say("The recovery waits for {}.", titled(waiting[0]))
        return _outcome(board, facts, 0, waiting[0], board.game)

    rested = board.game
    _waste(board, rules)
    board.change(list(board.game.pieces), spent=False)
    board.set(blocks={key: evolve(b, spent=False) for key, b in board.game.blocks.items()})
    scored = rules.victory_points if facts.victory_areas >= rules.victory_areas else 0
    held, scorer = counted(facts.victory_areas, "victory area"), board.game.sides[1]
    if scored:
        points = board.game.victory_points
        board.set(victory_points={**points, scorer: points.get(scorer, 0) + scored})
        won = counted(scored, "victory point")
        referee.say("{} controls {} and scores {}.", titled(scorer), held, won)
    elif facts.victory_areas or not _has_no_victory_areas(board.game):
        needed = rules.victory_areas
        referee.say("{} controls {}, and needs {} to score.", titled(scorer), held, needed)
    board.set(turn=board.game.turn + 1, rested=())
    board.bring_on()
    if board.game.victory and board.game.turn == board.game.victory.last_turn + 1:
        referee.say("That was the last turn.")
    else:
        turn = f"turn {board.game.turn}" if facts.game else "a new turn"
        referee.say("All are ready for {}.", turn)
    return _outcome(board, facts, scored, None, rested)


def _has_no_victory_areas(game: CorpsGame) -> bool:
    """Whether this is a scenario with terms of its own, in which nobody scores at a recovery."""
    return bool(game.victory) and not any(area.victory for area in (game.areas or {}).values())


def _camp(facts: Facts, rules: Rulebook) -> CorpsGame:
    """With no game, the corps of the flags, known by their numbers."""
    if any(not corps.infantry + corps.cavalry for corps in facts.corps):
        raise FactError("Each corps needs its strength, as in --corps infantry=5,fatigue=6,spent.")
    game = blank(rules)
    return evolve(
        game,
        corps={
            str(n): Corps(
                game.sides[0], f"Corps {n}", None, c.spent, c.infantry, c.cavalry, c.fatigue
            )
            for n, c in enumerate(facts.corps, 1)
        },
    )


def _orders(board: Board, facts: Facts, due: list[Nation]) -> tuple[dict[str, str], dict[str, int]]:
    game, side = board.game, board.referee.inputs.side if facts.game else None
    own = {k: game.name(k) for k, c in game.corps.items() if side in (None, c.nation)}
    play = {find(word, own, "the corps"): card for word, card in facts.play.items()}
    shed = {find(word, own, "the corps"): value for word, value in facts.shed.items()}
    if len({*play, *shed}) < len(facts.play) + len(facts.shed):
        raise Refusal("A corps may take only one card in a recovery.")
    for key in *play, *shed:
        if (nation := game.corps[key].nation) not in due:
            raise Refusal(f"{titled(nation)} has played its cards in this recovery.")
    return play, shed


def _settled(game: CorpsGame, nation: Nation) -> Rest | None:
    return game.play.resting.get(nation) if game.play else None


def _settled_cards(board: Board, nation: Nation) -> dict[str, str]:
    """What each corps takes, if its side has said so ahead. An edit may have taken a card away."""
    if (rest := _settled(board.game, nation)) is None:
        return {}
    hand, cards = in_hand(board.game, nation, board.referee.rules), {}
    for key in (key for key, corps in board.game.corps.items() if corps.nation == nation):
        cards[key] = (
            hand.pop(hand.index(card)) if (card := rest.cards.get(key)) in hand else NO_CARD
        )
    return cards


def in_hand(game: CorpsGame, nation: Nation, rules: Rulebook) -> list[str]:
    """The cards of a side's hand that its deck has."""
    pile = game.cards.get(nation)
    return [card for card in pile.hand if card in cards_of(nation, rules)] if pile else []


def doctrines_card(corps: Corps, hand: Mapping[str, Card], rules: Rulebook, is_led: bool) -> str:
    """The weakest card that saves a corps a strength point. A led game spends spare ones too."""
    fatigue, wastes_from = corps.fatigue, rules[Rules].wastes_from
    enough = [key for key, card in hand.items() if fatigue - card.recovery < wastes_from <= fatigue]
    if not is_led:
        return min(enough, key=lambda key: hand[key].recovery, default=NO_CARD)

    def worth(key: str) -> tuple[int, ...]:
        card = hand[key]
        return joining(corps, card, rules), not card.event, -abs(card.recovery - fatigue)

    spare = [key for key in hand if any(worth(key)[:2]) and hand[key].recovery]
    return max(enough or spare, key=worth, default=NO_CARD)


def joining(corps: Corps, card: Card, rules: Rulebook) -> int:
    """The infantry that a card's event adds to the corps that takes it."""
    if not (card.reinforce and corps.is_counted):
        return 0
    return max(0, min(card.reinforce, rules[Limits].most_strength - corps.strength))


def neediest_first(game: CorpsGame, nation: Nation) -> list[str]:
    """A side's corps. A led game offers cards to the most tired first."""
    own = [key for key, corps in game.corps.items() if corps.nation == nation]
    return sorted(own, key=lambda key: -game.corps[key].fatigue) if game.play else own


def _rest(board: Board, nation: Nation, play: Mapping[str, str], shed: Mapping[str, int]) -> None:
    game, say = board.game, board.referee.say
    own = neediest_first(game, nation)
    for key in own:
        if not game.corps[key].spent and (fatigue := game.corps[key].fatigue):
            say("{} stayed ready and sheds all its {} fatigue.", game.name(key), fatigue)
            board.change([key], fatigue=0)
    # Cards that were named are played first, so that doctrine cannot use them up.
    for key in sorted(own, key=lambda key: key not in play):
        fatigue = board.game.corps[key].fatigue
        if not fatigue:
            if key in shed or play.get(key, NO_CARD) != NO_CARD:
                say("{} has no fatigue, so it takes no card.", game.name(key))
        elif value := shed[key] if key in shed else _play_card(board, key, play.get(key)):
            left = max(fatigue - value, 0)
            say("{} takes a card worth {}: fatigue {} → {}.", game.name(key), value, fatigue, left)
            board.change([key], fatigue=left)


def _play_card(board: Board, key: str, named: str | None) -> int:
    """The recovery value of the card that it takes from the hand, if it takes one."""
    corps, referee = board.game.corps[key], board.referee
    hand = in_hand(board.game, corps.nation, referee.rules)
    deck = cards_of(corps.nation, referee.rules) if hand else {}
    values = {card: deck[card].recovery for card in hand}
    options = {NO_CARD: "none"} | {
        card: f"{card} (sheds {n}; {deck[card].printed})" for card, n in values.items()
    }
    if named is not None:
        card = find(named, options, f"the cards in {titled(corps.nation)}'s hand", Refusal)
    else:
        held = {card: deck[card] for card in hand}
        doctrine = doctrines_card(corps, held, referee.rules, bool(board.game.play))
        question = "Card for {}, at fatigue {}:"
        card = referee.choose(
            CARD,
            options,
            doctrine,
            question,
            board.game.name(key),
            corps.fatigue,
            owner=corps.nation,
        )
    if card == NO_CARD:
        return 0
    board.discard(corps.nation, card)
    if joins := joining(corps, deck[card], referee.rules):
        referee.say("The event {} adds {} infantry to {}.", card, joins, board.game.name(key))
        board.change([key], infantry=(corps.infantry or 0) + joins)
    return values[card]


def _waste(board: Board, rules: Rules) -> None:
    game, referee = board.game, board.referee
    contested = [area for area in game.places() if game.is_contested(area)]
    worn = [key for key, corps in game.corps.items() if corps.fatigue >= rules.wastes_from]
    # By area under fog: the order in which blocks vanish must not give away the file's.
    for key in (
        sorted(worn, key=lambda k: (game.corps[k].nation, game.corps[k].at or ""))
        if board.fog
        else worn
    ):
        corps, after, name = game.corps[key], board.fighter(key), game.name(key)
        with board.private(corps.nation):
            lost = counted(rules.strength_lost, "strength point")
            referee.say("{}, at fatigue {}, loses {}.", name, corps.fatigue, lost)
            for _ in range(min(rules.strength_lost, after.strength)):
                if rest := _settled(game, corps.nation):
                    arm = after.arms[-1 if key in rest.cavalry else 0]
                else:
                    arm = arm_lost(after, name, LOSS_FROM, referee, corps.nation)
                after = after.weakened(arm)
        if after.strength:
            board.update(key, after)
        elif corps.is_counted:
            board.remove(key, "worn away")
    for area in contested:
        board.settle(area)


def _outcome(
    board: Board, facts: Facts, scored: int, waiting_for: Nation | None, rested: CorpsGame
) -> Outcome:
    game = board.game
    corps = {key: board.fighter(key) for key in game.corps}
    return Outcome(corps, scored, game.turn if facts.game else None, waiting_for, game, rested)


def gather(scene: Scene[CorpsGame, None]) -> Known:
    game = scene.game
    if "corps" in scene.given:
        return {}
    refuse_out_of_turn(scene, "recovery")
    if game.view_of in game.rested and game.view_of:
        scene.refuse(f"{titled(game.view_of)} has played its cards in this recovery.")
    marked = [area for area in (game.areas or {}).values() if area.victory]
    held = sum(area.control == game.sides[1] for area in marked)
    unmarked = Unknown("The game marks no victory areas")
    return {
        "victory_areas": held if marked or _has_no_victory_areas(game) else unmarked,
        "game": game,
    }


def apply(scene: Scene[CorpsGame, None], facts: Facts, outcome: Outcome) -> CorpsGame:
    if facts.game is None:
        scene.warn("The corps given are not the game's, which is unchanged.")
        return scene.game
    return adopt_board(scene, facts, outcome)


PROCEDURE = Procedure(
    Rules.RULE,
    resolve=resolve,
    choices=[CARD, LOSS_FROM],
    headline="scored",
    gather=gather,
    apply=apply,
)
