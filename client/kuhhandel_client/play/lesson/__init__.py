"""The lesson: a scripted game at a real table."""
