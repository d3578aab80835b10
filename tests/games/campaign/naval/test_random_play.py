"""Seeded random play. NAP_SEA_BATTLES=1000 runs the full count."""

import os
from collections import Counter
from random import Random

from attrs import evolve

from nap_cli.engine.choices import PlayerInputs
from nap_cli.engine.dice_source import DiceSource
from nap_cli.engine.execute import perform
from nap_cli.engine.referee.base import Referee
from nap_cli.engine.referee.reporting import ExplainingReferee
from nap_cli.errors import Refusal
from nap_cli.gamefile import load
from nap_cli.games import procedure
from nap_cli.games.campaign.naval import battle_phases, check, ports
from nap_cli.games.campaign.naval.procedures import battle, fire
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.battles import ROLES
from nap_cli.games.campaign.state.fleets import Fleet
from nap_cli.games.campaign.state.nations import with_nation
from nap_cli.rulebook.rulebook import PRINTED
from nap_cli.rulings.context import Context
from nap_cli.rulings.request import Request
from nap_cli.rulings.under_fog import rule_on
from tests.support import EXAMPLES

BATTLES = int(os.environ.get("NAP_SEA_BATTLES", "150"))
SEA = "mid-atlantic"


def trafalgar():
    return load.load((EXAMPLES / "trafalgar-1805.yaml").read_text(encoding="utf-8"), "game.yaml")


def met(state, random, most):
    """The campaign with only some fleets, of random size, all in one sea."""
    nations = ["france", "britain", *random.sample(["spain", "holland", "britain", "france"], 2)]
    fleets = {
        f"fleet-{n}": Fleet(
            nation, at=SEA, from_="bay-of-biscay", squadrons=random.randint(1, most)
        )
        for n, nation in enumerate(nations[: random.randint(2, 4)])
    }
    return evolve(state, fleets=fleets)


def squadrons(state):
    return sum(piece.squadrons for piece in (*state.fleets.values(), *state.prizes))


class RandomPlayer(Referee):
    """Plays any legal option for the named sides, and counts what it sees sunk."""

    def __init__(self, random, sides=None):
        super().__init__(PRINTED, DiceSource(random.random), PlayerInputs())
        self.random, self.sides, self.sunk = random, sides, 0

    def choose(self, choice, options, doctrine, question, *words, player=None, owner=None):
        if self.sides is not None and words[0] not in self.sides:
            return super().choose(choice, options, doctrine, question, *words)
        legal = list(options() if callable(options) else options)
        if "fight" in legal and self.random.random() < 0.7:
            return "fight"  # or few battles would last
        return self.random.choice(legal)

    def resolve(self, procedure, facts):
        outcome = super().resolve(procedure, facts)
        self.sunk += procedure is fire.PROCEDURE and outcome.target == "sunk"
        return outcome


def test_battles_end_within_the_limits_with_every_squadron_accounted_for(monkeypatch):
    shots, real_fire = Counter(), battle_phases.SeaBattleRunner._fire

    def watched_fire(self, role, key):
        fight = self.fight
        before = {side: {k: s.state for k, s in fight.side(side).items()} for side in ROLES}
        lines = {side: set(fight.line(side)) for side in ROLES}
        shot = real_fire(self, role, key)
        shots[fight.round, key] += 1
        assert key in lines[role]
        for side in ROLES:
            british = any(ship.nation == "britain" for ship in fight.side(side).values())
            assert len(lines[side]) <= (7 if british else 6)
            changed = {k for k, s in fight.side(side).items() if s.state != before[side][k]}
            assert changed <= (set() if side == role else lines[side])
        return shot

    monkeypatch.setattr(battle_phases.SeaBattleRunner, "_fire", watched_fire)
    start = trafalgar().states["campaign"]
    for seed in range(BATTLES):
        shots.clear()
        referee = RandomPlayer(Random(seed), None if seed % 2 else ())
        before = met(start, referee.random, 6)
        outcome, after = perform(referee, battle.PROCEDURE, before, battle.Names(SEA))
        assert outcome.finished
        assert set(shots.values()) == {1}
        assert outcome.rounds >= 2 or not outcome.withdrew
        assert squadrons(after) == squadrons(before) - referee.sunk
        assert outcome.attacker_losses + outcome.defender_losses == referee.sunk + outcome.prizes
        assert sum(prize.squadrons for prize in after.prizes) == outcome.prizes
        assert all(fleet.at and fleet.squadrons for fleet in after.fleets.values())
        assert len({f.nation == "britain" for f in sea_map.fleets_at(after, SEA).values()}) == 1


def test_a_battle_stopped_at_every_choice_ends_as_the_unbroken_one():
    start = trafalgar()
    request = Request(battle.PROCEDURE, [SEA], {"players": "both"})
    stops = 0
    for seed in range(BATTLES // 20):
        before = start.with_state("campaign", met(start.states["campaign"], Random(seed), 4))
        dice, whim = Random(seed).random, Random(-seed)
        game, answers, rolled = before, [], []
        result = rule_on(request, Context(game, saves=True, random=dice))
        while waiting := result.report.get("waiting"):
            rolled += result.report["dice"]
            answers.append(whim.choice(waiting["options"])["id"])
            step = Request(battle.PROCEDURE, [SEA], choices={"choose": answers[-1:]})
            result = rule_on(step, Context(result.after, saves=True, random=dice))
        whole = rule_on(
            request._replace(choices={"choose": answers}),
            Context(before, saves=True, random=Random(seed).random),
        )
        stops += len(answers)
        assert rolled + result.report["dice"] == whole.report["dice"]
        assert result.report["outcome"] == whole.report["outcome"]
        assert result.after.states == whole.after.states
    assert stops > BATTLES // 5


def test_explaining_a_battle_does_not_change_it():
    facts = battle.Facts(battle.Side("france", 6, {"spain": 4}), battle.Side("britain", 8))
    for seed in range(BATTLES // 30):
        plain, explained = (
            kind(PRINTED, DiceSource(Random(seed).random), PlayerInputs()).resolve(
                battle.PROCEDURE, facts
            )
            for kind in (Referee, ExplainingReferee)
        )
        assert plain == explained


def test_doctrine_beats_random_play():
    facts = battle.Facts(battle.Side("france", 4), battle.Side("denmark", 4))
    wins = sum(
        RandomPlayer(Random(seed), ["France"]).resolve(battle.PROCEDURE, facts).winner == "defender"
        for seed in range(BATTLES)
    )
    assert wins > 0.6 * BATTLES


def _order(state, random):
    """A command that may or may not be legal: its procedure, names and flags."""
    fleet, other = (random.choice(list(state.fleets)) for _ in range(2))
    place = random.choice(list(sea_map.sea_lanes(state)))
    if state.sea_battles:
        return "battle", [next(iter(state.sea_battles))], {}
    return random.choice(
        [
            *[("sail", [fleet, (place,)], {})] * 4,
            ("split", [fleet], {"squadrons": random.randint(1, 2)}),
            ("merge", [fleet, (other,)], {}),
            ("convoy", [random.choice(list(state.forces)), (place,), other], {}),
        ]
    )


def test_random_orders_keep_the_game_valid():
    start, played = trafalgar(), Counter()
    for seed in range(BATTLES // 30):
        referee, state = RandomPlayer(Random(seed)), start.states["campaign"]
        for _turn in range(5):
            for nation in state.nations:
                state = with_nation(state, nation, activations=4)
            forces = {key: evolve(force, moved=False) for key, force in state.forces.items()}
            state = evolve(ports.end_turn(state, referee), forces=forces)
            for _ in range(30):
                name, names, flags = _order(state, referee.random)
                rule = procedure(f"naval.{name}")
                try:
                    state = perform(referee, rule, state, rule.names(*names), **flags)[1]
                except Refusal:
                    continue
                played[name] += 1
                assert squadrons(state) == squadrons(start.states["campaign"]) - referee.sunk
                assert all(fleet.sailed <= 3 for fleet in state.fleets.values())
                assert not list(check.check(state, PRINTED))
            assert start.with_state("campaign", state).states["campaign"] == state
    assert set(played) == {"sail", "split", "merge", "convoy", "battle"}
