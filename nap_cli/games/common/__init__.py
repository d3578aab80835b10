"""Helpers that several games share."""
