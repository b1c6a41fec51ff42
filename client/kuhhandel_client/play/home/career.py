"""One player's own page in the standings."""

from collections.abc import Sequence
from math import ceil
from statistics import fmean
from typing import NamedTuple

from kuhhandel.record.standings import Career, Standings, Total, career
from kuhhandel_client.i18n import _, ngettext, pgettext
from kuhhandel_client.play.core.choices import Choice, only_if
from kuhhandel_client.play.core.text import Line, Tone, join, line
from kuhhandel_client.play.core.visitor import Page, Visitor
from kuhhandel_client.play.home.merging import Merging
from kuhhandel_client.play.home.season import Season
from kuhhandel_client.words import animals
from kuhhandel_client.words import history as words

# Form is the average place over a tenth of the games, and over at least so many.
_FEWEST_IN_FORM = 5
_MOST_POINTS = 120
_LATEST_PLACES = 8


class FormView(NamedTuple):
    title: str
    caption: str
    # A day, and the average place up to then. Earliest first.
    points: Sequence[tuple[str, float]]
    # Where the scale ends.
    last_place: int


class FavouriteView(NamedTuple):
    title: str
    picture: str
    caption: str


class TableView(NamedTuple):
    title: str
    # The first has the headings.
    rows: Sequence[Sequence[str]]


class CareerView(NamedTuple):
    name: Line
    figures: Line
    form: FormView
    favourite: FavouriteView
    rivals: TableView
    records: TableView
    commands: Sequence[Choice] = ()


class CareerPage(Page):
    def __init__(self, visitor: Visitor, season: Season, total: Total) -> None:
        super().__init__(visitor)
        self._season, self._total = season, total
        self._built: tuple[Standings, CareerView] | None = None
        # Whether the arrows scroll the records instead of the rivals.
        self.on_records = False

    def view(self) -> CareerView:
        standings = self._season.standings
        if not self._built or self._built[0] is not standings:
            self._built = standings, self._build(standings)
        return self._built[1]._replace(commands=self.shortcuts())

    def shortcuts(self) -> list[Choice]:
        return [
            *self._season.choices(),
            *only_if(not self._total.player.bot, Choice("m", _("merge names"), self._merge)),
            Choice("tab", "", self._swap, also=("left", "right")),
            Choice("escape", _("back"), self.close),
            Choice("q", _("quit"), self.visitor.ask_to_quit),
        ]

    def _build(self, standings: Standings) -> CareerView:
        player, spellings = self._total.player, self._season.past.spellings
        found = career(standings, spellings, player)
        total = next((each for each in standings.totals if each.player == player), None)
        return CareerView(
            line(words.name(self._total), Tone.LOUD)
            + line(f"  {words.scope(standings)}", Tone.QUIET),
            _figures(total) if total else line(_("No games here."), Tone.STRONG),
            _form(found),
            _favourite(found),
            _rivals(found),
            _records(found),
        )

    def _swap(self) -> None:
        self.on_records = not self.on_records

    def _merge(self) -> None:
        Merging(self.visitor, self._season.past, self._total.name, self._become).ask()

    def _become(self, name: str) -> None:
        self._season.refresh()
        self._total = Total(self._season.past.spellings.person(name), name)
        self.changed()


def _figures(total: Total) -> Line:
    figures = {pgettext("standings", "Rank"): str(total.rank or "")} | words.figures(total)
    pairs = (
        line(f"{heading} ", Tone.QUIET) + line(figure, Tone.STRONG)
        for heading, figure in figures.items()
        if figure
    )
    return join(pairs, line("   "))


def _form(found: Career) -> FormView:
    places = [place for _game, place in found.places]
    count = len(places)
    span = max(count // 10, _FEWEST_IN_FORM)
    # The first few games are too few to average, unless there are hardly more.
    first = span if count >= 2 * span else 1
    ends = range(count, first - 1, -(count // _MOST_POINTS + 1))[::-1]
    points = [
        (words.day(found.places[end - 1][0]), fmean(places[max(end - span, 0) : end]))
        for end in ends
    ]
    title = ngettext(
        "Form: average place over {count} game", "Form: average place over {count} games", span
    )
    latest = " ".join(map(str, places[-_LATEST_PLACES:]))
    return FormView(
        title.format(count=span),
        latest and _("latest places: {places}").format(places=latest),
        points,
        max([2, *(ceil(place) for _day, place in points)]),
    )


def _favourite(found: Career) -> FavouriteView:
    title = pgettext("animal", "Favourite")
    if not found.favourite:
        return FavouriteView(title, "back", "")
    animal, count = found.favourite
    return FavouriteView(title, animal, f"{animals.name(animal)} {count}×")


def _rivals(found: Career) -> TableView:
    rows = [(words.name(each.rival), f"{each.ahead} : {each.behind}") for each in found.rivalries]
    return TableView(_("Head to head"), [("", _("ahead : behind")), *rows])


def _records(found: Career) -> TableView:
    rows = [
        (words.best(kind), str(score), words.day(game))
        for kind, (score, game) in found.bests.items()
    ]
    counts = {
        _("Most quartets in a game"): found.most_quartets,
        _("Most wins in a row"): found.most_wins_in_a_row,
    }
    rows += [(label, str(count), "") for label, count in counts.items() if count]
    if found.bluffs:
        share = _("{number} of {count}").format(number=found.bluffs_worked, count=found.bluffs)
        rows.insert(0, (_("Bluffs that worked"), share, ""))
    return TableView(pgettext("standings", "Records"), [("", "", ""), *rows])
