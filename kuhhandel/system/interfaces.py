"""This machine's addresses, and which of them a guest in the room is likely to reach."""

import os
import platform
from ipaddress import ip_address, ip_network
from typing import NamedTuple

from kuhhandel.system import routing
from kuhhandel.text.problems import N_, Problem

VARIABLE = "KUHHANDEL_INTERFACE"
# How many addresses a table gives out, and a client tries.
MOST_ADDRESSES = 8

# How the names of such adapters begin.
_VPN = (
    *("tun", "tap", "utun", "wg", "ppp", "tailscale", "zt", "ipsec", "nordlynx", "wireguard"),
    *("zerotier", "hamachi", "mullvad", "cloudflarewarp"),
)
_INTERNAL = (
    *("docker", "br-", "virbr", "veth", "vmnet", "vbox", "lxc", "podman", "cni", "bridge"),
    *("vmware", "virtualbox", "awdl", "llw", "anpi", "lo0"),
)
# Windows calls some just "Ethernet 3", so their hardware addresses must tell: OpenVPN's and
# Cisco's, then VirtualBox's, VMware's and the link to a Mac's own security chip.
_VPN_HARDWARE = ("00:ff:", "00:05:9a:")
_INTERNAL_HARDWARE = ("0a:00:27:", "00:50:56:c0:", "ac:de:48:")
# An IPv6-only network gives every device an address from here, which leads to no other.
_TRANSLATED = ip_network("192.0.0.0/29")


class Interface(NamedTuple):
    name: str
    address: str
    prefix: int
    hardware: str = ""
    # The default route leaves from this address.
    routed: bool = False

    @property
    def loopback(self) -> bool:
        return ip_address(self.address).is_loopback

    @property
    def self_assigned(self) -> bool:
        return ip_address(self.address).is_link_local

    @property
    def ipv6(self) -> bool:
        return ":" in self.address

    @property
    def vpn(self) -> bool:
        name = self.name.lower()
        return name.startswith(_VPN) or "vpn" in name or self.hardware.startswith(_VPN_HARDWARE)

    @property
    def virtual(self) -> bool:
        name = self.name.lower()
        internal = name.startswith(_INTERNAL) or self.hardware.startswith(_INTERNAL_HARDWARE)
        # A bridge that has the route, such as Hyper-V's external switch, is the real network.
        return self.vpn or (internal and not self.routed)

    @property
    def physical(self) -> bool:
        return not (self.loopback or self.virtual)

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


def _connected() -> list[Interface]:
    """Every address of every adapter whose link is up."""
    # Imported late, so that a solo game starts sooner.
    import psutil

    try:
        adapters, links = psutil.net_if_addrs(), psutil.net_if_stats()
    except (OSError, psutil.Error):  # Some sandboxes will not say.
        return []
    found = []
    for name, entries in adapters.items():
        # On Linux "eth0:1" is a further address of eth0.
        link = links.get(name) or links.get(name.partition(":")[0])
        if link and not link.isup:
            continue
        hardware = next((each.address for each in entries if each.family == psutil.AF_LINK), "")
        for each in entries:
            if each.family in routing.FAMILIES:
                address = each.address.partition("%")[0]
                # Windows gives no mask for IPv6.
                usual = 64 if ":" in address else 32
                prefix = int(ip_address(each.netmask)).bit_count() if each.netmask else usual
                found.append(Interface(name, address, prefix, hardware.lower().replace("-", ":")))
    return found


def interfaces() -> list[Interface]:
    """Those in use, the likeliest way to the room first. IPv6 counts only where IPv4 fails."""
    found = _connected()
    if only := confinement():
        holder = next((each for each in found if each.reaches(only)), Interface("", only, 32))
        return [next((i for i in found if i.address == only), holder._replace(address=only))]
    routed = routing.routed_addresses()
    found = [each._replace(routed=each.address in routed) for each in found]
    found = [each for each in found if ip_address(each.address) not in _TRANSLATED]
    ordinary = any(each.physical and not (each.ipv6 or each.self_assigned) for each in found)
    return sorted(
        (each for each in found if not each.ipv6 or (each.physical and not ordinary)),
        key=lambda i: (i.loopback, i.virtual, i.self_assigned, i.ipv6, not i.routed),
    )


def addresses() -> list[str]:
    """Where a table here can be reached. Loopback counts only when there is nothing else."""
    found = interfaces()
    outward = [each for each in found if not each.loopback] or found[:1]
    return [each.address for each in outward[:MOST_ADDRESSES]]


def offline() -> bool:
    """Whether this machine is on no network that a guest in the room could share."""
    if only := confinement():
        return not (ip_address(only).is_loopback or any(i.address == only for i in _connected()))
    return all(each.loopback for each in interfaces())


def is_from_the_internet(address: str) -> bool:
    try:
        caller = ip_address(address)
    except ValueError:
        return False
    caller = getattr(caller, "ipv4_mapped", None) or caller
    if caller.version == 6 and caller.is_global:
        # In IPv6 the devices of a home have public addresses too, on one network with ours.
        return not any(each.reaches(str(caller)) for each in _connected())
    return caller.is_global


def machine_name() -> str:
    return platform.node().partition(".")[0]
