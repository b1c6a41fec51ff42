"""Kuhhandel itself: rules, messages, bots and records, with no sockets, clocks or screens."""

__version__ = "0.1.0"
