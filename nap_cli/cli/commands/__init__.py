"""A module for each command. Only the one that is called gets imported."""
