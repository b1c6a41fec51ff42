"""The lobby and its games in turn, and what each request does to them."""
