"""Referees, which give a rule its dice, cards, choices and report."""
