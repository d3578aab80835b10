"""Armies on a map of Europe."""
