"""Prints the first table that zeroconf resolves."""

import threading

from zeroconf import DNSQuestionType, ServiceBrowser, Zeroconf


def found(zeroconf: Zeroconf, service_type: str, name: str, **_: object) -> None:
    print("Found", zeroconf.get_service_info(service_type, name), flush=True)


ServiceBrowser(Zeroconf(), "_kuhhandel._tcp.local.", [found], question_type=DNSQuestionType.QM)
threading.Event().wait()
