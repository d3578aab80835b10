"""A game's things and a batch's requests, to and from spreadsheets."""
