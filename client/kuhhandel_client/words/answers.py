"""The host's codes, as sentences."""

from kuhhandel.protocol.codes import Denial, GoodbyeReason
from kuhhandel.protocol.news import Goodbye, Refused
from kuhhandel.rules.refusals import SENTENCES
from kuhhandel.text.problems import N_, Problem

_DENIALS = {
    Denial.STALE: N_("Too late: the game has moved on"),
    Denial.PAUSED: N_("The game is paused"),
    Denial.NOT_SEATED: N_("Spectators cannot do that"),
    Denial.NOT_OWNER: N_("Only the table's owner can do that"),
    Denial.NO_GAME: N_("No game is being played"),
    Denial.GAME_RUNNING: N_("That must wait until the game is over"),
    Denial.TABLE_FULL: N_("All the seats are taken"),
    Denial.TOO_FEW_PLAYERS: N_("A game needs two players: add a bot"),
    Denial.NO_SUCH_MEMBER: N_("That player is no longer here"),
    Denial.NO_SUCH_LEVEL: N_("The host has no bot of that level"),
    Denial.NOT_A_PERSON: N_("A bot cannot own the table"),
    Denial.STILL_PLAYING: N_("That player is still playing"),
    Denial.TOO_SOON: N_("Give that player a little longer to come back"),
    Denial.NAME_TAKEN: N_("Somebody at the table has that name"),
    Denial.NOT_RECOGNISED: N_("The answer was no, so that seat stays as it is"),
    Denial.TOO_TALKATIVE: N_("Not so fast: let the others get a word in"),
    Denial.NOT_SAVED: N_("The game is not being saved, so stopping now would lose it"),
    Denial.REMOVED: N_("The table's owner has removed you"),
    Denial.NO_WEB: N_("This host cannot serve browsers: another program may have their port"),
}
_REFUSALS: dict[str, str] = {str(code): text for code, text in (SENTENCES | _DENIALS).items()}

_GOODBYES = {
    GoodbyeReason.CLOSED: N_("The host has closed the table"),
    GoodbyeReason.ADJOURNED: N_(
        "That's all for tonight. The game is saved: the host can continue it"
    ),
    GoodbyeReason.REMOVED: N_("The table's owner has removed you, and can let you back in"),
    GoodbyeReason.REPLACED: N_("Your seat is now being played from another window"),
    GoodbyeReason.NEWER_CLIENT: N_("The host runs an older Kuhhandel: ask them to upgrade it"),
    GoodbyeReason.OLDER_CLIENT: N_(
        "This table needs a newer Kuhhandel: upgrade it on this machine"
    ),
    GoodbyeReason.FROM_THE_INTERNET: N_(
        "From the internet, only a table with a passcode can be joined"
    ),
    GoodbyeReason.PASSCODE_NEEDED: N_(
        "This table needs a passcode: ask the host, and give --passcode"
    ),
    GoodbyeReason.WRONG_PASSCODE: N_("That is not the passcode: ask the host"),
    GoodbyeReason.TOO_MANY_GUESSES: N_("Too many wrong passcodes: wait a minute and try again"),
    GoodbyeReason.NO_SEAT: N_("The table has no free seat: try again before its next game"),
    GoodbyeReason.CROWDED: N_("The table has too many visitors: try again later"),
    GoodbyeReason.MALFORMED: N_(
        "The host did not understand us: upgrade Kuhhandel on both machines"
    ),
    GoodbyeReason.TOO_BIG: N_("The host refused a message that was too large"),
    GoodbyeReason.TOO_FAST: N_(
        "The host is getting too many messages from here: try again in a moment"
    ),
    GoodbyeReason.NO_HELLO: N_("The connection is too slow: try again"),
}


def refusal(refused: Refused, name: str) -> Problem:
    sentence = _REFUSALS.get(refused.reason, N_("The host refuses that ({code})"))
    return Problem(sentence, name=name, amount=refused.amount, code=refused.reason)


def goodbye(said: Goodbye) -> Problem:
    return Problem(_GOODBYES[said.reason])


def unreachable() -> Problem:
    return Problem(N_("The table does not answer: try again, or run “kuhhandel doctor”"))
