"""The lobby, between games."""
