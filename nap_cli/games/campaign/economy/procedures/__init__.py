"""The procedures of the economy ruleset."""
