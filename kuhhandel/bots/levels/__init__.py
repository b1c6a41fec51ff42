"""The four levels that play by rules of thumb."""
