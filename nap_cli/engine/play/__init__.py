"""Whole games: the protocol that each game implements, and the one way to apply an order."""
