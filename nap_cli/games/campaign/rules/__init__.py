"""The rules that the campaign and all its parts share. None is a procedure."""
