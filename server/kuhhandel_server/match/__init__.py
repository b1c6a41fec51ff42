"""One game at the table: its moves, its clocks and its bots."""
