"""The procedures of the corps ruleset."""
