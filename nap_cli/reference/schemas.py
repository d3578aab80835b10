"""JSON Schema for game files, batch requests and reports."""

from collections.abc import Callable

from nap_cli.gamefile.in_force import club_in, clubs_rules, procedure_in
from nap_cli.gamefile.load import FORMAT, Header
from nap_cli.games import BARE_NAMES, base_of, game_type, procedure_rules
from nap_cli.records.dump import Json
from nap_cli.records.json_schema import PLAYERS_OWN, record_schema
from nap_cli.rulebook.catalog import CLUB, ruleset_names
from nap_cli.rulebook.rulebook import PRINTED, Rulebook
from nap_cli.session.batch import ORACLES, WHOLE_GAMES, Line

_DRAFT = {"$schema": "http://json-schema.org/draft-07/schema#"}
_TEXT = {"type": "string"}


def _list_of(items: Json) -> Json:
    return {"type": "array", "items": items}


def _object(*required: str, **properties: Json) -> Json:
    return {"type": "object", "required": list(required), "properties": properties}


def _when(key: str, condition: Json, properties: Json) -> Json:
    return {"if": _object(key, **{key: condition}), "then": {"properties": properties}}


def game_schema(rules: Rulebook = PRINTED) -> Json:
    header = record_schema(Header)["properties"]
    header |= {"format": {"const": FORMAT}, "rules": _list_of({"enum": [*ruleset_names(), CLUB]})}
    header["house_rules"] = {"type": ["object", "string", "null"]}
    classes = club.state_classes if (club := club_in(rules)) else {}
    cases, keys = [], dict[str, Json]()
    for name in dict.fromkeys(map(base_of, ruleset_names())):
        properties = record_schema(classes.get(name) or game_type(name).state)["properties"]
        rulesets = [ruleset for ruleset in ruleset_names() if base_of(ruleset) == name]
        cases.append(_when("rules", {"contains": {"enum": rulesets}}, properties))
        keys |= {key: {} for key in properties}
    keys |= record_schema(classes[CLUB])["properties"] if club else {}
    closed = {"patternProperties": PLAYERS_OWN, "additionalProperties": False, "allOf": cases}
    if not club:  # its rules are not at hand, so a club's game may have any keys
        names_a_club = _object("rules", rules={"contains": {"const": CLUB}})
        closed = {
            "if": names_a_club,
            "else": closed | {"properties": {key: {} for key in keys | header}},
        }
    return _DRAFT | {"title": "A nap game"} | _object("rules", **keys, **header) | closed


def request_schema(rules: Rulebook = PRINTED) -> Json:
    schema = record_schema(Line)
    ids = [rule.id for rule in [*procedure_rules(), *clubs_rules(rules)]]
    schema["properties"]["do"] = {"enum": [*ORACLES, *WHOLE_GAMES, *BARE_NAMES, *ids]}
    cases = []
    for name in ids:
        facts = record_schema(procedure_in(rules, name).facts)
        facts.pop("required", None)  # a game may supply them
        spellings = [name, *(bare for bare, full in BARE_NAMES.items() if full == name)]
        cases.append(_when("do", {"enum": spellings}, {"facts": facts}))
    return _DRAFT | {"title": "A nap batch request"} | schema | {"allOf": cases}


def report_schema(rules: Rulebook = PRINTED) -> Json:
    """Later releases may add fields, so nothing here forbids others."""
    mark = _object("rule", "path", "label", rule=_TEXT, path=_TEXT, label=_TEXT)
    kinds = ["modifier", "total", "needed", "roll", "draw", "choice", "note", "heading", "table"]
    step = _object(
        "rule",
        "kind",
        "label",
        "value",
        rule=_TEXT,
        kind={"enum": kinds},
        label=_TEXT,
        value={"type": ["number", "null"]},
        exact=_TEXT,
    )
    row = _object("outcome", "probability", p=_TEXT, probability={"type": "number"})
    schema = _object(
        procedure=_TEXT,
        title=_TEXT,
        facts={"type": "object"},
        given=_list_of(_TEXT),
        assumed=_list_of(_TEXT),
        steps=_list_of(step),
        dice=_list_of(_object("die", "value", die=_TEXT, value={"type": "integer"})),
        cards=_list_of(_object("deck", "cards", cards=_list_of(_TEXT))),
        choices=_list_of(
            _object("choice", "answer", "by", by={"enum": ["given", "player", "doctrine"]})
        ),
        changes=_list_of(_object("path", "from", "to", path=_TEXT)),
        in_words=_list_of(_TEXT),
        stand_ins=_list_of(mark),
        house_rules=_list_of(mark),
        warnings=_list_of(_TEXT),
        saved={"type": "boolean"},
        entry={"type": "integer"},
        expression=_TEXT,
        total={"type": "integer"},
        exact={"type": "boolean"},
        odds=_list_of(row),
        error=_object("kind", "message", kind=_TEXT, message=_TEXT),
    )
    cases = [
        _when(
            "procedure",
            {"const": rule.id},
            {"outcome": _open(procedure_in(rules, rule.id).outcome)},
        )
        for rule in [*procedure_rules(), *clubs_rules(rules)]
    ]
    return _DRAFT | {"title": "A nap report"} | schema | {"allOf": cases}


def _open(outcome: type) -> Json:
    return {"type": ["object", "null"], "properties": record_schema(outcome)["properties"]}


SCHEMAS: dict[str, Callable[[Rulebook], Json]] = {
    "game": game_schema,
    "request": request_schema,
    "report": report_schema,
}
