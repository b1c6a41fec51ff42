"""Whole games over real sockets, with cuts, delays, repeats and host kills in every phase.

A seed fixes the cards, the players' luck and the faults; how they interleave is up to the system.
"""
