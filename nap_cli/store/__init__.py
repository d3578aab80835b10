"""Locked, atomic writes of a game and its journal."""
