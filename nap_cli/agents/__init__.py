"""The machine's players. Each is handed a side's view, never the game."""
