"""Which standings are on show: of what year, and of games together or solo."""

from kuhhandel.record import GameKind
from kuhhandel.record.standings import Standings, default_year, standings, years
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.choices import Choice, only_if
from kuhhandel_client.storage.history import Archive
from kuhhandel_client.words import history as words


class Season:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._year: int | None = None
        self._year_chosen = False
        self._kind = GameKind.LAN
        self.refresh()

    def refresh(self) -> None:
        """Games have been read, or names merged."""
        self.past = self._archive.history()
        self._years = [*years(self.past.summaries), None]
        if not self._year_chosen or self._year not in self._years:
            self._year = default_year(self.past.summaries)
        self._count()

    def choices(self) -> list[Choice]:
        other = _("together") if self.standings.kind is GameKind.SOLO else _("solo")
        return [
            *only_if(self._years[1:], Choice("y", _("year"), self._turn_year)),
            *only_if(self._kinds[1:], Choice("w", other, self._swap_kind)),
        ]

    def _turn_year(self) -> None:
        self._year = self._years[(self._years.index(self._year) + 1) % len(self._years)]
        self._year_chosen = True
        self._count()

    def _swap_kind(self) -> None:
        self._kind = GameKind.LAN if self._kind is GameKind.SOLO else GameKind.SOLO
        self._pick()

    def _count(self) -> None:
        found = standings(self.past.summaries, self.past.spellings, self._year)
        self._kinds = found or [Standings(GameKind.LAN, self._year, [], [])]
        self._pick()

    def _pick(self) -> None:
        self.standings = self._kinds[-1 if self._kind is GameKind.SOLO else 0]
        self.rows = words.total_rows(self.standings.totals, self.standings.score_kinds)
