"""The table screen: what it shows, and how a player decides."""
