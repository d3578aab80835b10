"""A strategic board game without its cards."""
