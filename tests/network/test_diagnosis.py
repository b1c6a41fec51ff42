"""The doctor names the likely cause, with the fix for this system."""

import errno

import pytest

from kuhhandel import protocol
from kuhhandel.protocol.news import Listing
from kuhhandel.system.interfaces import Interface
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.checkup import Checkup, Failure, Knock, Multicast, failure_of
from kuhhandel_client.net.wire import Nearby
from kuhhandel_client.words.diagnosis import Mark, diagnose

WIFI = Interface("en0", "192.168.1.20", 24)
HOST = Endpoint("192.168.1.7", 5846)
LISTING = Listing(protocol.VERSION, "t", "Kitchen", "laptop", 2, False, False)
WELL = Checkup([WIFI], None, Multicast.WORKS, [Nearby(LISTING, HOST)], [], None)


def worst(system="linux", typed=None, **facts):
    findings = diagnose(WELL._replace(**facts), typed, system)
    return max(findings, key=lambda each: list(Mark).index(each.mark))


def test_a_sound_network_gets_no_advice():
    findings = diagnose(WELL, None, "linux")
    assert {(each.mark, each.fixes) for each in findings} == {(Mark.GOOD, ())}
    assert findings[-1].text == "The table “Kitchen” answers at 192.168.1.7:5846."


@pytest.mark.parametrize(
    ("system", "fix"),
    [("linux", "ufw allow 5846/tcp"), ("darwin", "Network > Firewall"), ("win32", "to Private")],
)
def test_silence_points_to_this_system_s_firewall(system, fix):
    assert fix in worst(system, "x", asked=Knock(HOST, Failure.SILENT)).fixes[0]


@pytest.mark.parametrize("system", ["linux", "darwin", "win32"])
@pytest.mark.parametrize(
    "facts",
    [{"multicast": Multicast.CANNOT_SEND}, {"asked": Knock(HOST, Failure.NO_SUCH_MACHINE)}],
)
def test_only_a_mac_is_sent_to_its_local_network_permission(system, facts):
    fixes = worst(system, "x", **{"asked": Knock(HOST, LISTING)} | facts).fixes
    assert ("Local Network" in fixes[0]) == (system == "darwin")


def test_every_failure_is_bad_and_has_a_fix():
    findings = [worst(typed="x", asked=Knock(HOST, failure)) for failure in Failure]
    assert all(each.mark is Mark.BAD and each.fixes for each in findings)
    assert len({each.text for each in findings}) == len(Failure)


def test_an_address_on_another_network_is_the_first_suspect():
    fixes = worst(typed="x", asked=Knock(Endpoint("10.0.0.7"), Failure.SILENT)).fixes
    assert "another network" in fixes[0]


def test_an_older_host_is_the_one_to_upgrade():
    older = Listing(protocol.VERSION - 1, "t", "Kitchen", "laptop", 2, False, False)
    finding = worst(tables=[Nearby(older, HOST)])
    assert finding.mark == Mark.BAD
    assert "ask them to upgrade" in finding.text


def test_a_vpn_alone_is_no_local_network():
    assert "not on a local network" in worst(interfaces=[Interface("utun3", "10.8.0.2", 24)]).text


def test_a_made_up_address_means_that_no_router_answered():
    assert "No router" in worst(interfaces=[Interface("Wi-Fi", "169.254.3.4", 16)]).text


def test_reaching_one_s_own_table_proves_nothing_about_the_firewall():
    assert "firewall" in worst(tables=[Nearby(LISTING, Endpoint(WIFI.address))]).text


def test_apple_s_own_terminal_needs_no_permission():
    checkup = WELL._replace(multicast=Multicast.CANNOT_SEND)
    assert "Local Network" in str(diagnose(checkup, None, "darwin", "iTerm.app"))
    assert "Local Network" not in str(diagnose(checkup, None, "darwin", "Apple_Terminal"))


def test_a_made_up_address_beside_a_proper_one_is_no_cause_for_doubt():
    assert worst(interfaces=[WIFI, Interface("Ethernet", "169.254.3.4", 16)]).mark is Mark.GOOD


def test_being_confined_to_a_link_that_is_down_is_a_fault_and_not_multicast_s():
    down = WELL._replace(confined=WIFI.address, offline=True, multicast=Multicast.QUIET, tables=[])
    assert [each.mark for each in diagnose(down, None, "linux")] == [Mark.DOUBT, Mark.BAD]


@pytest.mark.parametrize(
    ("number", "failure"), [(1231, Failure.NO_ROUTE), (1232, Failure.NO_SUCH_MACHINE)]
)
def test_windows_own_numbers_for_unreachable_do_not_point_to_a_firewall(number, failure):
    error = OSError(errno.EINVAL, "unreachable")
    error.winerror = number
    assert failure_of(error) is failure
    assert "firewall" not in worst("win32", "x", asked=Knock(HOST, failure)).fixes[0]
