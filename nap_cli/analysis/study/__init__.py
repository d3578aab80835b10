"""The study of a scenario: what happens in each whole game, and what many games add up to."""
