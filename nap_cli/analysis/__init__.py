"""Exact odds, simulations and sweeps."""
