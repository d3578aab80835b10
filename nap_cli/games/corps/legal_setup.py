"""A side's deployment in steps: an area for each piece, and then for each vedette."""

from collections.abc import Mapping
from functools import partial

from nap_cli.engine.decision import Decision, Option
from nap_cli.engine.order import Order
from nap_cli.games.corps.procedures import setup
from nap_cli.games.corps.state import CorpsGame, Nation
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted, listed

DEPLOY, READY_MADE = "deploy", "ready-made deployment"

_MOST_REMEMBERED = 50_000
# Whether the terms can still be met is slow to find, and the same in every game of a scenario.
_can_be_met: dict[object, bool] = {}


class LegalSetup:
    """Only those steps are offered after which the terms can still be met."""

    def __init__(self, game: CorpsGame, nation: Nation, rules: Rulebook) -> None:
        self.game, self.nation, self.rules = game, nation, rules[setup.Rules]
        self.areas = setup.deployment_areas(game, nation) or list(game.areas or ())
        own = setup.starting(game, nation)
        self.pieces = [key for key, at in own.items() if at is None]
        standing = tuple((key, at, key in game.corps) for key, at in own.items())
        ground = tuple((k, a.zone, a.deployment) for k, a in (game.areas or {}).items())
        self._scenario = hash((rules, nation, game.fog_of_war, standing, ground))

    def completed(self, place: Mapping[str, str]) -> setup.Facts:
        """These placements, with the rest as `setup.example` would have them."""
        begun = setup.deployed(self.game, self.nation, setup.Facts(place))
        rest = setup.example(begun, self.nation, self.rules)
        return setup.Facts({**rest.place, **place}, rest.vedettes)

    def faults(self, facts: setup.Facts) -> list[str]:
        whole = setup.deployed(self.game, self.nation, facts)
        return list(setup.faults(whole, self.nation, self.rules))

    def decision(self) -> Decision:
        first = self._step({})
        whole = Option(READY_MADE, self._order(self.completed({})), "Spread out evenly", "At once")
        return first._replace(options=[*first.options, whole])

    def _can_go_on(self, place: Mapping[str, str]) -> bool:
        key = self._scenario, tuple(place.items())
        if key not in _can_be_met:
            if len(_can_be_met) > _MOST_REMEMBERED:
                _can_be_met.clear()
            _can_be_met[key] = not self.faults(self.completed(place))
        return _can_be_met[key]

    def _step(self, place: Mapping[str, str]) -> Decision:
        """The next piece that has a choice of areas. One that has none is simply placed."""
        for key in self.pieces[len(place) :]:
            areas = [area for area in self.areas if self._can_go_on({**place, key: area})]
            if len(areas) > 1:
                options = [
                    Option(
                        f"{key} at {area}",
                        partial(self._step, {**place, key: area}),
                        partial(self._company, place, area),
                        "Deploy",
                        area,
                    )
                    for area in areas
                ]
                return Decision(self.nation, f"Where does {self.game.name(key)} start?", options)
            place = {**place, key: areas[0] if areas else self.completed(place).place[key]}
        return self._vedettes(self.completed(place))

    def _vedettes(self, facts: setup.Facts) -> Decision:
        game, most = self.game, self.rules.vedettes.get(self.game.part_of(self.nation), 0)
        placed = len(game.vedettes.keys() & setup.starting(game, self.nation))
        left = most - placed - len(facts.vedettes) if game.fog_of_war else 0
        done = Option(DEPLOY, self._order(facts), "As ordered", "Finish", "done")
        if left <= 0:
            return Decision(self.nation, "All are placed.", [done])
        options = [
            Option(
                f"vedette at {area}",
                partial(self._vedettes, setup.Facts(facts.place, (*facts.vedettes, area))),
                partial(self._company, facts.place, area),
                "Vedettes",
                area,
            )
            for area in self.areas
        ]
        prompt = f"Place up to {counted(left, 'more vedette')}, and deploy."
        return Decision(self.nation, prompt, [*options, done])

    def _company(self, place: Mapping[str, str], area: str) -> str:
        there = [self.game.name(key) for key, at in place.items() if at == area]
        return f"with {listed(there)}" if there else ""

    def _order(self, facts: setup.Facts) -> Order:
        return Order(
            "corps.setup", (self.nation,), {"place": facts.place, "vedettes": facts.vedettes}
        )
