"""The host sends codes, never sentences: each client speaks its own language."""

from enum import StrEnum, auto


class Denial(StrEnum):
    """Why the table refuses a request. The rules have their own reasons."""

    STALE = auto()
    PAUSED = auto()
    NOT_SEATED = auto()
    NOT_OWNER = auto()
    NO_GAME = auto()
    GAME_RUNNING = auto()
    TABLE_FULL = auto()
    TOO_FEW_PLAYERS = auto()
    NO_SUCH_MEMBER = auto()
    NO_SUCH_LEVEL = auto()
    NOT_A_PERSON = auto()
    STILL_PLAYING = auto()
    TOO_SOON = auto()
    NAME_TAKEN = auto()
    NOT_RECOGNISED = auto()
    TOO_TALKATIVE = auto()
    NO_WEB = auto()
    NOT_SAVED = auto()
    REMOVED = auto()


class GoodbyeReason(StrEnum):
    """Why the host hangs up."""

    CLOSED = auto()
    ADJOURNED = auto()
    REMOVED = auto()
    REPLACED = auto()
    NEWER_CLIENT = auto()
    OLDER_CLIENT = auto()
    FROM_THE_INTERNET = auto()
    PASSCODE_NEEDED = auto()
    WRONG_PASSCODE = auto()
    TOO_MANY_GUESSES = auto()
    NO_SEAT = auto()
    CROWDED = auto()
    MALFORMED = auto()
    TOO_BIG = auto()
    TOO_FAST = auto()
    NO_HELLO = auto()


class Happening(StrEnum):
    """What a Notice reports."""

    JOINED = auto()
    WATCHING = auto()
    LEFT = auto()
    LEFT_TO_BOT = auto()
    REMOVED = auto()
    AWAY = auto()
    BACK = auto()
    STAND_IN = auto()
    SEAT_GIVEN = auto()
    RENAMED = auto()
    HINTS = auto()
    NO_HINTS = auto()
    NEW_OWNER = auto()
    PAUSED = auto()
    RESUMED = auto()
    OUT_OF_TIME = auto()
    NOT_SAVING = auto()
    SAVING_AGAIN = auto()
    PLAYING_UNSAVED = auto()
    WENT_BACK = auto()
