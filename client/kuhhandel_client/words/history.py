"""Past games and standings in words, for the screen and the command alike."""

from collections.abc import Sequence

from kuhhandel.record import GameKind
from kuhhandel.record.standings import (
    CLASSIC_GAME,
    SHORT_GAME,
    ScoreKind,
    Standings,
    Summary,
    Total,
)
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
    kind = game.score_kind
    marks += _edition_and_duel(kind)
    if kind.animals != len(FULL_DECK):
        marks.append(terms.animal_count(kind.animals))
    return marks + [_("Ended early")] * game.early


def period(year: int | None) -> str:
    return _("all time") if year is None else str(year)


def scope(standings: Standings) -> str:
    kind = _("solo") if standings.kind is GameKind.SOLO else _("together")
    return f"{period(standings.year)} · {kind}"


def title(standings: Standings) -> str:
    count = len(standings.games)
    if standings.kind is GameKind.SOLO:
        text = ngettext(
            "Standings after {count} solo game", "Standings after {count} solo games", count
        )
    else:
        text = ngettext(
            "Standings after {count} game together", "Standings after {count} games together", count
        )
    return f"{text.format(count=count)} · {period(standings.year)}"


def name(total: Total) -> str:
    player = total.player
    [shown] = recorded_names([total.name], [player.level])
    if player.level:
        return f"{shown} ({terms.level(player.level)})"
    # A bot that took over a seat has the mark in its name.
    return shown + " (bot)" * (player.bot and not shown.endswith("(bot)"))


def best(kind: ScoreKind) -> str:
    parts = _edition_and_duel(kind)
    if kind.animals == SHORT_GAME.animals:
        parts.append(pgettext("standings", "short"))
    elif kind.animals != CLASSIC_GAME.animals:
        parts.append(terms.animal_count(kind.animals))
    return pgettext("standings", "Best") + (f" ({', '.join(parts)})" if parts else "")


def _edition_and_duel(kind: ScoreKind) -> list[str]:
    """An edition has one name in every language."""
    edition = [] if kind.edition == CLASSIC_GAME.edition else [kind.edition.capitalize()]
    return edition + [pgettext("standings", "duel")] * kind.duel


def figures(total: Total, kinds: Sequence[ScoreKind] = ()) -> dict[str, str]:
    """By their headings, and empty where this player has none."""
    average = f"{total.average_place:.1f}".replace(".", pgettext("decimal point", "."))
    return {
        pgettext("standings", "Rating"): "" if total.rating is None else str(total.rating),
        pgettext("standings", "Games"): str(total.games),
        pgettext("standings", "Wins"): str(total.wins),
        pgettext("standings", "Avg. place"): average,
    } | {best(kind): str(total.bests.get(kind, "")) for kind in kinds}


def plain_figures(total: Total) -> str:
    """All but the rating, in a line that breaks only between two of them."""
    _rating, *others = (" ".join(pair).replace(" ", "\xa0") for pair in figures(total).items())
    return "\xa0· ".join(others)


def total_rows(totals: Sequence[Total], kinds: Sequence[ScoreKind] = ()) -> list[tuple[str, ...]]:
    """The headings, then a row to each player: rank, name and figures. No figure is all dashes."""
    rows = [figures(total, kinds) for total in totals]
    headings = [each for each in (rows[0] if rows else ()) if any(row[each] for row in rows)]
    return [
        ("", pgettext("standings", "Name"), *headings),
        *(
            (str(total.rank or ""), name(total), *(row[each] or "–" for each in headings))
            for total, row in zip(totals, rows, strict=True)
        ),
    ]


def nobody() -> str:
    return pgettext("winner", "nobody")


def no_games() -> str:
    return _("No finished games yet. Play one, and it is kept here.")
