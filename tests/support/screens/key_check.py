"""Whether the key that a player reads is the key that does it, on every layout."""

from kuhhandel_client.play.core import keys
from kuhhandel_client.play.core.choices import Choice, find

QWERTY = "qwertyuiopasdfghjklzxcvbnm"
# What a reader of Cyrillic takes each Latin letter for.
TWINS = dict(zip("aceiopxy", "асеіорху", strict=True))
# Only somewhat alike, so «к» is not taken for k. It must then do nothing where k is shown.
COUSINS = {"k": "к"}


def choices_in(view):
    if isinstance(view, Choice):
        yield view
    elif isinstance(view, tuple | list):
        for part in view:
            yield from choices_in(part)


def misleading_keys(page):
    offered = [*page.shortcuts(), *choices_in(page.view())]

    def reached_by(character):
        choice = find(offered, keys.name_of(character))
        return choice and choice.key

    faults = []
    for shown in {each.key for each in offered if each.label} & set(QWERTY):
        on_its_key = [layout[QWERTY.index(shown)] for layout in keys.LAYOUTS.values()]
        presses = "".join([shown, shown.upper(), *on_its_key, TWINS.get(shown, "")])
        wrong = [each for each in presses.replace(" ", "") if reached_by(each) != shown]
        wrong += [each for each in COUSINS.get(shown, "") if reached_by(each)]
        faults += [f"“{shown}” is shown, but “{each}” does “{reached_by(each)}”" for each in wrong]
    return faults
