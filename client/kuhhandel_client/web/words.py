"""The few words that a page needs besides those of its views."""

from kuhhandel.protocol.codes import GoodbyeReason
from kuhhandel.protocol.news import Goodbye
from kuhhandel.text.problems import N_, Problem
from kuhhandel_client import i18n
from kuhhandel_client.i18n import _, explain, pgettext
from kuhhandel_client.web.messages import PageNotice, ShowNotice
from kuhhandel_client.words import answers
from kuhhandel_client.words.taunts import taunts

# These come with the page, in every language, since they are for when there is no connection.
_NOTICES = {
    "name": N_("Kuhhandel"),
    "connecting": N_("Coming to the table…"),
    "stalled": N_("The connection is slow. Waiting for the table…"),
    "rejoin": N_("Join again"),
    "rename": N_("Use another name"),
    "gone": N_("The table does not answer."),
    "unanswered": N_(
        "The table does not answer. If it is still open, turn off mobile data and any VPN, or try "
        "another browser."
    ),
    "too_old": N_(
        "This browser is too old for Kuhhandel. Update it, or use another device. For a "
        "television, plug in a laptop."
    ),
    "no_script": N_("Kuhhandel needs JavaScript: allow it for this page."),
    "wrong_name": N_("Open the link that the host's screen shows, with its numbers."),
    PageNotice.LEFT: N_("You have left the table."),
    PageNotice.PASSCODE: N_("This table needs a passcode: ask the host for it."),
    PageNotice.REPLACED: N_("Your seat is now being played from another tab."),
    PageNotice.CROWDED: N_("The host has no room for another browser: try again later."),
    PageNotice.TOO_FAST: N_("This browser is asking too much of the host: try again in a moment."),
    PageNotice.MALFORMED: N_("The host did not understand this page: reload it."),
    PageNotice.CRASHED: N_(
        "Kuhhandel ran into an error of its own. Join again to get your seat back."
    ),
    PageNotice.STOPPED: N_("The host has stopped serving browsers. Waiting for it to come back…"),
    PageNotice.LOST: N_("The connection is lost. Looking for the table…"),
}

# The usual sentences for these give advice about a command line.
_IN_THE_PAGES_WORDS = {
    answers.goodbye(Goodbye(GoodbyeReason.PASSCODE_NEEDED)).sentence: PageNotice.PASSCODE,
    answers.goodbye(Goodbye(GoodbyeReason.WRONG_PASSCODE)).sentence: PageNotice.PASSCODE,
    answers.unreachable().sentence: PageNotice.LOST,
}


def notices() -> dict[str, dict[str, str]]:
    """By language."""
    every = {}
    for code in i18n.LANGUAGES:
        with i18n.Language(code).in_use():
            every[code] = {key: _(sentence) for key, sentence in _NOTICES.items()}
    return every


def in_every_language(key: str) -> str:
    return "\n".join(dict.fromkeys(each[key] for each in notices().values()))


def labels() -> dict[str, str]:
    """For the controls that only a browser has, and for screen readers."""
    return {
        "talk": _("talk"),
        "message": _("Your message"),
        "send": pgettext("chat", "Send"),
        "close": _("Close"),
        "more": _("More"),
        "taunts": "\n".join(taunts()),
        "previous": pgettext("setting", "Previous"),
        "player": _("Player"),
        "pedigree": _("A pedigree card!"),
        "on_turn": _("has the turn"),
        "add": _("Add {value}"),
        "take_back": _("Take back"),
        "pile": _("Tap your cards to put them here."),
        "face_down": _("Face down: {count}"),
        "passcode": _("Passcode"),
        "last_game": _("Last game"),
        "charts": _("Charts"),
        "scan": _("Scan to play"),
        "sound_on": _("Turn the sound on"),
    }


def notice_of(why: Problem | None) -> ShowNotice:
    if why is None:
        return ShowNotice(PageNotice.LEFT)
    if why.sentence in _IN_THE_PAGES_WORDS:
        return ShowNotice(_IN_THE_PAGES_WORDS[why.sentence])
    return ShowNotice(PageNotice.DISMISSED, f"{explain(why)}.")
