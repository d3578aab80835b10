"""Commands that work on a saved game: batches, undo, replay and corrections."""
