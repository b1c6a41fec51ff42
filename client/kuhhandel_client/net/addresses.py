"""Addresses as people type them."""

import re
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from kuhhandel.protocol import DEFAULT_PORT

_HOST_NAME = re.compile(r"(?!-)[\w-]{1,63}(\.[\w-]{1,63})*\.?")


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


def parse(typed: str) -> list[Endpoint]:
    """Where a table may be, if the text is an address. Otherwise nothing."""
    text = re.sub(r"\s*([.:])\s*", r"\1", typed.strip())
    if _is_ip(text):
        return [Endpoint(text)]
    try:
        url = urlsplit(text if "://" in text else f"//{text}")
        host, port = url.hostname, url.port
    except ValueError:
        return []
    if not host or port == 0 or not (_is_ip(host) or _HOST_NAME.fullmatch(host)):
        return []
    if port is None:
        return [Endpoint(host)]
    # A pasted link is usually the one for browsers, a port above the table.
    ports = (port, port - 1) if url.scheme.startswith("http") and port > 1 else (port,)
    return [Endpoint(host, each) for each in ports]


def link(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"


def _is_ip(text: str) -> bool:
    try:
        ip_address(text)
    except ValueError:
        return False
    return True
