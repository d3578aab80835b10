"""In a led game each stand-in is named once, and after that its rulings are only marked."""

from collections.abc import Iterator

from nap_cli.engine.play.protocol import UMPIRE
from nap_cli.records.dump import Json
from nap_cli.rulings.redact import stand_ins_told
from nap_cli.session.session import Session
from nap_cli.session.viewer import viewer_in

_SCENARIO = "victory"  # every order reads the terms of victory, and no ruling rests on them


def named_once(session: Session, report: Json, viewer: str | None = None) -> Json:
    """The report of an entry's rulings, without the stand-ins that earlier entries named."""
    rulings, number = report["rulings"], report.get("entry") or report.get("n")
    new = {mark["path"] for ruling in rulings for mark in ruling.get("stand_ins", ())}
    if new and number:
        viewer = viewer or session.file.entry(number).get("as", UMPIRE)
        for mark in _told(session, viewer, number):
            new.discard(mark["path"])
            if not new:
                break
    return report | {"rulings": [_marked(ruling, new) for ruling in rulings], "named_once": True}


def all_so_far(session: Session, typed: str | None) -> list[Json]:
    """Every stand-in that the game's orders have used, as far as the viewer may know."""
    viewer = viewer_in(session, typed)
    return list({mark["path"]: mark for mark in _told(session, viewer, None)}.values())


def _told(session: Session, viewer: str, before: int | None) -> Iterator[Json]:
    """What the entries before that one named. A player by mail has seen only their own."""
    game = session.game()
    for entry in session.file.entries():
        if before and entry["n"] >= before:
            return
        if not before or viewer == UMPIRE or entry.get("as", viewer) == viewer:
            for ruling in entry.get("rulings", ()):
                yield from stand_ins_told(ruling, viewer, game)


def _marked(ruling: Json, new: set[str]) -> Json:
    marks = ruling.get("stand_ins", [])
    cited = {step["rule"] for step in ruling["steps"]}
    by_chance = ruling["dice"] or ruling["cards"]
    rests = any(one["rule"] in cited or (by_chance and one["rule"] != _SCENARIO) for one in marks)
    return ruling | {"stand_ins": [one for one in marks if one["path"] in new], "marked": rests}
