"""Kuhhandel itself: rules, messages, bots and records, with no sockets, clocks or screens."""

__version__ = "0.2.0"
