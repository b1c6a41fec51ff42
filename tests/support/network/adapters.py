"""Another laptop's network adapters, as psutil would list them."""

import socket
from ipaddress import ip_interface
from types import SimpleNamespace

import psutil

from kuhhandel.system import interfaces, routing


def _entry(text):
    if "/" not in text:
        return SimpleNamespace(family=psutil.AF_LINK, address=text, netmask=None)
    own = ip_interface(text)
    family = socket.AF_INET if own.version == 4 else socket.AF_INET6
    return SimpleNamespace(family=family, address=text.partition("/")[0], netmask=str(own.netmask))


def pretend(monkeypatch, adapters, *, down=(), routed=()):
    """Each adapter has its addresses with their prefixes, and perhaps a hardware address."""
    entries = {name: list(map(_entry, texts.split())) for name, texts in adapters.items()}
    links = {name: SimpleNamespace(isup=name not in down) for name in adapters}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: links)
    monkeypatch.setattr(routing, "routed_addresses", lambda: set(routed))
    monkeypatch.delenv(interfaces.VARIABLE)
