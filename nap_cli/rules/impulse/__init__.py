"""Card-driven turn order."""
