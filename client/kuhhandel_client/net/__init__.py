"""Finding a table, and staying connected to it."""
