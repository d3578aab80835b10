"""The rulings of a led game: a player's own in full, and the machine's as an enemy's news."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from nap_cli.engine.words import LAST_NOTE, Words
from nap_cli.gamefile.change_words import words_of_ruleset
from nap_cli.games import base_of
from nap_cli.records.dump import Json
from nap_cli.render.basis import show_basis
from nap_cli.render.page import STRONG, WARNING, Page
from nap_cli.render.ruling import show_changes, show_steps, show_why
from nap_cli.rulebook.catalog import is_ruleset
from nap_cli.text.english import titled

_HUMAN = "human"
_MOST_PARTS = 2  # a battle that ran through more rounds at one go is told from its end
_MOST_IN_FULL = 10  # rulings, where no player gave an order


def show_rulings(page: Page, report: Json, *, in_full: bool = False) -> None:
    """Each ruling of one command. From the machine's first order on, only battles are in full."""
    rulings = report["rulings"] if in_full else list(joined(report["rulings"]))
    is_watched = any(one.get("seat") == _HUMAN or _awaits(one) for one in rulings)
    is_brief, news = not is_watched and len(rulings) >= _MOST_IN_FULL, _News(page)
    is_watched = is_watched or not is_brief or bool(report.get("seat"))  # a player decides next
    for ruling in rulings:
        is_brief = ruling["seat"] != _HUMAN if ruling.get("seat") else is_brief
        is_battle = is_watched and ruling["procedure"] in _words(ruling).battles
        if in_full or is_battle or _awaits(ruling) or not is_brief:
            news.giver = None
            _show_whole(page, ruling, in_full=in_full or "rules" in ruling)
        else:
            news.tell(ruling)
        for warning in ruling.get("warnings", []):
            page.line(warning, WARNING, indent=2, hang=2)
    kinds = ("stand_ins", "house_rules", "overruled")
    merged = {key: [part for one in rulings for part in one.get(key, [])] for key in kinds}
    merged["house_rules"] = list({mark["path"]: mark for mark in merged["house_rules"]}.values())
    own = ("warnings", "undone_dice", "note")
    is_once = report.get("named_once") and any(one["marked"] for one in rulings)
    show_basis(
        page, merged | {key: report[key] for key in own if key in report} | {"named_once": is_once}
    )


def show_machines_turn(page: Page, rulings: Sequence[Json], indent: int) -> None:
    """For the log: an entry's battles, and the machine's orders with all that followed."""
    news, has_begun = _News(page, indent), False
    for ruling in joined(rulings):
        has_begun = has_begun or ruling.get("seat") not in (None, _HUMAN)
        if not _awaits(ruling) and (has_begun or ruling["procedure"] in _words(ruling).battles):
            news.tell(ruling)


def _words(ruling: Json) -> Words:
    ruleset = ruling["procedure"].partition(".")[0]
    return words_of_ruleset(base_of(ruleset)) if is_ruleset(ruleset) else Words({})


def joined(rulings: Sequence[Json]) -> Iterator[Json]:
    """An order that went on from one answer to the next is one ruling, and so is a battle."""
    whole: Json | None = None
    for ruling in rulings:
        if whole and _goes_on(whole, ruling):
            lists = ("steps", "dice", "cards", "in_words", "warnings", "stand_ins", "house_rules")
            steps = [step for step in whole["steps"] if not _is_stale(whole, step)]
            parts = {
                key: [*whole.get(key, ()), *ruling.get(key, ())] for key in (*lists, "overruled")
            }
            whole = (
                whole
                | parts
                | {
                    "steps": steps + ruling["steps"],
                    "outcome": ruling["outcome"],
                    "waits": ruling.get("waits"),
                    "marked": whole.get("marked") or ruling.get("marked"),
                }
            )
            continue
        yield from [whole] if whole else ()
        whole = ruling
    yield from [whole] if whole else ()


def _goes_on(earlier: Json, ruling: Json) -> bool:
    if "rules" in ruling or earlier["procedure"] != ruling["procedure"]:
        return False
    return _awaits(earlier)


def _awaits(ruling: Json) -> bool:
    """Whether it goes on after a player's answer."""
    return bool(ruling.get("waits")) or _is_unfinished(ruling)


def _is_unfinished(ruling: Json) -> bool:
    """Whether it is a part of a battle on a board."""
    return (ruling["outcome"] or {}).get("finished") is False


def _is_stale(ruling: Json, step: Json) -> bool:
    """The board that closes a part of a battle, and its last word on who must act."""
    return _is_unfinished(ruling) and (step["kind"] == "table" or step is ruling["steps"][-1])


def _marked(line: str, ruling: Json) -> str:
    """With a star, if the ruling rests on a stand-in."""
    return f"{line} *" if ruling.get("marked") else line


def _show_whole(page: Page, ruling: Json, *, in_full: bool) -> None:
    is_long = "rules" in ruling
    # A battle's orders are its flags, and their author need not have them read back.
    steps = [
        s for s in ruling["steps"] if is_long or ("detail" not in s and s.get("by") != "given")
    ]
    is_new_order = ruling.get("seat") == _HUMAN and ruling["order"] and not ruling["choices"]
    if ruling.get("waits") and not steps and not is_new_order:
        return  # one more answer, with nothing to tell until the next
    page.line(_marked(ruling["title"], ruling), STRONG, hang=2)
    parts = [n for n, s in enumerate(steps) if s["kind"] == "heading" and not s.get("depth")]
    if (ruling["outcome"] or {}).get("finished") and parts[_MOST_PARTS:] and not in_full:
        page.line(
            "It was fought to its end. nap log N, or why at the prompt, has each round.",
            indent=2,
            hang=2,
        )
        steps = steps[parts[-1] :]
    show_steps(page, steps if is_long else list(_choices_together(steps)))
    if is_long or "in_words" in ruling:
        show_changes(page, ruling)
    show_why(page, ruling if is_long else {})


def _choices_together(steps: Sequence[Json]) -> Iterator[Json]:
    """A run of choices, such as where each loss falls, on one line."""
    for key, group in groupby(steps, lambda step: step["kind"] == "choice" and step["by"]):
        run = list(group)
        if key and run[1:]:
            times = Counter(step["label"] for step in run)
            parts = (label + f" ({n} times)" * (n > 1) for label, n in times.items())
            run = [run[0] | {"label": "; ".join(parts)}]
        yield from run


class _News:
    """Rulings in brief: what was done, and what came of it, under the name of who ordered it."""

    def __init__(self, page: Page, indent: int = 0) -> None:
        self.page, self.indent = page, indent
        self.giver: str | None = None

    def tell(self, ruling: Json) -> None:
        giver = ruling.get("given_by") if ruling.get("seat") != _HUMAN else None
        if giver and giver != self.giver:
            self.page.line(f"{titled(giver)} ({ruling['seat']}):", STRONG, self.indent)
        self.giver, indent = giver, self.indent + 2 * bool(giver)
        notes = [s for s in ruling["steps"] if s["kind"] == "note" and "detail" not in s]
        notes = notes[_words(ruling).briefs.get(ruling["procedure"], LAST_NOTE)]
        said = " ".join(note["label"] for note in notes)
        line = f"{ruling['title']}: {said}" if said else ruling["title"]
        self.page.line(_marked(line, ruling), indent=indent, hang=4)
        told = {"in_words": ruling.get("in_words", []), "steps": notes, "title": ruling["title"]}
        show_changes(self.page, told, indent + 2)
