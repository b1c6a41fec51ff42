"""The real programs, measured beside the least that could do their job. See docs/dev/speed.md."""
