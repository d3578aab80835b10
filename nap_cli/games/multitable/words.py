"""How a battle on several tables is told."""

from nap_cli.engine.words import Words

WORDS = Words(
    {
        "boards.round": "round {to} begins",
        "divisions.broken+": "{name} is broken",
        "divisions.broken-": "no longer broken",
        "divisions.table": "now on table {to}",
        "divisions.table-": "leaves its table",
        "corps.table": "now on table {to}",
        "corps.table-": "leaves its table",
        "divisions.entry-": "",
        "divisions.entry": "enters table {table} in round {round}, by sector {sector}",
        "divisions.lost": "losses {from} → {to}",
        "divisions.sector": "now in sector {to}",
        "divisions.sector-": "",
        "divisions.forced_march+": "made a forced march",
        "divisions.forced_march-": "",
        "divisions.release": "named for {to}",
        "divisions.release-": "",
        "divisions.corps": "now under {to}",
        "divisions.orders": "now has orders: {to}",
        "divisions.orders-": "has no orders now",
        "corps.reserve+": "in reserve",
        "corps.reserve-": "leaves the reserve",
        "boards.objectives": "{key} is now held by {to}",
        "boards.objectives-": "{key} is now held by nobody",
    },
    of_edits={"boards.round": "now in round {to}"},
    names=lambda game: {"french": "the French", "allies": "the allies", "none": "nobody"},
)
