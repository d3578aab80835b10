"""Runs one request and builds its report."""
