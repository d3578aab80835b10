"""The procedures of the impulse ruleset."""
