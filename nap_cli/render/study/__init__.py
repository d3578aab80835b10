"""The study of a scenario: on the terminal, as records of its games, and as a page."""
