"""Miniatures measured in base widths."""
