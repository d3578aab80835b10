"""Small games for the campaign's tests.

paris - lorraine - baden - swabia - tyrol - vienna, with munich beside swabia, tyrol and vienna,
and neutral Prussia's franconia beside baden and swabia.
"""

import json

from nap_cli.documents.read.parser import parse
from tests.support import EXAMPLES


def start(nap, example="ulm-1805", **changes):
    """Writes an example as the game, with changes by path: `forces__danube__at="tyrol"`."""
    game = json.loads(json.dumps(parse((EXAMPLES / f"{example}.yaml").read_text("utf-8"), "").data))
    for path, value in changes.items():
        *outer, key = path.split("__")
        place = game
        for name in outer:
            place = place.setdefault(name.replace("_", "-") if place is not game else name, {})
        key = key.replace("_", "-") if len(outer) == 1 else key
        if value is None:
            place.pop(key, None)
        else:
            place[key] = value
    nap.write(json.dumps(game, indent=1))
    return nap


def quiet(nap, **changes):
    """October 1805, with the Grande Armée still in Baden and three activations for France."""
    usual = {
        "date": "1805-10",
        "forces__grande_armee__at": "baden",
        "forces__grande_armee__from": None,
        "nations__france__activations": 3,
    }
    return start(nap, **(usual | changes))


def force(nation, at, *units, generals=("Someone",), **more):
    staff = [{"name": name, "command": 5} for name in generals]
    return {"nation": nation, "at": at, "generals": staff, "units": list(units), **more}


def state(nap):
    """The game as nap reads it."""
    from nap_cli.gamefile.load import load

    return load(nap.game.read_text("utf-8"), "game.yaml").states["campaign"]


def roster(nap, key):
    """{type: count} of a force's units."""
    counts = {}
    for unit in state(nap).forces[key].units:
        counts[unit.type] = counts.get(unit.type, 0) + unit.count
    return counts


def stand_ins(report):
    return [mark["path"] for mark in report["stand_ins"]]
