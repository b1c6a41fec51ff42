"""Saying that two names are one person's, and taking it back."""

from collections.abc import Callable
from difflib import SequenceMatcher
from functools import partial

from kuhhandel.record.standings import Player, counted
from kuhhandel.text import clean
from kuhhandel.text.problems import Problem
from kuhhandel_client.i18n import _, explain, ngettext
from kuhhandel_client.play.core.choices import Choice
from kuhhandel_client.play.core.dialogs import offer, tell
from kuhhandel_client.play.core.visitor import Visitor
from kuhhandel_client.storage import merged_names
from kuhhandel_client.storage.history import History


class Merging:
    def __init__(
        self, visitor: Visitor, past: History, name: str, done: Callable[[str], object]
    ) -> None:
        """`done` gets the name that this person now has."""
        self._visitor, self._name, self._done = visitor, name, done
        self._spellings = spellings = past.spellings
        self._person = spellings.person(name)
        # Of every year: a spelling may have changed between two.
        self._people: dict[Player, str] = {}
        self._tables = []
        for game in counted(past.summaries):
            self._tables.append(seats := spellings.seats(game))
            for player, seat in seats.items():
                if not player.bot and player != self._person:
                    self._people.setdefault(player, spellings.name(player, game.players[seat]))

    def ask(self) -> None:
        undoing = [
            Choice("", _("Separate {name}").format(name=name), partial(self._separate, name))
            for name in self._spellings.others(self._person)
        ]
        names = [self._people[each] for each in sorted(self._people, key=self._unlikeness)]
        merging = [Choice("", name, partial(self._ask_which, name)) for name in names]
        choices = [each._replace(about=n) for n, each in enumerate(undoing + merging)]
        if choices:
            text = _("Which name is also {name}?").format(name=self._name)
            offer(self._visitor, _("Merge names"), choices, text)
        else:
            tell(self._visitor, _("Merge names"), _("Nobody else has played yet."))

    def _unlikeness(self, other: Player) -> float:
        return -SequenceMatcher(None, self._person.key, other.key).ratio()

    def _ask_which(self, other: str) -> None:
        text = _("Which name shall stay? No record is changed, and you can undo this.")
        both = {self._person, self._spellings.person(other)}
        if count := sum(both <= seats.keys() for seats in self._tables):
            warning = ngettext(
                "Careful: they have played {count} game together, and may be two people.",
                "Careful: they have played {count} games together, and may be two people.",
                count,
            )
            text = f"{warning.format(count=count)}\n\n{text}"
        pairs = sorted([(other, self._name), (self._name, other)], key=lambda pair: len(pair[1]))
        choices = [
            Choice(str(number), into, partial(self._merge, name, into))
            for number, (name, into) in enumerate(pairs, 1)
        ]
        offer(self._visitor, _("Merge names"), choices, text)

    def _merge(self, name: str, into: str) -> None:
        self._save(partial(merged_names.merge, name, into), into)

    def _separate(self, name: str) -> None:
        self._save(partial(merged_names.separate, name), self._name)

    def _save(self, change: Callable[[], object], name: str) -> None:
        try:
            change()
        except Problem as problem:
            tell(self._visitor, _("Merge names"), clean(f"{explain(problem)}."))
        else:
            self._done(name)
