"""Warnings that a record or a seat's ticket is not on the disk, and what to do about it."""

from kuhhandel.protocol.news import MemberKind
from kuhhandel.text import likeness
from kuhhandel_client.i18n import _
from kuhhandel_client.play.core.dialogs import tell
from kuhhandel_client.play.visit.visit import Visit


def on_the_result(visit: Visit) -> str:
    """One line, or nothing if the game is saved wherever it should be."""
    file = visit.record_file
    if visit.visitor.in_browser:
        return "" if visit.table.saving else _("The host could not save this game: download it.")
    if file is None:
        return _("This game is not saved! Make room on the disk before you leave.")
    if file.parent != visit.visitor.storage.games:
        return _("Not saved with your games! A copy is in {folder}").format(folder=file.parent)
    if not visit.table.saving:
        return _("The host could not save this game, but your copy is safe.")
    return ""


def before_leaving(visit: Visit) -> str:
    """What going now would lose, after one more try to save it."""
    if visit.table.playing and visit.session.record is None:
        seated = visit.table.seat is not None and not visit.ended
        return _no_ticket(visit) if seated and not visit.can_return() else ""
    if visit.session.record is None:
        return ""
    if visit.record_file is None:
        visit.keep_record()
    in_place = visit.record_file and visit.record_file.parent == visit.visitor.storage.games
    return "" if in_place else on_the_result(visit)


def warn_of_ticket(visit: Visit) -> None:
    """On coming to a game: that the seat could be lost, or seems to have been."""
    visitor, table = visit.visitor, visit.table
    if table.seat is not None:
        if not visit.can_return():
            visitor.display.toast(_("Your seat's ticket cannot be saved."), warning=True)
        return
    if visitor.in_browser or visit.came_to_watch:
        return
    away = [each.name for each in table.players if each.away and each.kind == MemberKind.PERSON]
    namesakes = [name for name in away if likeness(name) == likeness(visit.session.hello.name)]
    damaged = visitor.storage.tickets.damaged()
    if namesakes or (away and damaged):
        name = (namesakes or away)[0]
        text = _("If {name} is you, this machine has lost the ticket for your seat.")
        parts = [text.format(name=name), _way_back(name)]
        parts += [_("This file is damaged: {file}").format(file=file) for file in damaged[:1]]
        tell(visitor, _("Is this your seat?"), "\n\n".join(parts))


def _no_ticket(visit: Visit) -> str:
    assert visit.table.seat is not None
    text = _("Your seat's ticket cannot be saved, so if you go you will come back as a spectator.")
    return f"{text} {_way_back(visit.names[visit.table.seat])}"


def _way_back(name: str) -> str:
    sentence = _("The table's owner can give you the seat back: Menu, Players…, {name}.")
    return sentence.format(name=name)
