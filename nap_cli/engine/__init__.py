"""Procedures, referees, dice and odds. Knows no Napoleon."""
