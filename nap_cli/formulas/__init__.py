"""The formulas of a club's file: checked against what is allowed, and never run as code."""
