"""What an umpire sends to a player between moves."""
