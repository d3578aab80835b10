"""Who sits at a simulated game, and the game that they play from a seed."""

from collections.abc import Mapping, Sequence
from random import Random

from nap_cli.agents.playout import Watch, play_to_end
from nap_cli.agents.seats import DOCTRINE, HUMAN, read_seats, seats_random
from nap_cli.engine.dice_source import seeded
from nap_cli.engine.play.position import Position
from nap_cli.errors import Refusal, SeatError
from nap_cli.gamefile.load import Game
from nap_cli.rulings.request import OwnPlayer, Seating
from nap_cli.text.matching import slug


class Lineup:
    """Doctrine has every seat that nobody else is given."""

    def __init__(self, seats: Sequence[Seating], game: Game, start: Position) -> None:
        # The rules ask a player of one's own whatever they would ask a human.
        words = [one if isinstance(one, str) else f"{one[0]}={HUMAN}" for one in seats]
        self.players = read_seats([f"all={DOCTRINE}", *words], start)
        own: dict[str, OwnPlayer] = {}
        for one, word in zip(seats, words, strict=True):
            if not isinstance(one, str):
                named = self.players if slug(one[0]) == "all" else read_seats([word], start)
                own |= {seat: one[1] for seat in named if self.players[seat] == HUMAN}
        self.agents = {seat: player.agent(game, start) for seat, player in own.items()}
        self.names: Mapping[str, str] = self.players | {seat: str(own[seat]) for seat in own}

    def play(self, start: Position, seed: int, watch: Watch | None = None) -> tuple[Position, int]:
        """The end of the game that `nap play --seed` plays, and its last turn."""
        dice = seeded(seed).random
        try:
            return play_to_end(start, self.players, dice, seats_random(seed), watch, self.agents)
        except SeatError as error:
            told = SeatError(f"In the game of seed {seed}, {error}")
            told.seed = seed
            raise told from error.__cause__


def guessed(position: Position, random: Random) -> Position:
    """A whole position that fits one side's view. Any other is returned as it is."""
    state = position.play.sample_hidden(position.state, position.rules.book, random)
    if (pending := state.play.pending) and not pending.procedure:
        raise Refusal("One side's view cannot be played on from the middle of a ruling.")
    return position if state is position.state else Position(position.rules, state)
