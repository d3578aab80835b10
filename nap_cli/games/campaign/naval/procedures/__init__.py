"""The procedures of the naval ruleset."""
