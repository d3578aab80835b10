"""A module for each rule that has an example."""
