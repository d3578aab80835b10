"""Commands that make, show and correct a game."""
