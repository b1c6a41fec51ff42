"""Whole games over real sockets, with faults of the network and host kills in every phase.

Every other game has an auction clock, and faults at its hammer. In some the disk fills, or
the spare one as well, and the host is killed after that too.

A seed fixes the cards, the players' luck and the faults; how they interleave is up to the system.
"""
