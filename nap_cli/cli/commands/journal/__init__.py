"""Commands that read the journal or go back in it."""
