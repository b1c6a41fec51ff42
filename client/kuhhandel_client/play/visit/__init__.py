"""What the lobby, the table and the result share during a stay at one table."""
