"""A value of a club's file with its place there, through which every fault is gathered."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from nap_cli.formulas.syntax import OPERATOR_WORDS, BadFormula
from nap_cli.formulas.values import name_key
from nap_cli.records.load import KeyPath, is_players_own
from nap_cli.records.scalars import text
from nap_cli.rulebook.house_rules import HouseRule
from nap_cli.text.english import quoted
from nap_cli.text.matching import suggestion

T = TypeVar("T")

_TAKEN = OPERATOR_WORDS | {"true", "false"}
_LONGEST_NAME = 60
# What people write, and the key that they mean.
_MEANT = {
    "if": ("when",),
    "unless": ("when",),
    "max": ("to",),
    "min": ("from",),
    "value": ("be", "to"),
    "to": ("be",),
    "be": ("to", "value"),
    "die": ("dice",),
    "name": ("label", "title"),
    "text": ("label",),
    "description": ("text",),
    "result": ("outcome",),
    "do": ("steps",),
    "then": ("steps",),
    "while": ("until",),
    "options": ("from", "one_of"),
    "chart": ("table",),
}


class Findings:
    """All that is wrong with a club's file, and all that only looks wrong."""

    def __init__(self) -> None:
        self.faults: list[tuple[Spot, str]] = []
        self.warnings: list[tuple[Spot, str]] = []
        self.of_tables: list[str] = []  # faults that come with their places


class Spot(NamedTuple):
    value: Any
    rule: HouseRule
    findings: Findings
    path: KeyPath = ()  # within the house rule
    is_key: bool = False

    @property
    def place(self) -> str:
        return self.rule.origin.at(*self.path).place(is_key=self.is_key)

    @property
    def key(self) -> "Spot":
        return self._replace(value=(self.rule.path + self.path)[-1], is_key=True)

    @property
    def given(self) -> bool:
        return self.value is not None

    def fault(self, message: str) -> None:
        self.findings.faults.append((self, message))

    def warn(self, message: str) -> None:
        self.findings.warnings.append((self, message))

    def at(self, key: str) -> "Spot":
        """What a mapping has under this key, in any spelling. Its value is None if nothing."""
        entries = self.value if isinstance(self.value, Mapping) else {}
        spelt = key if key in entries else next((k for k in entries if name_key(k) == key), key)
        return self._replace(value=entries.get(spelt), path=(*self.path, spelt))

    def needs(self, key: str, example: str) -> "Spot":
        if not (found := self.at(key)).given:
            found.fault(f"This needs {key}, as in {example}.")
        return found

    def entries(self, example: str) -> Iterator[tuple[str, "Spot"]]:
        """A mapping's keys and values, without the players' own remarks."""
        if isinstance(self.value, Mapping):
            yield from ((key, self.at(key)) for key in self.value if not is_players_own(key))
        elif self.given:
            self.fault(f"Write this as {example}, not as {quoted(self.value)}.")

    def items(self) -> list["Spot"]:
        """A list's items. Anything else is a list of one."""
        if not isinstance(self.value, list):
            return [self] if self.given else []
        return [self._replace(value=v, path=(*self.path, n)) for n, v in enumerate(self.value)]

    def is_split(self) -> bool:
        """Whether YAML has cut a value of this mapping at a comma. If so, says how to mend it."""
        mended: dict[str, str] = {}
        last, entries = "", self.value if isinstance(self.value, Mapping) else {}
        for key, value in entries.items():
            if value is not None:
                last = key if isinstance(value, str | int) else ""
            elif last and not self.rule.origin.at(*self.path, key).is_key_with_colon():
                mended[last] = f"{mended.get(last, entries[last])}, {key}"
        for key, whole in mended.items():
            line = f"{key}: '{whole}'" if '"' in whole else f'{key}: "{whole}"'
            self.at(key).fault(f"Inside braces YAML splits this at the comma. Quote it: {line}")
        return bool(mended)

    def has_only(self, keys: Collection[str], what: str) -> bool:
        """Whether this is a mapping of these keys and no others."""
        if not isinstance(self.value, Mapping):
            self.fault(f"{what} is written as keys with values, not as {quoted(self.value)}.")
            return False
        if self.is_split():
            return False
        odd = [(key, spot) for key, spot in self.entries("") if name_key(key) not in keys]
        for key, spot in odd:
            meant = next((one for one in _MEANT.get(name_key(key), ()) if one in keys), None)
            hint = f" Did you mean {meant}?" if meant else suggestion(key, keys)
            spot.key.fault(f"{what} has no key {quoted(key)}.{hint}")
        return not odd

    def read(self, reader: Callable[[Any], T], otherwise: T) -> T:
        """The value as a reader makes it; `otherwise` if there is none, or it has a fault."""
        try:
            return reader(self.value) if self.given else otherwise
        except BadFormula as bad:
            for message in bad.args:
                self.fault(message)
        except ValueError as fault:
            self.fault(
                f"{self.key.value} {fault}" if type(self.key.value) is str else f"This {fault}"
            )
        return otherwise

    def text(self) -> str:
        if isinstance(self.value, Mapping) and set(map(type, self.value.values())) == {type(None)}:
            braces = "{" + ", ".join(self.value) + "}"
            self.fault(f'YAML reads text that starts with a brace as keys. Quote it: "{braces}"')
            return ""
        return self.read(text, "")

    def name(self) -> str:
        """A name that a formula can use, as it is spelt there; empty if it is none."""
        if not self.given:
            self.fault("A name is missing here.")
        if not (written := self.text()):
            return ""
        name = "_".join(written.replace("-", " ").split())
        if not (name[:1].isalpha() and name.isidentifier() and name_key(name).isidentifier()):
            self.fault(
                f"{quoted(written)} cannot be a name. "
                "Start with a letter, and use only letters, digits and underscores."
            )
        elif name_key(name) in _TAKEN:
            self.fault(f"{quoted(written)} cannot be a name, since formulas use that word.")
        elif len(name) > _LONGEST_NAME:
            self.fault(f"A name may have at most {_LONGEST_NAME} characters.")
        else:
            return name
        return ""

    def words(self) -> tuple[str, ...]:
        """A list of one or more different words."""
        if not isinstance(self.value, list) or not self.value:
            self.fault("Write the words as a list in square brackets, such as [line, column].")
            return ()
        found: dict[str, str] = {}
        for item in self.items():
            word = item.text().strip()
            if not word and not isinstance(item.value, Mapping | list):
                item.fault("A word is missing here. If it is null or ~, put it in quotes.")
            elif word and name_key(word) in found:
                item.fault(f"{quoted(word)} is in this list twice.")
            elif word:
                found[name_key(word)] = word
        return tuple(found.values())
