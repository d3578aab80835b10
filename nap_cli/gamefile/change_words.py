"""What has changed between two states of a game, in the game's own words."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from nap_cli.engine.words import Headline, Words
from nap_cli.gamefile.load import Game
from nap_cli.gamefile.phrases import AFTER_THE_END, FIELDS_OF_ANY_SECTION, Cause, phrases_for
from nap_cli.games import manifest
from nap_cli.records.annotations import is_record, is_scalar
from nap_cli.records.diff import members
from nap_cli.records.dump import number, saved
from nap_cli.records.load import is_players_own
from nap_cli.rulebook.catalog import CLUB
from nap_cli.text.english import listed, titled

_UNTOLD: tuple[object, ...] = (None, (), {}, False)
_MOST_SUBJECTS = 4
_COUNTERS = "counters"  # a club's, each of which is a subject by itself
_NO_WORDS = Words({})
# A phrase that begins so needs "each" where several subjects share it.
_SINGULAR = re.compile(
    r"(now |no longer )?(has|is|was|gains|loses|joins|leaves|belongs|serves|fights|faces|sets"
    r"|holds|adjoins|enters)\b"
)


class _Spot(NamedTuple):
    """Where a value lies: its entry's name and section, and its own key."""

    subject: str
    section: str
    key: str
    entry: str = ""  # the name of its own key within that, if that is a mapping
    trail: tuple[str, ...] = ()  # the same as ids, through every mapping

    @property
    def label(self) -> str:
        """Never with a capital, which would make a phrase pass for a whole sentence."""
        key = (self.key[:1].lower() + self.key[1:]).replace("_", " ")
        return f"{key} {self.entry}".rstrip()

    @property
    def path(self) -> str:
        return f"{self.section}.{self.key}" if self.section else self.key


def words_of_ruleset(base: str) -> Words:
    declared = manifest(base).words
    return declared.value if declared else _NO_WORDS


def turn_of(game: Game) -> str:
    """The turn as its players call it; empty if the game counts none."""
    turns = (words_of_ruleset(base).turn(state) for base, state in game.states.items())
    return next(filter(None, turns), "")


def is_in_battle(game: Game) -> bool:
    """Whether a battle or an order is half-way through."""
    return any(
        words_of_ruleset(base).in_battle(state)
        or getattr(getattr(state, "play", None), "pending", None)
        for base, state in game.states.items()
    )


def battle_procedures(game: Game) -> set[str]:
    return {one for base in game.states for one in words_of_ruleset(base).battles}


def headlines_of(game: Game) -> dict[str, Headline]:
    return {k: one for base in game.states for k, one in words_of_ruleset(base).headlines.items()}


def changes_in_words(
    before: Game, after: Game, *, cause: Cause = "rule", procedure: str = ""
) -> list[str]:
    """`procedure` is the order of a led game that made the change."""
    lines = _Teller(_NO_WORDS, before.header, after.header, "edit").lines()
    for base in {**before.states, **after.states}:
        old, new = before.states.get(base, {}), after.states.get(base, {})
        if base != CLUB or {} not in (old, new):  # else the house rules' own change tells of it
            lines += _Teller(words_of_ruleset(base), old, new, cause, procedure).lines()
    return lines


def state_in_words(base: str, old: Any, new: Any, procedure: str = "") -> list[str]:
    """What a ruling has changed in one ruleset's state."""
    return _Teller(words_of_ruleset(base), old, new, "rule", procedure).lines()


def unworded(base: str, old: Any, new: Any, cause: Cause = "rule") -> set[str]:
    """The keys that have changed, and for which the game's `Words` have no phrase."""
    teller = _Teller(words_of_ruleset(base), old, new, cause)
    teller.lines()
    return teller.unworded


def record_text(entry: object) -> str:
    """An entry of a list, as the file holds it, in short: `3 infantry (cv 3)`."""
    if not isinstance(entry, dict):
        return str(entry)
    rest = dict(entry)
    words = [str(rest.pop(key)) for key in ("count", "name", "type") if key in rest]
    details = ", ".join(k if v is True else f"{k} {v}" for k, v in rest.items()).replace("_", " ")
    return f"{' '.join(words)} ({details})" if words and details else " ".join(words) or details


class _Teller:
    def __init__(self, words: Words, old: Any, new: Any, cause: Cause, procedure: str = "") -> None:
        self.words, self.old, self.new, self.cause = words, old, new, cause
        self.phrases = phrases_for(words, cause, procedure)
        if cause == "rule" and getattr(getattr(new, "play", None), "result", None):
            self.phrases = {**self.phrases, **AFTER_THE_END}
        self.unworded: set[str] = set()
        self.told: dict[str, list[str]] = {}  # each subject's news; a sentence has none

    def lines(self) -> list[str]:
        """A line for each subject. Those with the same news share one."""
        self._record(self.old, self.new, "", "")
        was, now = (getattr(state, "play", None) for state in (self.old, self.new))
        if was and now and "play.held" in self.phrases:
            self._section(was.held, now.held, _Spot("", "play", "held"))
        shared: dict[tuple[str, ...], list[str]] = {}
        for subject, news in self.told.items():
            shared.setdefault(tuple(news) or (subject, ""), []).append(subject)
        lines = []
        for same, subjects in shared.items():
            if subjects[_MOST_SUBJECTS + 1 :]:
                subjects[_MOST_SUBJECTS:] = [f"{len(subjects) - _MOST_SUBJECTS} others"]
            told = "; ".join(map(_of_several, same) if subjects[1:] else same)
            lines.append(f"{listed(subjects)}: {told}" if same[-1] else subjects[0])
        return lines

    def _record(self, old: Any, new: Any, subject: str, section: str) -> None:
        before, after = members(old) or {}, members(new) or {}
        for key in {**before, **after} if old is not new else ():
            was, now = before.get(key), after.get(key)
            if was is not now and was != now and not is_players_own(str(key)):
                self._value(was, now, _Spot(subject, section, str(key)))

    def _value(self, was: Any, now: Any, spot: _Spot) -> None:
        if all(self._phrase(spot, sign) == "" for sign in ("", "+", "-")):
            return
        is_mapping = isinstance(was or now, Mapping) and isinstance(now or was or {}, Mapping)
        whole = None if isinstance(now, str | int) else self._phrase(spot, "")
        if whole and ("{" not in whole or is_record(type(now))):
            self._scalar(was or None, now or None, spot)
        elif is_mapping:
            self._section(was or {}, now or {}, spot)
        elif is_record(type(was)) and is_record(type(now)):
            subject = f"{spot.subject}, {spot.label}" if spot.subject else titled(spot.key)
            self._record(was, now, "" if spot.path == _COUNTERS else subject, spot.key)
        elif isinstance(either := was or now, tuple) and either and is_record(type(either[0])):
            self._pieces(was or (), now or (), spot)
        else:
            self._scalar(was, now, spot)

    def _section(self, old: Mapping[Any, Any], new: Mapping[Any, Any], spot: _Spot) -> None:
        for key in {**old, **new}:
            was, now = old.get(key), new.get(key)
            if was is now or was == now or is_players_own(str(key)):
                continue
            name = getattr(now or was, "name", None) or self._names.get(key) or titled(str(key))
            if not is_record(type(now or was)):
                shown = name if self._phrase(spot, "") else self._names.get(key, key)
                entry, trail = f"{spot.entry} {shown}".lstrip(), (*spot.trail, str(key))
                self._value(was, now, spot._replace(entry=entry, trail=trail))
            elif was and now:
                before, after = (
                    getattr(one, "name", None) or titled(str(key)) for one in (was, now)
                )
                if before != after and self.cause != "rule":
                    name = after
                    self._say("", f"{before} is now called {after}")
                self._record(was, now, name, spot.key)
            elif was and (host := self._host_of(was)):
                self._say("", f"{name} merges with {self._text(host)}")
            else:
                at = getattr(now or was, "at", None)
                self._whole(
                    spot.key, name, self._text(self._place(at)) if at else "", added=bool(now)
                )

    def _host_of(self, gone: Any) -> str | None:
        return self.words.merged_into(self.old, self.new, gone) if self.cause == "rule" else None

    def _whole(self, section: str, name: str, at: str, *, added: bool) -> None:
        phrase = self.phrases.get(key := section + "-+"[added])
        if phrase is None:
            self.unworded |= {key} if self.cause == "rule" else set()
            comes = (
                "{name} is now in {at}"
                if self.cause == "undo" and at
                else "{name} is added in {at}"
            )
            phrase = comes if added else "{name} is removed"
        phrase = phrase if at else re.sub(r" (in|from) \{at\}", "", phrase)
        self._say(name, phrase.format(name=name, at=at))

    def _pieces(self, old: tuple[Any, ...], new: tuple[Any, ...], spot: _Spot) -> None:
        """A list such as a force's units or its generals, by what it has more or fewer of."""
        before, after = _tally(old, spot), _tally(new, spot)
        news: dict[str, list[str]] = {"joined by": [], "without": [], "gains": [], "loses": []}
        for label in {**before, **after}:
            was, now = before[label], after[label]
            is_named = any(getattr(one, "name", None) == label for one in (*old, *new))
            if is_named and {was, now} == {0, 1}:
                if now or not self._tell_fate(label, spot):
                    news["joined by" if now else "without"].append(label)
            elif was != now:
                news["gains" if now > was else "loses"].append(f"{abs(now - was)} {label}")
        for verb, pieces in news.items():
            self._say(spot.subject, f"{verb} {listed(pieces)}" if pieces else "")
        kinds = [Counter(_kinds(pieces, spot.label.removesuffix("s"))) for pieces in (old, new)]
        for (label, text), count in (kinds[1] - kinds[0]).items():
            if count > after[label] - before[label] and any(
                label == k for k, _ in kinds[0] - kinds[1]
            ):
                self._say(
                    spot.subject, f"now has {count} {text}" if count > 1 else f"now has {text}"
                )

    def _tell_fate(self, name: str, spot: _Spot) -> bool:
        """Whether a piece has left the game, and not only its force, and that has been told."""
        entries = (members(self.new) or {}).get(spot.section) or {}
        everyone = (one for entry in entries.values() for one in getattr(entry, spot.key) or ())
        fate = self._phrase(spot, "-")
        if not fate or any(one.name == name for one in everyone):
            return False
        self._say("", fate.format(name=name))
        return True

    def _scalar(self, was: Any, now: Any, spot: _Spot) -> None:
        is_off, was_off = (value is None or value is False or value == () for value in (now, was))
        if "{items}" in (self._phrase(spot, "+") or ""):
            self._items(was or (), now or (), spot)
            return
        phrase = self._phrase(spot, "-" if is_off else "+" if was_off else "")
        if isinstance(now, str | int):
            phrase = self.phrases.get(f"{spot.path}={now}", phrase)
        if spot.key == "at":  # a game need not list its places
            was, now = (self._place(one) for one in (was, now))
        words = {"name": spot.subject, "from": self._text(was), "to": self._text(now)}
        lacking = "{to}" if now is None else "{from}" if was is None else None
        if phrase is not None and not (lacking and lacking in phrase):
            if self.cause != "rule" and "{to}" in phrase and "{from}" not in phrase and not was_off:
                phrase += " (was {from})"  # so that a slip can be put right
            parts = {key: self._text(part) for key, part in (members(now) or {}).items()}
            words |= {"key": spot.entry, "change": self._change(was, now), "s": "s" * (now != 1)}
            words["path"] = ".".join(spot.trail)
            self._say(spot.subject, phrase.format_map(parts | words))
            return
        self.unworded.add(spot.path)
        if not spot.subject and (isinstance(now, bool) or was is True):
            self._say("", f"{spot.label} is {'on' if now else 'off'}")
        elif isinstance(now, bool) or was is True:
            self._say(spot.subject, spot.label if now else f"no longer {spot.label}")
        elif is_off or was_off:
            text = f"no {spot.label} now" if is_off else f"{spot.label} now {words['to']}"
            self._say(spot.subject, text)
        elif _is_list(was) and _is_list(now) and Counter(was) != Counter(now):
            self._say(spot.subject, f"{spot.label} now {words['to']} (was {words['from']})")
        else:
            self._say(spot.subject, f"{spot.label} {words['from']} → {words['to']}")

    def _items(self, old: Sequence[Any], new: Sequence[Any], spot: _Spot) -> None:
        """A list with one phrase for what it has gained, and one for what it has lost."""
        for sign, these, others in ("+", new, old), ("-", old, new):
            if items := listed(self._text(one) for one in these if one not in others):
                phrase = self._phrase(spot, sign) or ""
                self._say(spot.subject, phrase.format(name=spot.subject, items=items))

    def _place(self, at: Any) -> Any:
        return self._names.get(at) or titled(at) if isinstance(at, str) else at

    def _change(self, was: Any, now: Any) -> str:
        """What a list of words has gained and lost."""
        if not (_is_list(was or ()) and _is_list(now or ())):
            return ""
        old, new = Counter(was or ()), Counter(now or ())
        moves = {"gains": new - old, "loses": old - new}
        return ", and ".join(f"{verb} {self._counted(of)}" for verb, of in moves.items() if of)

    def _counted(self, words: Counter[str]) -> str:
        return listed(f"{n} {self._text(word).replace('-', ' ')}" for word, n in words.items())

    def _phrase(self, spot: _Spot, sign: str) -> str | None:
        own = [spot.key + sign, spot.key] if spot.key in FIELDS_OF_ANY_SECTION else []
        keys = [spot.path + sign, spot.path, *own]
        return next((self.phrases[key] for key in keys if key in self.phrases), None)

    def _say(self, subject: str, text: str) -> None:
        if not text:
            return
        if subject and not text[0].isupper() and not text.startswith(subject):
            self.told.setdefault(subject, []).append(text)
        else:
            self.told.setdefault(text[0].upper() + text[1:], [])

    def _text(self, value: Any) -> str:
        if isinstance(value, str):
            return self._names.get(value, value)
        if isinstance(value, tuple) and "__str__" in vars(type(value)):  # such as a month
            return str(value)
        if is_scalar(type(value)):
            return str(value.plain())
        if _is_list(value):
            return listed(map(self._text, value)) or "none"
        if isinstance(value, tuple | list):
            return f"({', '.join(map(self._text, value))})"
        if (parts := members(value)) is not None:
            told = (f"{k} {self._text(v)}" for k, v in parts.items() if v not in _UNTOLD)
            return f"({', '.join(told).replace('_', ' ')})"
        return "none" if value is None else str(number(value) if type(value) is Fraction else value)

    @cached_property
    def _names(self) -> dict[str, str]:
        """What the players call each id."""
        states = [state for state in (self.old, self.new) if is_record(type(state))]
        sides = {side: titled(side) for state in states for side in getattr(state, "sides", ())}
        own = {key: name for state in states for key, name in self.words.names(state).items()}
        named = {
            key: getattr(entry, "name", None) or titled(key)
            for state in (self.old, self.new)
            for section in (members(state) or {}).values()
            if isinstance(section, Mapping)
            for key, entry in section.items()
            if is_record(type(entry)) and hasattr(entry, "name")
        }
        return sides | named | own


def _of_several(phrase: str) -> str:
    return f"each {phrase}" if _SINGULAR.match(phrase) else re.sub(r"^its\b", "their", phrase)


def _is_list(value: Any) -> bool:
    """Whether it is a list of words, and no position or date."""
    return type(value) in (tuple, list) and all(isinstance(item, str) for item in value)


def _label(piece: Any, otherwise: str) -> str:
    return str(getattr(piece, "name", None) or getattr(piece, "type", otherwise).replace("-", " "))


def _tally(pieces: tuple[Any, ...], spot: _Spot) -> Counter[str]:
    tally = Counter[str]()
    for piece in pieces:
        tally[_label(piece, spot.label.removesuffix("s"))] += getattr(piece, "count", 1)
    return tally


def _kinds(pieces: tuple[Any, ...], noun: str) -> Iterator[tuple[str, str]]:
    """Each single piece's label, and all that describes it."""
    for piece in pieces:
        entry = saved(piece)
        count = entry.pop("count", 1)
        unnamed = {} if {"name", "type"} & entry.keys() else {"name": f"a {noun}"}
        label = _label(piece, noun)
        in_words = {"type": label} if "type" in entry and "name" not in entry else {}
        yield from [(label, record_text(unnamed | entry | in_words))] * count
