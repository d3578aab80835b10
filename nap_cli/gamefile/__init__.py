"""Loads and checks a game, and gives each side its view of it."""
