"""Reads YAML and JSON, keeping the place of each value."""
