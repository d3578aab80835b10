"""Order sheets: their text, their checks as they are handed in, and the orders that they give."""
