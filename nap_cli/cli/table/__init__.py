"""`nap play` on a terminal, for one or two people at a keyboard."""
