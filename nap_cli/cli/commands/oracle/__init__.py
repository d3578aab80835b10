"""Commands for dice, charts and odds."""
