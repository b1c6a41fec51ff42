"""Running a table on this machine. Only this and the commands know the server."""
