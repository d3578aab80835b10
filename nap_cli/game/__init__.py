"""The typed state of each game, and questions about it."""
