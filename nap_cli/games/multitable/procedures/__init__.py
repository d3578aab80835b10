"""The procedures of the multitable ruleset."""
