"""The steps of a sea battle. Each asks at most one choice, before its dice or any change."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from typing import Annotated, ClassVar, NamedTuple, cast

from attrs import frozen

from nap_cli.dice.die import d
from nap_cli.engine.choices import Choice
from nap_cli.engine.referee.base import Options, Referee
from nap_cli.games.campaign.logistics.admirals import AdmiralRules
from nap_cli.games.campaign.naval import display, doctrine
from nap_cli.games.campaign.naval.battle_state import Fight, Squadron
from nap_cli.games.campaign.naval.doctrine import Ship
from nap_cli.games.campaign.naval.procedures import fire
from nap_cli.games.campaign.naval.procedures.fire import Damage
from nap_cli.games.campaign.naval.ratings import Ratings, navy_of
from nap_cli.games.campaign.state.battles import OTHER, ROLES, Role
from nap_cli.records.annotations import Between, Count
from nap_cli.text.english import counted, listed, titled

CHOOSE = Choice("choose", "The answer to the battle's next choice", repeats=True)

Length = Annotated[int, Between(1, 99)]


@frozen
class Rules:
    RULE: ClassVar[str] = "naval.battle"
    british_line: Length
    line: Length
    british_initiative: Annotated[int, Between(0, 100)]
    withdrawal_from_round: Annotated[int, Between(1, 99)]
    retaken_refit: bool
    refit_turns: Count
    port_within: Count


class SideOnMap(NamedTuple):
    """What the map holds for one side. Places are {id: name}, with doctrine's pick first."""

    name: str
    cornered: bool
    havens: Mapping[str, str]
    prize_ports: Mapping[str, str]
    admiral: bool = False


def prizes_of(fight: Fight, winner: Role) -> int:
    return fight.count(OTHER[winner], "captured", "disabled")


class SeaBattleRunner:
    def __init__(self, fight: Fight, camps: Mapping[Role, SideOnMap], referee: Referee) -> None:
        self.fight, self.camps, self.referee = fight, camps, referee
        self.rules, ratings = referee.rules[Rules], referee.rules[Ratings]
        nations = {
            role: dict.fromkeys(s.nation for s in fight.side(role).values()) for role in ROLES
        }
        self.ratings = {nation: ratings.of(nation) for role in ROLES for nation in nations[role]}
        self.british = [role for role in ROLES if "britain" in map(navy_of, nations[role])]
        self.bulletin = display.Bulletin(referee, fight, any(map(self._is_asked, ROLES)))

    def introduce(self) -> None:
        for role in ROLES:
            navies = Counter(squadron.nation for squadron in self.fight.side(role).values())
            parts = [
                f"{count} of {titled(nation)} at rating {self.ratings[nation]}"
                for nation, count in navies.items()
            ]
            limit = self.line_limit(role)
            line = f"; the line holds {limit}" if navies.total() > limit else ""
            self.referee.say("{}: {}{}.", role.capitalize(), listed(parts), line)

    def fight_on(self) -> None:
        """To the end, or to a choice that waits for a player."""
        stages = {
            "line": self._form_line,
            "fire": self._shot,
            "withdraw": self._offer_withdrawal,
            "haven": self._choose_haven,
            "prizes": self._choose_prize_port,
        }
        self._play(lambda: stages[self.fight.stage](), lambda: self.fight.stage == "over")
        self.bulletin.close_round()
        if self.referee.paused and self.fight.loser is None:
            self._show_board()

    def _play(self, step: Callable[[], None], is_done: Callable[[], bool]) -> None:
        self.referee.play(None, lambda _: step(), lambda _: bool(self.referee.paused) or is_done())

    def line_limit(self, role: Role) -> int:
        return self.rules.british_line if role in self.british else self.rules.line

    def _ship(self, squadron: Squadron) -> Ship:
        return Ship(self.ratings[squadron.nation], cast(Damage, squadron.state), squadron.fired)

    def _ships(self, squadrons: Mapping[str, Squadron]) -> dict[str, Ship]:
        return {key: self._ship(squadron) for key, squadron in squadrons.items()}

    def _show_board(self) -> None:
        names = {role: camp.name for role, camp in self.camps.items()}
        self.referee.show(display.board(self.fight, names, self.ratings))

    # Choices

    def _is_player(self, role: Role) -> bool | None:
        return None if self.fight.players is None else self.fight.players in (role, "both")

    def _is_asked(self, role: Role) -> bool:
        orders, player = self.referee.inputs, self._is_player(role)
        return not orders.auto and (bool(orders.ask) if player is None else player)

    def _choose(
        self,
        role: Role,
        options: Options | Callable[[], Options],
        advice: str | Callable[[], str],
        question: str,
        *words: object,
    ) -> str:
        name, player = self.camps[role].name, self._is_player(role)
        return self.referee.choose(
            CHOOSE, options, advice, "{}: " + question, name, *words, player=player, owner=role
        )

    # A round

    def _form_line(self) -> None:
        fight = self.fight
        with self.referee.folded() if any(map(self._must_pick, ROLES)) else nullcontext() as part:
            self._play(self._fill_gap, lambda: not any(map(self._gaps, ROLES)))
        self.bulletin.line_formed(part)
        if not self.referee.paused and not self._is_decided():
            fight.stage = "fire"
            orders = self.referee.inputs
            # With no game to stop in, the prompts come mid-report and need the board before them.
            if orders.ask and not orders.resumable and self.bulletin.is_watched:
                self._show_board()

    def _gaps(self, role: Role) -> int:
        """The places in the line that the reserve can fill."""
        places = self.line_limit(role) - len(self.fight.line(role))
        return max(0, min(places, len(self.fight.reserve(role))))

    def _must_pick(self, role: Role) -> bool:
        """Reserves are undamaged, so there is a choice only between nations."""
        reserve = self.fight.reserve(role).values()
        return 0 < self._gaps(role) < len(reserve) and len({ship.nation for ship in reserve}) > 1

    def _fill_gap(self) -> None:
        role = next(filter(self._gaps, ROLES))
        reserve = self.fight.reserve(role)
        first: dict[str, str] = {}
        for key, squadron in reserve.items():
            first.setdefault(squadron.nation, key)
        key = first[max(first, key=self.ratings.__getitem__)]
        if self._must_pick(role):
            options = {k: f"{titled(k)}, rating {self.ratings[n]}" for n, k in first.items()}
            question = "which squadron joins the line, with {} to fill?"
            key = self._choose(role, options, key, question, counted(self._gaps(role), "place"))
        reserve[key].reserve = False
        self.bulletin.joins_line(key)

    def _shot(self) -> None:
        fight = self.fight
        if not any(fight.ready(role) for role in ROLES):
            self._end_round()
            return
        shots: list[display.Shot] = []
        with self.referee.folded() as part:
            self._play(lambda: self._towards_shot(shots), lambda: bool(shots))
        for shot in shots:
            self.bulletin.shot(shot, part)

    def _towards_shot(self, shots: list[display.Shot]) -> None:
        fight = self.fight
        ready = fight.ready(fight.acting) if fight.acting else {}
        if fight.acting is None or not ready:
            fight.acting = self._who_fires()
        elif fight.firer not in ready:
            fight.firer = self._pick_firer(fight.acting, self._ships(ready))
        else:
            shots.append(self._fire(fight.acting, str(fight.firer)))
            fight.acting = fight.firer = None

    def _who_fires(self) -> Role:
        able = [role for role in ROLES if self.fight.ready(role)]
        if len(able) == 1:
            return able[0]
        favoured, chance = ROLES[0], 50
        if len(self.british) == 1:
            favoured, chance = self.british[0], self.rules.british_initiative
        if lead := self.camps[favoured].admiral - self.camps[OTHER[favoured]].admiral:
            chance += lead * self.referee.rules[AdmiralRules].who_fires
        name = self.camps[favoured].name
        wins = self.referee.at_most(d(100), chance, "gives {} the shot", name)
        role = favoured if wins else OTHER[favoured]
        self.referee.say("{} has the shot.", self.camps[role].name)
        return role

    def _pick_firer(self, role: Role, ready: Mapping[str, Ship]) -> str:
        if len(set(ready.values())) == 1:
            return next(iter(ready))
        return self._choose(
            role,
            lambda: {k: display.firer_option(self.referee, role, k, s) for k, s in ready.items()},
            lambda: doctrine.most_dangerous(self.referee.rules, ready),
            "which squadron fires?",
        )

    def _fire(self, role: Role, key: str) -> display.Shot:
        squadron, enemies = self.fight.side(role)[key], self.fight.line(OTHER[role])
        firer, targets, referee = self._ship(squadron), self._ships(enemies), self.referee
        aimed_at = next(iter(targets))
        if len(set(targets.values())) > 1:
            aimed_at = self._choose(
                role,
                lambda: {
                    other: display.target_option(referee, role, firer, other, target)
                    for other, target in targets.items()
                },
                lambda: doctrine.most_dangerous(referee.rules, targets),
                "{} fires on which squadron?",
                titled(key),
            )
        target, names = targets[aimed_at], fire.Cast(titled(key), titled(aimed_at))
        facts = fire.Facts(firer.rating, firer.damage, target.rating, target.damage, names)
        outcome = referee.call(fire.PROCEDURE, facts, with_umpires=role == "attacker")
        squadron.fired, enemies[aimed_at].state = True, outcome.target
        return display.Shot(facts, outcome)

    def _end_round(self) -> None:
        self.bulletin.close_round()
        for role in ROLES:
            for squadron in self.fight.side(role).values():
                squadron.fired = False
        if self._is_decided():
            return
        if self.fight.round >= self.rules.withdrawal_from_round:
            self.fight.stage, self.fight.acting = "withdraw", "attacker"
        else:
            self._next_round()

    def _next_round(self) -> None:
        self.fight.round, self.fight.stage, self.fight.acting = self.fight.round + 1, "line", None

    def _is_decided(self) -> bool:
        for role in ROLES:
            if not self.fight.afloat(role):
                self.fight.loser, self.fight.stage = role, "prizes"
                return True
        return False

    # The end

    def _offer_withdrawal(self) -> None:
        fight = self.fight
        role = fight.acting or "attacker"
        if not self.camps[role].cornered and self._withdraws(role):
            fight.loser, fight.stage, fight.acting = role, "haven", None
        elif role == "attacker":
            fight.acting = "defender"
        else:
            self._next_round()

    def _withdraws(self, role: Role) -> bool:
        fight, rules = self.fight, self.referee.rules
        own, enemy = (
            doctrine.strength(
                rules, self._ships(fight.afloat(side)).values(), self.line_limit(side)
            )
            for side in (role, OTHER[role])
        )
        gives_way = doctrine.withdraws(own, enemy, fight.count(role, "intact", "heavy"))
        answer = self._choose(
            role,
            lambda: display.withdrawal_options(fight, role),
            "withdraw" if gives_way else "fight",
            "fight on, or withdraw?",
        )
        return answer == "withdraw"

    def _choose_haven(self) -> None:
        fight, role = self.fight, cast(Role, self.fight.loser)
        if fight.count(role, "intact", "heavy"):
            fight.haven = self._place(role, self.camps[role].havens, "withdraw to where?")
        fight.stage = "prizes"

    def _choose_prize_port(self) -> None:
        fight, role = self.fight, OTHER[cast(Role, self.fight.loser)]
        if prizes_of(fight, role) or (self.rules.retaken_refit and fight.count(role, "captured")):
            ports = self.camps[role].prize_ports
            fight.prize_port = self._place(role, ports, "send the prizes to which port?")
        fight.stage = "over"

    def _place(self, role: Role, places: Mapping[str, str], question: str) -> str | None:
        return self._choose(role, places, next(iter(places)), question) if places else None
