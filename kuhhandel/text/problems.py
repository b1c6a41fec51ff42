"""Errors meant for people. They keep the sentence apart from its values, to be translated."""


def N_(sentence: str) -> str:
    """Mark a sentence for the catalogues; whoever shows it translates it."""
    return sentence


class Problem(Exception):
    """Something a user can put right. A value may itself be a Problem: the cause."""

    def __init__(self, sentence: str, **values: object) -> None:
        super().__init__(sentence)
        self.sentence = sentence
        self.values = values

    def __str__(self) -> str:
        return self.sentence.format(**self.values)
