"""The procedures of the brigade ruleset."""
