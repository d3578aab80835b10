"""The procedures of the cardless ruleset."""
