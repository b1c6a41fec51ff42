"""Which of a laptop's addresses its guests are told, on each system."""

import asyncio
import socket
from contextlib import ExitStack, closing

import pytest

from kuhhandel.system import interfaces
from kuhhandel_client.net.checkup import Checkup, Multicast
from kuhhandel_client.words.diagnosis import Mark, diagnose
from kuhhandel_server.net import listening
from tests.support.network.adapters import pretend
from tests.support.network.kit import PATIENCE, free_port

HOME = "192.168.1.20"
IDLE = {
    "Ethernet": "169.254.1.1/16",
    "Bluetooth Network Connection": "169.254.1.2/16",
    "Local Area Connection* 1": "169.254.1.3/16",
    "Local Area Connection* 2": "169.254.1.4/16",
    "OpenVPN TAP-Windows6": "169.254.1.5/16",
}
WINDOWS = IDLE | {
    "VMware Network Adapter VMnet8": "192.168.80.1/24",
    "Ethernet 3": "192.168.56.1/24 0A-00-27-00-00-0C",
    "vEthernet (WSL)": "172.20.0.1/20",
    "Wi-Fi": f"{HOME}/24 fe80::20/64",
    "Loopback Pseudo-Interface 1": "127.0.0.1/8 ::1/128",
}
MAC = {"lo0": "127.0.0.1/8 fe80::1%lo0/64", "awdl0": "fe80::2%awdl0/64", "utun0": "fe80::3/64"}


@pytest.mark.parametrize("routed", [[HOME], []], ids=["with internet", "without"])
def test_a_healthy_windows_laptop_gives_out_its_wi_fi_and_gets_no_advice(monkeypatch, routed):
    pretend(monkeypatch, WINDOWS, down=IDLE, routed=routed)
    checkup = Checkup(interfaces.interfaces(), None, Multicast.WORKS, [], [], None)
    address, multicast, _no_table = diagnose(checkup, None, "win32")

    assert interfaces.addresses()[0] == HOME
    assert address.text == f"This machine has the address {HOME} on Wi-Fi."
    assert address.mark is multicast.mark is Mark.GOOD


@pytest.mark.parametrize(
    ("name", "hardware", "first"),
    [
        ("Ethernet", "", "10.0.0.2"),
        ("vEthernet (External)", "", "10.0.0.2"),
        ("NordLynx", "", HOME),
        ("Ethernet 2", "00-05-9A-3C-7A-00", HOME),
    ],
)
def test_the_adapter_with_the_route_is_first_unless_it_is_a_vpn(monkeypatch, name, hardware, first):
    adapters = {"Wi-Fi": f"{HOME}/24", name: f"10.0.0.2/24 {hardware}"}
    pretend(monkeypatch, adapters, routed=["10.0.0.2"])
    assert interfaces.addresses()[0] == first


@pytest.mark.parametrize(
    ("wi_fi", "addresses"),
    [
        (f"fe80::7%en0/64 2001:db8::7/64 {HOME}/24", [HOME]),
        ("fe80::7%en0/64 2001:db8::7/64 192.0.0.2/32", ["2001:db8::7", "fe80::7"]),
        ("fe80::7%en0/64 169.254.3.4/16", ["169.254.3.4", "fe80::7"]),
    ],
    ids=["a home", "a phone's hotspot", "a cable"],
)
def test_ipv6_is_given_out_only_without_an_ordinary_ipv4_address(monkeypatch, wi_fi, addresses):
    pretend(monkeypatch, MAC | {"en0": wi_fi})
    assert interfaces.addresses() == addresses
    assert not interfaces.offline()


def test_a_mac_s_inner_links_are_no_network(monkeypatch):
    pretend(monkeypatch, MAC | {"en0": f"{HOME}/24"}, down=["en0"])
    assert interfaces.offline()


async def test_a_crowd_that_comes_all_at_once_is_queued_on_every_system():
    server, port = await listening.listen(asyncio.Protocol, free_port())
    # The event loop is given no turn, so nobody is accepted meanwhile.
    with closing(server), ExitStack() as crowd:
        callers = [
            crowd.enter_context(socket.create_connection(("127.0.0.1", port), timeout=PATIENCE))
            for _ in range(60)
        ]
        assert {each.getpeername()[1] for each in callers} == {port}
