"""Choosing a game, its rules and its bots, on the way to a table or in its lobby."""
