"""The procedures of the waterloo ruleset."""
