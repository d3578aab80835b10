"""One battle on three tables."""
