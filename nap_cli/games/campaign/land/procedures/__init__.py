"""The procedures of the land ruleset."""
