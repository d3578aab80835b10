"""Text, YAML and JSON as people save them, read with places and patched in place."""
