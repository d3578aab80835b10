"""The campaign's fleets."""
