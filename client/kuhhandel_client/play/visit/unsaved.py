"""Warnings that a record or a seat's ticket is not on the disk, and what to do about it."""

from kuhhandel_client.i18n import _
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
        no_ticket = _("Your seat's ticket cannot be saved, so if you go you must ask for it back.")
        return no_ticket if seated and not visit.can_return() else ""
    if visit.session.record is None:
        return ""
    if visit.record_file is None:
        visit.keep_record()
    in_place = visit.record_file and visit.record_file.parent == visit.visitor.storage.games
    return "" if in_place else on_the_result(visit)


def warn_of_ticket(visit: Visit) -> None:
    """On coming to a game."""
    if visit.table.seat is not None and not visit.can_return():
        visit.visitor.display.toast(_("Your seat's ticket cannot be saved."), warning=True)
