"""Someone who forgets to open the chat types a sentence at the table. It must do nothing."""

from kuhhandel_client.ui import guard

# Seconds without a letter after which a sentence is over.
PAUSE = 0.5


class StrayTyping:
    def __init__(self) -> None:
        self._until = float("-inf")
        self._letter = ""

    def meant_nothing(self, key: str) -> None:
        if _is_letter(key):
            self._until, self._letter = guard.now() + PAUSE, key

    def swallows(self, key: str) -> bool:
        """Whether this key follows too closely on a letter that meant nothing."""
        in_a_sentence = key != self._letter and (_is_letter(key) or key in ("space", "enter", "?"))
        if not in_a_sentence or guard.now() >= self._until:
            return False
        self.meant_nothing(key)
        # A letter repeated by itself is a key being hammered; inside a sentence it is spelling.
        self._letter = ""
        return True


def _is_letter(key: str) -> bool:
    return len(key) == 1 and key.isalpha()
