"""The campaign's part of the game file, and questions about it."""
