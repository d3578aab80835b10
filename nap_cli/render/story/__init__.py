"""The story of a game, as a web page or as text."""
