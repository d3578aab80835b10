"""A map's report, drawn on the terminal or as a picture."""
