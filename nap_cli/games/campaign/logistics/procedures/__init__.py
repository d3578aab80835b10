"""The procedures of logistics, one to a module."""
