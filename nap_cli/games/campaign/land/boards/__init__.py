"""The two boards that a land battle is fought on."""
