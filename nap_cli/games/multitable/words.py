"""How a battle on several tables is told."""

from nap_cli.engine.words import Words

WORDS = Words(
    {
        "boards.round": "round {to} begins",
        "divisions.broken+": "{name} is broken",
        "divisions.table": "now on table {to}",
        "corps.table": "now on table {to}",
        "divisions.entry-": "",
    },
)
