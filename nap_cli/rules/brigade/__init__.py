"""Miniatures: terrain and formations."""
