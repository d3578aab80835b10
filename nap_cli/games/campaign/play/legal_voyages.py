"""Every voyage that a fleet may be ordered to make, in steps."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import NamedTuple

from nap_cli.engine.decision import Decision, Option
from nap_cli.engine.order import Order, Value, order
from nap_cli.games.campaign.naval import voyage
from nap_cli.games.campaign.naval.procedures import sail
from nap_cli.games.campaign.naval.procedures.regroup import strength
from nap_cli.games.campaign.naval.voyage import Range
from nap_cli.games.campaign.play.legal_marches import route_text
from nap_cli.games.campaign.state import sea_map
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.turn_order import deciding_for
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import counted


class Squadrons(NamedTuple):
    """A fleet, with those that merge into it and the squadrons that part from it as it sails."""

    key: str
    with_: tuple[str, ...] = ()
    detach: int = 0


class LegalVoyages:
    """Built from the predicates with which `naval.sail` refuses."""

    def __init__(
        self, game: Campaign, rules: Rulebook, nations: Collection[str], has_activation: bool
    ) -> None:
        self.game, self.most = game, rules[Range].moves
        self.fleets = {
            key: one for key, one in (game.fleets or {}).items() if one.nation in nations
        }
        self.fit = [key for key in self.fleets if not voyage.why_unfit_to_sail(game, key)]
        self.has_activation = has_activation

    def goals(self, key: str) -> Iterator[str]:
        """The seas and friendly ports within the moves that a fleet has left."""
        game, fleet = self.game, self.fleets[key]
        if fleet.sailed or self.has_activation:
            near = sea_map.within(game, str(fleet.at), self.most - fleet.sailed)
            yield from (at for at in near if sea_map.is_open_to(game, fleet.nation, at))

    def can_attack(self, key: str) -> bool:
        """Whether a fleet that has not fought this turn shares a sea with the enemy."""
        fleet = self.fleets.get(key)
        if fleet is None or key not in self.fit or sea_map.is_port(self.game, str(fleet.at)):
            return False
        return bool(sea_map.enemy_fleets(self.game, fleet.nation, str(fleet.at)))

    def options(self) -> Iterator[Option]:
        """A step for each fleet that can sail, and an attack for each that can fight."""
        for key in self.fit:
            fleet = self.fleets[key]
            label = f"{strength(fleet)}, in {sea_map.name_of(self.game, str(fleet.at))}"
            if any(self.goals(key)):
                yield Option(
                    f"sail {key}", partial(self._drafting, Squadrons(key)), label, "Fleets"
                )
            if self.can_attack(key):
                battle = order("naval.battle", str(fleet.at), attacker=key, players="both")
                odds = partial(self._battle, key)
                yield Option(f"attack with {key}", battle, label, "Fleets", odds=odds)

    def _battle(self, key: str) -> tuple[Campaign, Order]:
        return self.game, order("naval.battle", str(self.fleets[key].at), attacker=key)

    def _drafting(self, draft: Squadrons) -> Decision:
        game, fleet, options = self.game, self.fleets[draft.key], []
        for goal in self.goals(draft.key):
            enemy = (
                0
                if sea_map.is_port(game, goal)
                else sea_map.enemy_squadrons(game, fleet.nation, goal)
            )
            label = f"{counted(enemy, 'enemy squadron')} there" if enemy else ""
            hosts = (key for key in self.fleets if not sail.why_no_join(game, draft.key, key, goal))
            for host in (None, *hosts):
                flags: dict[str, Value | None] = {
                    "with": draft.with_,
                    "detach": draft.detach,
                    "join": host,
                }
                given = Order(Range.RULE, (draft.key, goal), {k: v for k, v in flags.items() if v})
                options.append(Option(route_text((goal,), host), given, label, "Where to"))
        total = sum(self.fleets[key].squadrons or 0 for key in (draft.key, *draft.with_))
        if not (draft.detach or fleet.sailed):
            for key in self.fleets:
                if key not in draft.with_ and not sail.why_no_merge(game, draft.key, key):
                    more = partial(self._drafting, draft._replace(with_=(*draft.with_, key)))
                    options.append(
                        Option(f"with {key}", more, strength(self.fleets[key]), "Take along")
                    )
            for count in range(1, total):
                more = partial(self._drafting, draft._replace(detach=count))
                options.append(
                    Option(
                        f"detach {counted(count, 'squadron')}", more, "", "Send off by themselves"
                    )
                )
        ships = counted(draft.detach or total, "squadron")
        prompt = f"{name_in(game.fleets, draft.key)} sails with {ships}."
        return Decision(deciding_for(game, fleet.nation), prompt, options)
