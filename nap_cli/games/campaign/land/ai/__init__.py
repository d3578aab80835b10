"""Doctrine: how nap plays a side of a land battle."""
