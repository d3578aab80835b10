"""Runs a request against a game. The command line, batches and the API all come here."""
