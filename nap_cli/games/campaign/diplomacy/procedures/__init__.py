"""The political actions, a module for each or for each pair."""
