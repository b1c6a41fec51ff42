"""The stock phrases that are offered under Talk."""

from kuhhandel_client.i18n import _


def taunts() -> list[str]:
    """Each one's place is its number in the protocol."""
    return [
        _("Moo!"),
        _("You're bluffing!"),
        _("Is that all you've got?"),
        _("That one is mine."),
        _("What a bargain!"),
        _("Well played!"),
    ]
