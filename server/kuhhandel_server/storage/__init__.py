"""A running game on disk."""
