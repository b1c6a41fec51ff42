"""Past games and standings in words, for the screen and the command alike."""

from kuhhandel.record import GameKind
from kuhhandel.record.standings import Standings, Summary, Total
from kuhhandel.rules import FULL_DECK
from kuhhandel_client.i18n import _, ngettext, pgettext
from kuhhandel_client.words import terms
from kuhhandel_client.words.characters import recorded_names


def day(game: Summary) -> str:
    when = game.when
    return when.date().isoformat() if when else _("no date")


def players(game: Summary) -> tuple[str, ...]:
    return recorded_names(game.players, game.levels)


def game_columns() -> tuple[str, str, str, str]:
    return _("Date"), _("Winner"), _("Score"), _("Players")


def marks(game: Summary) -> list[str]:
    """What sets a game apart from a whole classic one."""
    marks = [_("Lesson")] if game.kind is GameKind.LESSON else []
    if game.animals != len(FULL_DECK):
        marks.append(terms.animal_count(game.animals))
    return marks + [_("Ended early")] * game.early


def title(standings: Standings) -> str:
    count = standings.games
    if standings.kind is GameKind.SOLO:
        text = ngettext(
            "Standings after {count} solo game", "Standings after {count} solo games", count
        )
    else:
        text = ngettext(
            "Standings after {count} game together", "Standings after {count} games together", count
        )
    return text.format(count=count)


def total_rows(standings: Standings) -> list[tuple[str, ...]]:
    """The headings, then a row to each player. Short games get a column once there are any."""
    headings = (
        pgettext("standings", "Name"),
        pgettext("standings", "Games"),
        pgettext("standings", "Wins"),
        pgettext("standings", "Best"),
        pgettext("standings", "Best in a short game"),
    )
    columns = len(headings) if any(each.best_short for each in standings.totals) else -1
    return [row[:columns] for row in (headings, *map(_total_row, standings.totals))]


def _total_row(total: Total) -> tuple[str, ...]:
    [name] = recorded_names([total.name], [total.level])
    name += f" ({terms.level(total.level)})" if total.level else ""
    bests = (str(best or "–") for best in (total.best, total.best_short))
    return name, str(total.games), str(total.wins), *bests


def nobody() -> str:
    return pgettext("winner", "nobody")


def no_games() -> str:
    return _("No finished games yet. Play one, and it is kept here.")
