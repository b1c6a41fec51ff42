"""Hints during a game, and a look at its decisions afterwards."""
