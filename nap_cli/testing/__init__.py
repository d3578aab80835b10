"""Checks that any game with an order of play must pass."""
