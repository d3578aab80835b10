"""Small games of 1806 on one map.

north - hill - field - ford - road - town - port
                 |       |
                wood ---- mill
"""

import json

AREAS = {
    "north": {"adjacent": ["hill"]},
    "hill": {"adjacent": ["field"]},
    "field": {"adjacent": ["ford", "wood"]},
    "ford": {"adjacent": ["road", "mill"]},
    "road": {"adjacent": ["town"]},
    "town": {"adjacent": ["port"]},
    "port": {},
    "wood": {"adjacent": ["mill"]},
    "mill": {},
}


def french(at, **fields):
    return {"nation": "france", "at": at, "infantry": 4} | fields


def prussian(at, **fields):
    return {"nation": "prussia", "at": at, "infantry": 4} | fields


def piece(nation, at, **fields):
    return {"nation": nation, "at": at} | fields


def game_data(corps, areas=None, **parts):
    areas = {key: area | (areas or {}).get(key, {}) for key, area in AREAS.items()}
    return {"format": 1, "rules": ["corps"], "areas": areas, "corps": corps} | parts


def start(nap, corps, areas=None, **parts):
    nap.write(json.dumps(game_data(corps, areas, **parts), indent=1))


def decks(*cards):
    """House rules that give both sides these cards."""
    whole = [{"combat": "0/0", "move": 3, "recovery": 1} | card for card in cards]
    return {"corps.cards.decks": {"france": whole, "prussia": whole}}


def said(report):
    return [step["label"] for step in report["steps"]]
