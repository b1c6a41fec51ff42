"""A finished game on the table again, with every card face up."""
