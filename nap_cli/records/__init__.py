"""Converts between plain data and typed records."""
