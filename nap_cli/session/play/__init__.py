"""Commands on a led game: listing its orders, giving one, and replaying them."""
