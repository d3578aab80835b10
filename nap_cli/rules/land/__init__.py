"""The campaign's battles, unit by unit."""
