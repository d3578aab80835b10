"""Production and trade in the campaign."""
