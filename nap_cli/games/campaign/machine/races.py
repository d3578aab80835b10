"""The race for a place: how much of each side can be there, or strike back at it, and how soon."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import comb, fsum

from nap_cli.games.campaign.machine.survey import Survey

HORIZON = 7  # the most moves that it looks ahead
_LONGEST_DELAY = 3
TOO_FAR = HORIZON + _LONGEST_DELAY + 2  # the last entry of a `Spread`, which is never read

Spread = list[float]  # a side's weight at each distance from the place

FADE = 0.76  # what is left of a gain or a danger for each move that it is put off
_FEARED = 0.6  # the chance that an enemy who could take a place next turn sets out to
_FEARED_AT_LAST = 0.85  # and in his last turn, when he has nothing to save his troops for
_HOPED = 0.66  # the same for the side's own chances
_IN_PLACE = 1.06  # what counts of troops that are there already,
_COMES = 0.95  # of those that would have to march to a defence,
_STRIKES_BACK = 0.75  # and of those that come a move late, and must retake the place
_RETAKES, _OUTRUN = 0.6, 0.3  # the same at a capital, and if a forced march might outrun them
_DOUBT = 1.15  # how much stronger than he looks it takes the enemy to be, where it would attack
_NOBODY = 1.2  # the weight that an empty place is thought to need
_EACH_FORT = 0.8  # what a level of fortification leaves of a besieger's chance
_QUARRY = 0.3  # the share of an army's units that catching it is worth
_RELIEVED = 0.5  # the chance of keeping a fort that the enemy besieges
_LEAST_POINTS = 1.0


@lru_cache(maxsize=256)
def in_time(turns: int, forced_march: float) -> tuple[float, ...]:
    """The chance of marching each number of regions within so many turns."""
    turns = max(0, min(turns, TOO_FAR))
    odds = [
        comb(turns, n) * forced_march**n * (1 - forced_march) ** (turns - n)
        for n in range(turns + 1)
    ]
    return tuple(fsum(odds[max(0, steps - turns) :]) for steps in range(TOO_FAR + 1))


def _odds(attack: float, defence: float) -> float:
    """The chance of a battle that is some way off, and so less certain than one that is due."""
    ratio = attack / defence
    ratio *= ratio
    ratio *= ratio
    return ratio / (1 + ratio)


class Race:
    """One place that matters, for its points or for the enemy's army in it."""

    def __init__(self, survey: Survey, place: str, luck: float) -> None:
        prize, enemy = survey.prize(place), survey.enemies.get(place)
        self.place, self.is_ours = place, bool(prize and prize.is_ours)
        self.points = luck * survey.points.get(place, 0.0) if prize else 0.0
        self._quarry = luck * _QUARRY * survey.unit * enemy.host.units if enemy else 0.0
        self._quarry *= place in survey.field_armies
        self.rival, self.enemy = survey.opponent(place), [0.0] * (TOO_FAR + 1)
        self.steps: dict[str, int] = {}  # of each of the enemy's stacks that counts
        self._note_enemies(survey, prize.holder if prize and self.is_ours else None)
        self._raised = survey.recruits(place) if prize and prize.is_capital else 0.0
        self._note_time(survey)

    def _note_enemies(self, survey: Survey, holder: str | None) -> None:
        place, worst = self.place, 0.0
        for start, enemy in survey.enemies.items():
            if start == place:
                steps, weight = 0, enemy.host.weight
            elif enemy.marching.units and (
                not holder or holder in survey.stance(enemy.nation).enemies
            ):
                steps = survey.ways(enemy.nation).steps_at_worst(start, place)
                weight = enemy.marching.weight
            else:
                continue
            if steps < TOO_FAR:
                self.steps[start] = steps
                self.enemy[steps] += weight
                if holder and weight * FADE**steps > worst:
                    self.rival, worst = enemy.nation, weight * FADE**steps

    def _note_time(self, survey: Survey) -> None:
        """How much each distance counts, by the turns that are left and the place's fort."""
        place, style = self.place, survey.style
        own, theirs = (
            in_time(turns, survey.forced_march) for turns in (survey.turns_left, survey.enemy_turns)
        )
        fort = survey.own_fort(place) if self.is_ours else survey.fort_against(place)
        # A fort holds out for a while, and a capital may have more than a turn to be retaken.
        grace = survey.turns_to_retake(place) - 1 if survey.is_home(place) == self.is_ours else 0
        delay = min(_LONGEST_DELAY, max(0, fort - 1) + grace, survey.turns_left)
        walls = _EACH_FORT**fort
        feared = _FEARED if survey.turns_left else _FEARED_AT_LAST
        feared *= style.defence * min(1.5, survey.caution) * (walls if self.is_ours else 1)
        hoped = _HOPED * style.offence * (1 if self.is_ours else walls)
        self._fears = _by_distance(feared, theirs, 1)
        self._hopes = _by_distance(hoped, own, 0)
        # What counts of troops that are a move late: against the nearest enemy, and the others.
        self._late = _STRIKES_BACK, _STRIKES_BACK
        if survey.is_last_capital(place):  # only an unbroken hold on it forces a surrender
            self._late = _RETAKES if survey.is_home(place) else _OUTRUN, _OUTRUN
        # A nation surrenders if it does not retake its capital in time.
        if (left := survey.turns_before_surrender(place)) is not None:
            time = in_time(left, survey.forced_march)
            if survey.is_home(place):
                self._hopes = _by_distance(hoped, time, 0)
            else:
                self._fears = _by_distance(1.0, time, 2)
        self._own_delay, self._enemy_delay = (delay, 0) if self.is_ours else (0, delay)
        self._own_time, self._enemy_time = own, theirs
        self._falls = survey.falls_soon(place) if fort and not self.is_ours else None
        self._stands = _RELIEVED * bool(fort and self.is_ours)

    @property
    def matters(self) -> bool:
        return not self.is_ours or any(self.enemy[: len(self._fears) + 1])

    def value(self, own: Spread, enemy: Spread, wins: float | None = None) -> float:
        """The points that the side may expect here. `wins` is its chance in a battle for it."""
        keeps, takes, catches = self.chances(own, enemy, wins)
        return self.points * (keeps + takes) + self._quarry * catches

    def chances(self, own: Spread, enemy: Spread, wins: float | None) -> tuple[float, float, float]:
        """That it has the place now and keeps it; that it takes it later; that it wins there."""
        held = (wins or 0.0) if enemy[0] else float(self.is_ours or own[0] > 0)
        if self._falls and held:
            held *= self._falls(own[0])
        held += (1 - held) * self._stands
        keeps = held * (1 - self._risk(own, enemy)) if held and self.points else 0.0
        later = self._chance(own, enemy) if held < 1 or self._quarry else 0.0
        return keeps, (1 - held) * later, later

    def _risk(self, own: Spread, enemy: Spread) -> float:
        """The chance that the enemy takes the place from the side, and keeps it."""
        delay, time = self._own_delay, self._own_time
        raised = self._raised if self.is_ours else 0.0
        attack, defence = enemy[0], _NOBODY + _IN_PLACE * own[0]
        defence += _STRIKES_BACK * fsum(own[1 : delay + 1])
        risk = worst = 0.0
        for steps, fear in self._fears:
            late = own[steps + delay] * time[steps + delay]
            if enemy[steps] or (attack and steps == 1):
                attack += enemy[steps]
                odds = _odds(attack, defence + late * self._late[steps > 1])
                if odds > worst:
                    risk, worst = risk + fear * (odds - worst), odds
            defence += _COMES * late + raised
        return risk

    def _chance(self, own: Spread, enemy: Spread) -> float:
        """The chance that the side takes the place in the turns to come, and keeps it."""
        delay, time = self._enemy_delay, self._enemy_time
        raised = 0.0 if self.is_ours else self._raised
        attack, defence = own[0], _NOBODY + enemy[0] + _COMES * fsum(enemy[1 : delay + 1])
        chance = best = 0.0
        for steps, hope in self._hopes:
            far = steps + delay
            defence += _COMES * enemy[far] * time[far] + raised
            if own[steps] or (attack and steps == 1):
                attack += own[steps]
                late = _STRIKES_BACK * enemy[far + 1] * time[far + 1]
                odds = _odds(attack, _DOUBT * (defence + late))
                if odds > best:
                    chance, best = chance + hope * (odds - best), odds
        return chance


@lru_cache(maxsize=256)
def _by_distance(share: float, time: Sequence[float], free: int) -> list[tuple[int, float]]:
    """Each distance that can be marched in time, and what it counts for. `free` moves lose none."""
    return [
        (steps, share * FADE ** max(0, steps - free) * time[steps])
        for steps in range(1, HORIZON + 1)
        if time[steps]
    ]


def races(survey: Survey, vary: Callable[[], float]) -> Iterator[Race]:
    """The races for the objectives and capitals that are in play, and for the enemy's armies."""
    prizes = (at for at, points in survey.points.items() if points >= _LEAST_POINTS)
    all_or_nothing = list(filter(survey.is_decisive, survey.last_hopes))
    for place in all_or_nothing or dict.fromkeys(
        [*filter(survey.prize, prizes), *survey.field_armies]
    ):
        if (race := Race(survey, place, vary())).matters:
            yield race
