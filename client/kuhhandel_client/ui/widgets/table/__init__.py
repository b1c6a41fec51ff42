"""The pieces of the table: the stage, the herds and the money."""
