"""Reads a line of a campaign's order sheet: whose order it is, and in which phase."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from nap_cli.engine.play.sheet_terms import ANSWER, Placed
from nap_cli.errors import Refusal
from nap_cli.games.campaign.economy import catalogue
from nap_cli.games.campaign.state import sea_map, seats
from nap_cli.games.campaign.state.diplomacy import DIPLOMACY, is_seated_neutral, nation_of
from nap_cli.games.campaign.state.fleets import Fleet
from nap_cli.games.campaign.state.game import Campaign
from nap_cli.games.campaign.state.pieces import Force
from nap_cli.games.campaign.state.turn_order import deciding_for, month_so_far
from nap_cli.games.common.state_updates import name_in
from nap_cli.rulebook.rulebook import Rulebook
from nap_cli.text.english import listed, quoted
from nap_cli.text.matching import slug, suggestion, words_of

POLITICS, MOVES, BUYING = PARTS = "politics", "moves", "buying"

_ON_NATIONS = ("declare", "armistice", "court")
_ON_REGIONS = ("recruit", "annex", "foment", "suppress")
_VERBS = {
    **dict.fromkeys((*_ON_NATIONS, *_ON_REGIONS, "spy"), POLITICS),
    **dict.fromkeys(("buy", "subsidise", "subsidize"), BUYING),
}
_OF_BATTLES = (
    "all advance area attacks auto center centre continue deploy done fill forward in left line "
    "right order passes phase round recovers reserve routed skirmish square starts"
)
_COUNTS = {"a": "1", "an": "1", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5"}
_MARCHING = ("march", "marches", "move", "moves")  # words that an order to march may do without
WORDS = (
    f"{' '.join(_VERBS)} {POLITICS} {MOVES} {BUYING} {_OF_BATTLES} end war on with and at the "
    "then join by sea escorted detach also sail squadrons points cv general for peace offer "
    "network supply train biscay atlantic leads fort depot cossacks "
    f"{' '.join((*_COUNTS, *_MARCHING))}"
)
ANSWERS = (
    "stand avoid fight sue accept decline refuse retreat pursue attack defend withdraw to "
    "spend keep send pass restore leave"
)

P = TypeVar("P", Force, Fleet)


def placed_line(view: Campaign, rules: Rulebook, seat: str, text: str) -> Placed:
    """A seat with several nations may name one first, as in `russia: court prussia`."""
    nations, (named, colon, rest) = seats.nations_played_by(view, seat), text.partition(":")
    if colon and rest.strip() and (key := _leading(words_of(named), _spellings(view.nations))):
        if key[0] not in nations:
            raise Refusal(f"{name_in(view.nations, key[0])} takes no orders from this seat.")
        nations, text = [key[0]], rest.strip()
    return _Line(view, rules, seat, nations, text).placed()


class _Line:
    """One line of a sheet, read by its first words."""

    def __init__(
        self, game: Campaign, rules: Rulebook, seat: str, nations: Sequence[str], text: str
    ) -> None:
        self.game, self.rules, self.seat, self.nations, self.text = game, rules, seat, nations, text
        self.words = words_of(text)
        if self.words[1:] and self.words[0] in _MARCHING:
            del self.words[0]

    def placed(self) -> Placed:
        game, (first, *rest) = self.game, self.words
        forces = with_arrivals(game.forces, [event.forces for event in game.schedule])
        spellings, answers = _spellings(forces), ANSWERS.split()
        if self.words[-1] == "leads" and (force := _leading(self.words, spellings)):
            return Placed(f"{force[0]} leads", ANSWER)
        if first == "sail" or self.words[:2] == ["attack", "with"]:
            return self._voyage(rest if first == "sail" else rest[1:])
        if first == "end" and (part := _only(PARTS, rest[:1])):
            return self._of(part)
        if first in answers or self._is_congress(first):
            return Placed(self.text, ANSWER)
        if first not in _VERBS and (force := _leading(self.words, spellings)):
            return self._march(
                force[0],
                forces[force[0]],
                [w for w in self.words[force[1] :] if w not in _MARCHING],
            )
        if verb := _only(list(_VERBS), [first]):
            return self._political(verb) if _VERBS[verb] == POLITICS else self._purchase(verb)
        # A battle's board numbers its units and squadrons, and a sea is where a fleet puts out.
        is_of_battle = first in _OF_BATTLES.split() or any(
            map(str.isdecimal, first + self.text[-1])
        )
        if is_of_battle or _only(answers, [first]) or slug(self.text) in sea_map.places(game):
            return Placed(self.text, ANSWER)
        hint = suggestion(first, [*_VERBS, "sail", *answers, *forces])
        raise Refusal(f"No order begins with {quoted(first)}.{hint}")

    def _is_congress(self, verb: str) -> bool:
        victors = self.game.congress.waiting if self.game.congress else ()
        return verb == "annex" and any(nation in victors for nation in self.nations)

    def _of(self, part: str, order: str = "", nation: str | None = None) -> Placed:
        """It is for this nation if the seat plays it, and else for the seat's first."""
        if not self.nations:
            raise Refusal("This seat has no nation that takes a turn.")
        waiting = [key for key in self.nations if part in parts_left(self.game, key)]
        nation = nation if nation in self.nations else (waiting or self.nations)[0]
        return Placed(order or self.text, f"{nation} {part}")

    def _political(self, verb: str) -> Placed:
        game = self.game
        if not game.lists(DIPLOMACY) and verb != "spy":
            raise Refusal(f"This game does not list {DIPLOMACY} in its rules.")
        target = [word for word in self.words[1:] if word not in ("war", "on", "with", "in")]
        if verb in _ON_NATIONS:
            majors = {key: game.nations[key] for key in seats.major_nations(game)}
            _named(target, _spellings(majors), "major nation")
        elif verb in _ON_REGIONS:
            regions = game.regions or {}
            owner = regions[_named(target, _spellings(regions), "region")].owner
            return self._of(POLITICS, nation=owner if verb == "suppress" else None)
        return self._of(POLITICS)

    def _purchase(self, verb: str) -> Placed:
        game, words = self.game, [_COUNTS.get(word, word) for word in self.words[1:]]
        if not game.lists("economy"):
            raise Refusal("This game does not list economy in its rules.")
        if verb != "buy":
            return self._of(BUYING, " ".join(["subsidise", *words]))
        count = int(words.pop(0)[:4]) if words[:1] and words[0].isdecimal() else 1
        end = next((at for at, word in enumerate(words) if word in ("in", "at")), len(words))
        what, prices, regions = (
            " ".join(words[:end]),
            self.rules[catalogue.Rules],
            game.regions or {},
        )
        site = _leading(words[end + 1 :], _spellings(regions))
        if any(word.isdecimal() for word in words) or (site and words[end + 1 + site[1] :]):
            raise Refusal("Give each purchase a line of its own, as in: buy 2 infantry in REGION.")
        piece = catalogue.piece_named(_only(prices.for_sale, [slug(what)]) or what, prices)
        if piece is None:
            raise Refusal(f"{quoted(what)} is not for sale.{suggestion(what, prices.for_sale)}")
        bought = catalogue.spoken(piece) if count == 1 else catalogue.spoken_count(piece, count)
        place = _named(words[end + 1 :], _spellings(regions), "region") if words[end:] else None
        order = f"buy {bought} in {place}" if place else f"buy {bought}"
        return self._of(BUYING, order, regions[place].owner if place else None)

    def _march(self, key: str, force: Force, rest: Sequence[str]) -> Placed:
        placed = self._move_of(key, force.nation, " ".join([key, *rest]))
        if not rest:
            raise Refusal(f"Say where it goes, as in: {key} to REGION.")
        for at, word in enumerate(rest):
            if word in ("to", "then"):
                _named(rest[at + 1 :], _spellings(self.game.regions or {}), "region")
        return placed

    def _voyage(self, words: Sequence[str]) -> Placed:
        game = self.game
        fleets = with_arrivals(game.fleets or {}, [event.fleets for event in game.schedule])
        key = _named(words, _spellings(fleets), "fleet")
        if "to" in words:
            places = {
                at: [[*words_of(at)], words_of(name)] for at, name in sea_map.places(game).items()
            }
            _named(words[words.index("to") + 1 :], places, "sea or port")
        return self._move_of(key, fleets[key].nation, self.text)

    def _move_of(self, key: str, nation: str, order: str) -> Placed:
        game = self.game
        mover, has_side = seats.patron_of(game, nation), nation_of(game, nation).side
        if mover not in self.nations or not (has_side or is_seated_neutral(game, nation)):
            own = listed((name_in(game.nations, one) for one in self.nations), "or") or "this seat"
            whose = name_in(game.nations, nation)
            raise Refusal(f"{key} is {whose}'s, and takes no orders from {own}.")
        return Placed(order, f"{mover} {MOVES}")


def parts_left(game: Campaign, nation: str) -> tuple[str, ...]:
    """The nation's phases that are not over in this month, with its buying if there is a round."""
    now = month_so_far(game)
    if now.phase in ("attrition", "capitals", "peace"):
        return ()
    if now.phase == "production":
        return () if nation in now.finished else (BUYING,)
    if now.nation == nation and now.phase == MOVES:
        return MOVES, BUYING
    is_begun = nation in now.moved and (now.nation, now.phase) != (nation, POLITICS)
    is_past = is_begun or deciding_for(game, nation) in now.played
    return (BUYING,) if is_past else PARTS


def with_arrivals(present: Mapping[str, P], scheduled: Sequence[Mapping[str, P]]) -> dict[str, P]:
    return {key: one for some in scheduled for key, one in some.items()} | dict(present)


_Spellings = Mapping[str, Sequence[Sequence[str]]]


def _spellings(section: Mapping[str, object]) -> _Spellings:
    """The words for each entry: its id, its name, and then those of its generals."""
    found = {}
    for key, entry in section.items():
        generals = [words_of(one.name or "") for one in getattr(entry, "generals", None) or ()]
        name = words_of(getattr(entry, "name", None) or key)
        found[key] = [words_of(key), name, *generals, *(one[-1:] for one in generals)]
    return found


def _leading(words: Sequence[str], spellings: _Spellings) -> tuple[str, int] | None:
    """The one entry that the first words name best, and how many of them do."""
    fits: dict[str, tuple[int, bool, int]] = {}
    for key, ways in spellings.items():
        for rank, way in enumerate(ways):
            pairs = enumerate(zip(words, way, strict=False))
            same = next((at for at, (one, whole) in pairs if not whole.startswith(one)), None)
            if count := min(len(words), len(way)) if same is None else same:
                fit = count, list(words[:count]) == list(way), -min(rank, 1)
                fits[key] = max(fit, fits.get(key, fit))
    best = [key for key in fits if fits[key] == max(fits.values())]
    if best[1:]:
        raise Refusal(
            f"{quoted(' '.join(words[: fits[best[0]][0]]))} could be {listed(best, 'or')}."
        )
    return (best[0], fits[best[0]][0]) if best else None


def _named(words: Sequence[str], spellings: _Spellings, kind: str) -> str:
    words = words[1:] if words[:1] == ["the"] else words
    if found := _leading(words, spellings):
        return found[0]
    if not words:
        raise Refusal(f"It must name a {kind}.")
    raise Refusal(f"{quoted(words[0])} is no {kind}.{suggestion(words[0], spellings)}")


def _only(known: Sequence[str], typed: Sequence[str]) -> str | None:
    """The known word that the first typed one is, or is short for."""
    if not typed or not typed[0] or typed[0] in known:
        return typed[0] if typed and typed[0] else None
    found = [word for word in known if word.startswith(typed[0])]
    return found[0] if len({_VERBS.get(word, word) for word in found}) == 1 else None
