"""Minimal programs that do the bare job with the same libraries."""
