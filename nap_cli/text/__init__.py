"""Small pieces of English, and matching what players type."""
