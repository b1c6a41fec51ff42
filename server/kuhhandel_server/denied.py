"""Saying no to a request."""

from kuhhandel.protocol.codes import Denial
from kuhhandel.protocol.news import Refused
from kuhhandel.protocol.requests import Play, Request
from kuhhandel.rules import Refusal


class Denied(Exception):
    def __init__(self, reason: Denial) -> None:
        super().__init__(reason)
        self.reason = reason


def refusal_of(request: Request, error: Denied | Refusal) -> Refused:
    amount = error.amount if isinstance(error, Refusal) else 0
    return Refused(error.reason.value, amount, request if isinstance(request, Play) else None)
