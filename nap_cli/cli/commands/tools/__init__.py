"""Commands for scripts, shells and reference."""
