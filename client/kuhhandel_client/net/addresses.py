"""Addresses as people type them."""

import re
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from kuhhandel.protocol import DEFAULT_PORT
from kuhhandel.text import clean

_HOST_NAME = re.compile(r"(?!-)[\w-]{1,63}(\.[\w-]{1,63})*\.?")
# A German number pad types commas.
_FOUR_NUMBERS = re.compile(r"(?<![\w.:])(\d{1,3})" + r"[.,](\d{1,3})" * 3 + r"\.?(?![\w.])")
_JOIN_COMMAND = re.compile(r"\A\s*kuhhandel\s+join\s", re.IGNORECASE)


class Endpoint(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    @property
    def numeric(self) -> bool:
        return _is_ip(self.host)

    def __str__(self) -> str:
        """The shortest form that reads back as this endpoint."""
        if self.port == DEFAULT_PORT:
            return self.host
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Place(NamedTuple):
    """Where one table may be."""

    endpoints: tuple[Endpoint, ...]
    # Two laptops often give their container bridges one address, so it may lead to another table.
    table_id: str | None = None


def parse(typed: str) -> list[Endpoint]:
    """Where a table may be, if the text is an address. Otherwise nothing."""
    text = re.sub(r"\s*([.,:])\s*", r"\1", clean(_JOIN_COMMAND.sub("", typed)))
    # The system would read 020 as the octal for 16.
    text = _FOUR_NUMBERS.sub(lambda found: ".".join(str(int(n)) for n in found.groups()), text)
    if _is_ip(text):
        return [Endpoint(text)]
    try:
        url = urlsplit(text if "://" in text else f"//{text}")
        host, port = url.hostname, url.port
    except ValueError:
        return []
    if not host or port == 0 or not (_is_ip(host) or _is_name(host)):
        return []
    if port is None:
        return [Endpoint(host)]
    # A pasted link is usually the one for browsers, a port above the table.
    ports = (port, port - 1) if url.scheme.startswith("http") and port > 1 else (port,)
    return [Endpoint(host, each) for each in ports]


def link(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def _is_name(text: str) -> bool:
    # Not just digits: the system reads 192.168.1 as 192.168.0.1, and 2024 as 0.0.7.232.
    return bool(_HOST_NAME.fullmatch(text)) and not text.replace(".", "").isdigit()


def _is_ip(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True
