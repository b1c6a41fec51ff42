"""Teaching the game: a scripted lesson at a real table, and the idea in three cards."""
