"""Names for a table's settings, and how to get to it."""

from kuhhandel.protocol.news import Listing, TableState
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.values import LEVEL_NAMES
from kuhhandel.text.problems import N_
from kuhhandel_client.i18n import _, ngettext, pgettext
from kuhhandel_client.net.addresses import Endpoint, link

FIREWALL = N_("If your system asks whether Python may accept connections, allow it.")
HEAD_START = N_("One more card of 100 to begin with.")
KEEP_THE_LID_OPEN = N_("This machine runs the table: keep its lid open, or the game stops.")


def pace(chosen: Pace) -> str:
    return {
        Pace.UNTIMED: pgettext("pace", "untimed"),
        Pace.RELAXED: pgettext("pace", "relaxed"),
        Pace.NORMAL: pgettext("pace", "normal"),
        Pace.FAST: pgettext("pace", "fast"),
        Pace.INSTANT: pgettext("pace", "instant"),
    }[chosen]


def level(chosen: str) -> str:
    return {
        "easy": pgettext("bot", "easy"),
        "normal": pgettext("bot", "normal"),
        "clever": pgettext("bot", "clever"),
        "cunning": pgettext("bot", "cunning"),
        "hard": pgettext("bot", "hard"),
    }.get(chosen, chosen)


def stars(chosen: str) -> str:
    """Empty for a level that only a later version knows."""
    return "★" * (LEVEL_NAMES.index(chosen) + 1 if chosen in LEVEL_NAMES else 0)


def starred_level(chosen: str) -> str:
    return f"{level(chosen)} {stars(chosen)}".rstrip()


def animal_count(count: int) -> str:
    return ngettext("{count} animal", "{count} animals", count).format(count=count)


def default_table_name(player: str) -> str:
    return _("{name} & friends").format(name=player)


def join_commands(table: TableState) -> list[str]:
    port = table.port
    return [f"kuhhandel join {Endpoint(each, port)}" for each in table.addresses] if port else []


def links(table: TableState) -> list[str]:
    port = table.web_port
    return [link(each, port) for each in table.addresses] if port else []


def state(listing: Listing) -> str:
    count = listing.players
    parts = [ngettext("{count} player", "{count} players", count).format(count=count)]
    if listing.started:
        parts.append(_("playing"))
    if listing.locked:
        parts.append(_("passcode"))
    return ", ".join(parts)
