"""Past games and standings in words, for the screen and the command alike."""

from kuhhandel.record.standings import Summary
from kuhhandel_client.i18n import _, pgettext


def day(game: Summary) -> str:
    when = game.when
    return when.date().isoformat() if when else _("no date")


def game_columns() -> tuple[str, str, str, str]:
    return _("Date"), _("Winner"), _("Score"), _("Players")


def total_columns() -> tuple[str, str, str, str]:
    return (
        pgettext("standings", "Name"),
        pgettext("standings", "Games"),
        pgettext("standings", "Wins"),
        pgettext("standings", "Best"),
    )


def nobody() -> str:
    return pgettext("winner", "nobody")


def no_games() -> str:
    return _("No finished games yet. Play one, and it is kept here.")
