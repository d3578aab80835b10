"""Commands for a led game."""
