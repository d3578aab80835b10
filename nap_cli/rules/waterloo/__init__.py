"""1815, with cohesion tracks."""
