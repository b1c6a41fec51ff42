"""The table: what it shows, and how a player decides."""
