"""How guests reach the table: its advert, its port, their connections, and who may come in."""
