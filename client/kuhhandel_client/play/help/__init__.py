"""The keys, the rules, and the idea of the game in three cards."""
