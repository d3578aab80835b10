"""The campaign of 1806: France against Prussia."""
