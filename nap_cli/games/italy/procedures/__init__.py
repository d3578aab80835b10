"""The procedures of the italy ruleset."""
