"""The procedures of the battalion ruleset."""
