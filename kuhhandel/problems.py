"""Where programs that catch our errors import them from. Ours use `kuhhandel.text.problems`."""

from kuhhandel.text.problems import Problem

__all__ = ["Problem"]
