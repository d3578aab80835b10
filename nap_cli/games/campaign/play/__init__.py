"""A led campaign: the month's sequence, the legal orders of each phase, and doctrine."""
