"""The procedures of the campaign ruleset."""
