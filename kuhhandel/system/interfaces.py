"""This machine's addresses, and which of them a guest in the room is likely to reach."""

import os
import platform
from ipaddress import ip_address, ip_network
from typing import NamedTuple

import ifaddr

from kuhhandel.text.problems import N_, Problem

VARIABLE = "KUHHANDEL_INTERFACE"
# That a table gives out, and that a client tries.
MOST_ADDRESSES = 8

_VPN = ("tun", "tap", "utun", "wg", "ppp", "tailscale", "zt", "ipsec", "nordlynx", "wireguard")
_BRIDGE = ("docker", "br-", "virbr", "veth", "vmnet", "vbox", "lxc", "podman", "cni", "bridge")


class Interface(NamedTuple):
    name: str
    address: str
    prefix: int

    @property
    def loopback(self) -> bool:
        return ip_address(self.address).is_loopback

    @property
    def vpn(self) -> bool:
        return self.name.lower().startswith(_VPN) or "vpn" in self.name.lower()

    @property
    def virtual(self) -> bool:
        name = self.name.lower()
        return self.vpn or name.startswith(_BRIDGE) or "hyper-v" in name or "virtualbox" in name

    def reaches(self, address: str) -> bool:
        """Whether the address is on this interface's own network."""
        return ip_address(address) in ip_network((self.address, self.prefix), strict=False)


def confinement() -> str | None:
    """The one address that listening, advertising and browsing are confined to, if any."""
    chosen = os.environ.get(VARIABLE, "").strip()
    if not chosen:
        return None
    try:
        address = ip_address(chosen)
    except ValueError:
        sentence = N_("The interface must be an address such as 192.168.1.20, not “{text}”")
        raise Problem(sentence, text=chosen) from None
    return None if address.is_unspecified else str(address)


def interfaces() -> list[Interface]:
    """The IPv4 interfaces in use, the likeliest way to the room first."""
    try:
        adapters = list(ifaddr.get_adapters())
    except OSError:  # Some sandboxes will not say.
        adapters = []
    found = [
        Interface(adapter.nice_name, ip.ip, ip.network_prefix)
        for adapter in adapters
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    if only := confinement():
        holder = next((each for each in found if each.reaches(only)), Interface("", only, 32))
        return [next((i for i in found if i.address == only), holder._replace(address=only))]
    return sorted(found, key=lambda i: (i.loopback, i.virtual, ip_address(i.address).is_link_local))


def addresses() -> list[str]:
    """Where a table here can be reached. Loopback counts only when there is nothing else."""
    found = interfaces()
    outward = [each for each in found if not each.loopback] or found[:1]
    return [each.address for each in outward[:MOST_ADDRESSES]]


def offline() -> bool:
    """Whether this machine is on no network that a guest in the room could share."""
    return not confinement() and all(each.loopback for each in interfaces())


def machine_name() -> str:
    return platform.node().partition(".")[0]
