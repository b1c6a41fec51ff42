"""The player's side: finding a table, sitting at it, and the screens."""
