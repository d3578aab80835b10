"""Changes a document by the fewest characters."""
