"""Rule text, stand-ins and JSON schemas."""
