"""A study's findings as tables, for the terminal and the page alike."""

from collections.abc import Mapping, Sequence

from nap_cli.records.dump import Json
from nap_cli.render.figures import Figure, Table, chance_of, mean_of

REASONS = {
    "last-turn": "on points after the last turn",
    "sudden": "by a sudden end",
    "destroyed": "by destroying the enemy",
    "surrender": "by surrender",
    "capital": "by taking a capital",
}
NOBODY = "none"


def endings_table(study: Json, names: Mapping[str, str]) -> Table:
    """`names` are the sides' own, where they should stand for the ids."""
    rows = [
        [
            names.get(row["winner"], row["winner"]),
            REASONS.get(row["reason"], row["reason"]) if names else row["reason"],
            chance_of(row),
        ]
        for row in study["endings"]
    ]
    return Table(["winner", "reason", "chance"], rows)


def places_table(places: Sequence[Json], names: Mapping[str, str]) -> Table:
    """Each place from the side that most often takes it, or else from the one that keeps it."""
    table = Table(["place", "side", "holds it", "wins if so", "if not", "taken in turn"], [])
    for place in places:
        sides = [row for row in place["held"] if row["side"] != NOBODY]
        takers = [row for row in sides if row["side"] != place["first_held_by"]]
        row = (takers or sides or place["held"])[0]
        wins = [chance_of(one) if (one := row.get(key)) else "" for key in _WINS]
        name, side = place["name" if names else "place"], names.get(row["side"], row["side"])
        table.rows.append([name, side, chance_of(row), *wins, place["median_turn"] or "none"])
    return table


_WINS = ("wins_with", "wins_without")


def battles_table(study: Json) -> Table:
    rows = [[row["name"], mean_of(row)] for row in study["battles_at"]]
    return Table(["place", "battles a game"], rows)


def means_table(study: Json) -> Table:
    rows = []
    for name, mean in study["means"].items():
        field, _, side = name.partition(".")
        if mean["mean"] or field != "sea_battles":
            label = f"{field}: {study['sides'].get(side, side)}" if side else field
            rows.append([label.replace("_", " ", not side), mean_of(mean)])
    return Table(["", "mean"], rows)


def even_table(report: Json) -> Table:
    """Each value that `--even` tried, with its games and who won them."""
    [path], cases = report["vary"], [case for case in report["sweep"] if "study" in case]
    winners = list({row["winner"]: 0 for case in cases for row in case["study"]["winners"]})
    table = Table([path, "games", *winners], [])
    for case in cases:
        rows = {row["winner"]: row for row in case["study"]["winners"]}
        chances = (chance_of(rows.get(winner), case["runs"]) for winner in winners)
        table.rows.append([case["values"][path], case["runs"], *chances])
    return table


def even_lines(report: Json) -> list[str]:
    if not (even := report["even"]):
        return []
    if even["value"] is None:
        return [even["verdict"]]
    first, share = next(iter(report["seats"])), Figure("chance", *(even[key] for key in _ENDS))
    measured = (
        f"With {even['path']} at {even['value']}, {first} won {share} of {even['games']:,} "
        "fresh games, with draws shared."
    )
    return [even["verdict"], measured]


_ENDS = ("probability", "low", "high")
