"""A ticket's life during a visit: it is kept for exactly as long as it may hold a seat."""

from kuhhandel.protocol.codes import GoodbyeReason
from kuhhandel.protocol.news import Goodbye, TableState
from kuhhandel_client.net.session import Session
from kuhhandel_client.storage.tickets import Ticket


class SeatKeeper:
    def __init__(self, ticket: Ticket, session: Session) -> None:
        self._ticket = ticket
        self._session = session
        self._table: str | None = None
        # Until the table says otherwise: being turned away at the door loses no seat.
        self._holds_a_seat = not ticket.new

    def hear(self, heard: object) -> None:
        if isinstance(heard, TableState):
            me = heard.member(heard.you)
            self._holds_a_seat = heard.seat is not None or bool(me and me.displaced)
            if self._ticket.host_key != self._session.host_key:
                self._ticket.host_key = self._session.host_key
                self._ticket.write(heard.id)
            self._table = heard.id
        elif isinstance(heard, Goodbye) and heard.reason in (
            GoodbyeReason.REMOVED,
            GoodbyeReason.CLOSED,
        ):
            self._holds_a_seat = False

    def can_return(self) -> bool:
        """Whether the seat can be taken again after this program ends. Mends the ticket."""
        return self._table is None or self._ticket.write(self._table)

    def give_up(self) -> None:
        self._holds_a_seat = False

    def close(self) -> None:
        if self._holds_a_seat:
            self.can_return()
            self._ticket.release()
        else:
            self._ticket.tear_up()
