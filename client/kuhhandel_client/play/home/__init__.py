"""The first page, and the ways from it into a game."""
