"""The players' own tables."""
