"""Every march and convoy that a force may be ordered to make, in steps."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, repeat
from typing import NamedTuple

from nap_cli.engine.decision import Decision, Option, OrderSteps
from nap_cli.engine.order import Order, order
from nap_cli.games.campaign.naval.procedures import convoy
from nap_cli.games.campaign.naval.voyage import Range
from nap_cli.games.campaign.procedures import move, reorganise
from nap_cli.games.campaign.rules.pieces import ArmySize, Pieces
from nap_cli.games.campaign.rules.select_pieces import (
    describe_pieces,
    detachment,
    parse_counts,
    pick_pieces,
    remainder,
)
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.armies import combined, with_force
from nap_cli.games.campaign.state.diplomacy import are_enemies
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.geography import holds_enemy, land_borders, why_no_entry
from nap_cli.games.campaign.state.logistics import fort_against
from nap_cli.games.campaign.state.occupation import arrived, forces_in
from nap_cli.games.campaign.state.pieces import Force, Unit
from nap_cli.games.campaign.state.turn_order import deciding_for
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import listed
from nap_cli.text.matching import slug

Route = tuple[str, ...]
Combat = Callable[[], tuple[Campaign, Order]]
_PARTINGS = {"detach": "Only some march, a general first", "leave": "Some stay behind"}


class Marchers(NamedTuple):
    """A force, with what merges into it and what parts from it as it sets out."""

    key: str
    force: Force
    with_: tuple[str, ...] = ()
    parting: str = ""  # `detach` or `leave`, once pieces have been picked
    pieces: tuple[str, ...] = ()

    def order(self, route: Route, host: str | None = None) -> Order:
        flags = {"with": self.with_, self.parting: self.pieces, "join": host}
        given = {flag: value for flag, value in flags.items() if value}
        return Order(move.Rules.RULE, (self.key, *route), given)

    @property
    def path(self) -> OrderSteps:
        """The texts of the options that lead to these marchers."""
        words = chain([self.parting], repeat("also"))
        picks = chain.from_iterable(zip(words, self.pieces, strict=False))
        return self.key, *(f"with {other}" for other in self.with_), *picks


def route_text(route: Route, host: str | None = None) -> str:
    """The last step of an order to march."""
    text = f"to {' then '.join(route)}"
    return f"{text} join {host}" if host else text


def generals_of(force: Force) -> list[str]:
    """What an order calls each of the force's generals."""
    staff = enumerate(force.generals or (), 1)
    return [slug(general.name or f"general {number}") for number, general in staff]


class LegalMarches:
    """Built from the predicates with which `campaign.move` and `naval.convoy` refuse."""

    def __init__(self, game: Campaign, rules: Rulebook, nations: Collection[str]) -> None:
        self.game, self.rules, self.size = game, rules, rules[ArmySize]
        self.ready = {
            key: force
            for key, force in game.forces.items()
            if force.nation in nations and force.at and not move.why_halted(game, key)
        }
        self.leaders = [key for key, force in self.ready.items() if force.generals]
        self._steps: dict[tuple[str, str], list[str]] = {}

    def steps(self, key: str, start: str) -> list[str]:
        """The regions that this force's nation may enter from one."""
        game, nation = self.game, self.game.forces[key].nation
        if (nation, start) not in self._steps:
            near = land_borders(game).get(start, ())
            self._steps[nation, start] = [
                at for at in near if not move.why_no_march(game, key, start, at)
            ]
        return self._steps[nation, start]

    def routes(self, key: str) -> Iterator[Route]:
        """Each march of one region, and then each forced march of two."""
        force = self.game.forces[key]
        firsts = self.steps(key, str(force.at))
        yield from ((at,) for at in firsts)
        for first in firsts:
            if not move.why_no_forced_march(self.game, force.nation, first):
                yield from ((first, at) for at in self.steps(key, first) if at != force.at)

    def may_march(self, key: str, route: Route) -> bool:
        """Whether this is one of its `routes`."""
        force, first = self.game.forces[key], route[0]
        if first not in self.steps(key, str(force.at)):
            return False
        if not route[1:]:
            return True
        goes_on = route[1] != force.at and route[1] in self.steps(key, first)
        return goes_on and not move.why_no_forced_march(self.game, force.nation, first)

    def escorts(self, key: str, path: Sequence[str]) -> list[str]:
        """The fleets that may sail with this force along a path."""
        game = self.game
        near = {
            **sea_map.fleets_at(game, str(game.forces[key].at)),
            **sea_map.fleets_at(game, path[0]),
        }
        return [one for one in near if not convoy.why_no_escort(game, self.rules, key, one, path)]

    def hosts(self, force: Force, goal: str) -> list[str]:
        """The forces that this one may merge into on arrival."""
        there = forces_in(self.game, goal).items()
        own = (key for key, other in there if other.nation == force.nation)
        return [key for key in own if not move.why_no_join(self.game, self.rules, force, key, goal)]

    def fits(self, force: Force) -> bool:
        """Whether it may march as it is."""
        return bool(force.generals) and not self.size.excess(self.game, force, "")

    def alongside(self, marchers: Marchers) -> Iterator[Marchers]:
        """The marchers with each other force that may merge into them."""
        force = marchers.force
        for key, other in self.ready.items():
            if (other.nation, other.at) == (force.nation, force.at) and key not in (
                marchers.key,
                *marchers.with_,
            ):
                merged = combined([force, other])
                if self.fits(merged):
                    yield Marchers(marchers.key, merged, (*marchers.with_, key))

    def landings(self, key: str) -> Iterator[tuple[str, list[str]]]:
        """Each coast that a convoy of this force may make for, with the way there."""
        game, force = self.game, self.game.forces[key]
        if not (game.regions or {})[str(force.at)].ports or convoy.why_no_embarking(
            game, key, self.rules
        ):
            return
        most = self.rules[Range].moves + 1
        for at in sea_map.within(game, str(force.at), most):
            is_open = sea_map.is_port(game, at) and not why_no_entry(game, force.nation, at)
            if is_open and (path := sea_map.course(game, force.nation, str(force.at), at)):
                yield at, path

    def options(self) -> Iterator[Option]:
        """Each plain march, and for each force a step that leads to all its other orders."""
        for key in self.leaders:
            marchers, at = Marchers(key, self.ready[key]), str(self.ready[key].at)
            steps, group = (
                self.steps(key, at),
                f"{name_in(self.game.forces, key)}, in {name_in(self.game.regions, at)}",
            )
            for to in steps if self.fits(marchers.force) else ():
                march, meets = marchers.order((to,)), partial(self._meets, key, to)
                odds = self._battle(marchers, (to,))
                yield Option(f"{key} to {to}", march, meets, group, odds=odds)
            if steps or any(self.landings(key)):
                label = "further, by sea, or with other pieces"
                yield Option(key, partial(self._drafting, marchers), label, group)

    def _meets(self, key: str, place: str) -> str:
        game, nation = self.game, self.game.forces[key].nation
        there = forces_in(game, place).items()
        foes = [
            f"{name_in(game.forces, k)}, {one.size}"
            for k, one in there
            if are_enemies(game, nation, one.nation)
        ]
        if fort := fort_against(game, nation, place):
            foes.append(f"a fort of level {fort}")
        return f"meets {listed(foes)}" if foes else ""

    def _drafting(self, marchers: Marchers) -> Decision:
        game, key, force = self.game, marchers.key, self.marching(marchers)
        options = list(self._destinations(marchers, force)) if self.fits(force) else []
        if not (marchers.with_ or marchers.pieces):
            options += self._convoys(key)
        if self.steps(key, str(force.at)):
            for more in () if marchers.pieces else self.alongside(marchers):
                label = describe_pieces(game.forces[more.with_[-1]])
                options.append(
                    Option(
                        f"with {more.with_[-1]}", partial(self._drafting, more), label, "Take along"
                    )
                )
            options += self._partings(marchers)
        prompt = f"{name_in(game.forces, key)} marches with {describe_pieces(force)}."
        return Decision(deciding_for(game, force.nation), prompt, options)

    def _destinations(self, marchers: Marchers, force: Force) -> Iterator[Option]:
        near = self.steps(marchers.key, str(force.at))
        for route in self.routes(marchers.key):
            group, label = (
                "By forced march" if route[1:] else "Where to",
                partial(self._meets, marchers.key, route[-1]),
            )
            for host in (None, *self.hosts(force, route[-1])):
                # Where only a forced march reaches, its first region may be left out.
                alias = route_text(route[1:], host) if route[-1] not in near else ""
                march, odds = marchers.order(route, host), self._battle(marchers, route)
                yield Option(route_text(route, host), march, label, group, alias, odds=odds)

    def _battle(self, marchers: Marchers, route: Route) -> Combat | None:
        """The battle that this march would bring on, if it meets the enemy's units."""
        if not holds_enemy(self.game, marchers.force.nation, route[-1], by_units=True):
            return None

        def staged_battle() -> tuple[Campaign, Order]:
            game = with_force(self.game, marchers.key, self.marching(marchers))
            for other in marchers.with_:
                game = with_force(game, other, None)
            for at in route:
                game = arrived(game, marchers.key, at, forced_march=at != route[0])
            return game, order("land.battle", marchers.key)

        return staged_battle

    def _convoys(self, key: str) -> Iterator[Option]:
        for at, path in self.landings(key):
            label = partial(self._meets, key, at)
            yield Option(f"by sea to {at}", order(convoy.Rules.RULE, key, at), label, "By sea")
            for fleet in self.escorts(key, path):
                escorted = order(convoy.Rules.RULE, key, at, escort=fleet)
                yield Option(f"by sea to {at} escorted by {fleet}", escorted, label, "By sea")

    def _parts(self, marchers: Marchers) -> tuple[Force, Force]:
        """The pieces that march, and those that stay."""
        pick = pick_pieces(marchers.force, marchers.key, marchers.pieces, self.rules[Pieces])
        parts = detachment(marchers.force, pick), remainder(marchers.force, pick)
        return parts if marchers.parting == "detach" else (parts[1], parts[0])

    def marching(self, marchers: Marchers) -> Force:
        """The pieces that set out."""
        return self._parts(marchers)[0] if marchers.pieces else marchers.force

    def _partings(self, marchers: Marchers) -> Iterator[Option]:
        """The steps that lead to picking a piece, or one more, to detach or to leave behind."""
        steps = {"also": "One more kind of piece"} if marchers.pieces else _PARTINGS
        for word, label in steps.items():
            parting = marchers if marchers.pieces else marchers._replace(parting=word)
            if any(self._picks(parting)):
                yield Option(word, partial(self._picking, parting), label, "Split")

    def _picking(self, marchers: Marchers) -> Decision:
        prompt = (
            f"What else does it {marchers.parting}?"
            if marchers.pieces
            else f"What does it {marchers.parting}?"
        )
        side = deciding_for(self.game, marchers.force.nation)
        return Decision(side, prompt, list(self._picks(marchers)))

    def _picks(self, marchers: Marchers) -> Iterator[Option]:
        """Each general, or so many units of one kind, that may be picked next."""
        picked = {what for _, what in parse_counts(marchers.pieces)}
        for what, phrases in self._kinds(marchers.force).items():
            for phrase in () if what in picked else phrases:
                more = marchers._replace(pieces=(*marchers.pieces, phrase))
                if self.may_part(more):
                    yield Option(phrase, partial(self._drafting, more))

    def may_part(self, marchers: Marchers) -> bool:
        """Whether the pieces that have been picked may be parted from the rest."""
        going, staying = self._parts(marchers)
        if not self.fits(going) or reorganise.is_empty(staying):
            return False
        new, old = (going, staying) if marchers.parting == "detach" else (staying, going)
        whole = marchers.force
        return not reorganise.why_too_large(self.game, self.rules, whole, (new, ""), (old, ""))

    def kind_of(self, force: Force, unit: Unit) -> str:
        """What an order calls a unit of this force."""
        cv_of = self.rules[Pieces].cv_of
        values = {cv_of(one) for one in force.units or () if one.type == unit.type}
        return f"{unit.type} cv {cv_of(unit)}" if len(values) > 1 else unit.type

    def count_kinds(self, force: Force, units: Iterable[Unit]) -> Counter[str]:
        """How many of these units of the force there are of each kind that an order can name."""
        counts = Counter[str]()
        for unit in units:
            counts[self.kind_of(force, unit)] += unit.count
        return counts

    def _kinds(self, force: Force) -> dict[str, list[str]]:
        """Each general and each kind of unit, with the phrases for one of them or more."""
        counts = self.count_kinds(force, force.units or ())
        counts["supply-train"] = force.supply_trains
        units = {what: [f"{n + 1} {what}" for n in range(count)] for what, count in counts.items()}
        return {name: [name] for name in generals_of(force)} | units
