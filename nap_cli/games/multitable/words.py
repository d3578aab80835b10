"""How a battle on several tables is told."""

from nap_cli.engine.words import Words

WORDS = Words(
    {
        "boards.round": "round {to} begins",
        "divisions.broken+": "{name} is broken",
        "divisions.table": "now on table {to}",
        "corps.table": "now on table {to}",
        "divisions.entry-": "",
        "divisions.lost": "losses {from} → {to}",
        "divisions.sector": "now in the {to} sector",
        "divisions.forced_march+": "made a forced march",
        "divisions.forced_march-": "",
        "corps.reserve+": "in reserve",
        "corps.reserve-": "leaves the reserve",
        "boards.objectives": "{key} is now held by {to}",
        "boards.objectives-": "{key} is now held by nobody",
    },
)
