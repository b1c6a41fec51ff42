"""Finding the table, between laptops that share a switch and nothing else."""

import asyncio
import json
import re

import pytest

from tests.support.network.kit import eventually
from tests.support.network.processes import KUHHANDEL

ONE_GAME = ("--seats", "3", "--pace", "instant", "--once")
LONG = "The long table by the window where we always sit on Fridays after the washing-up"
ODD_NAMES = [LONG, "Стол у окна " * 6 + "и двери", "St. Mary's a..b end."]


async def test_a_host_and_three_bots_given_no_address_finish_a_game(lan):
    first, *others = lan.laptops(4)
    assert "default" not in first.sh("ip route")
    host = await first.start("host", *ONE_GAME, program=KUHHANDEL)
    bots = [await laptop.start("bot", program=KUHHANDEL) for laptop in others]

    for process in (*bots, host):
        assert (await process.status(), process.errors) == (0, "")
    assert "kuhhandel join 10.77.0.1" in host.output
    [record] = first.home.glob("games/*.jsonl")
    replay = await first.run("replay", "--json", record, program=KUHHANDEL)
    assert await replay.status() == 0
    assert json.loads(replay.output)["finished"]


async def test_of_a_host_s_many_addresses_the_guest_uses_the_one_that_leads_to_it(lan):
    home, guest = lan.laptops(2)
    home.add_interface("tun0", "10.8.0.2/24")
    for number in range(9):
        home.add_interface(f"br-{number}", f"10.{number + 10}.0.1/16")
    # The guest's own bridge has one of those addresses, with a table of its own behind it.
    guest.add_interface("docker0", "10.10.0.1/16")
    host, _, watcher = await asyncio.gather(
        home.host("Kitchen"), guest.host("Own"), guest.start("watch")
    )

    assert (await host.says(r"join (\S+)$"))[1] == "10.77.0.1"
    tables = await watcher.reports(lambda tables: len(tables) == 2)
    assert tables[0] == ["Kitchen", "10.77.0.1"]
    assert "127.0.0.1" not in host.output


async def test_with_multicast_blocked_the_address_that_the_host_shows_still_works(lan):
    home, guest = lan.laptops(2)
    guest.hear_no_multicast()
    host = await home.host("Kitchen")
    address = (await host.says(r"kuhhandel join (\S+)$"))[1]
    unseen, doctor, player = await asyncio.gather(
        guest.run("tables"), guest.run("doctor", address), guest.start("sit", address, "Anna")
    )

    assert unseen.output == "No tables nearby. If one should be, run “kuhhandel doctor”."
    assert "multicast may be blocked" in doctor.output
    assert "Join by address: kuhhandel join 10.77.0.1" in doctor.output
    assert await doctor.status() == 0
    await player.reports(lambda line: line["seat"] == 0)

    guest.home.mkdir(exist_ok=True)
    (guest.home / "settings.json").write_text(json.dumps({"recent_addresses": [address]}))
    remembered = await guest.start("tables", "--json")
    assert await remembered.reports(bool) == {
        "name": "Kitchen",
        "address": "10.77.0.1",
        "port": 5844,
        "players": 1,
        "started": False,
    }


async def test_ports_5353_and_5844_may_be_taken(lan):
    mute, crowded, guest = lan.laptops(3)
    wanted = (mute, "udp", 5353), (guest, "udp", 5353), (crowded, "tcp", 5844)
    for hog in [await laptop.start("hog", kind, port) for laptop, kind, port in wanted]:
        await hog.says("holding")
    unannounced, moved = await asyncio.gather(mute.host("Mute"), crowded.host("Moved"))
    found, doctor = await asyncio.gather(
        guest.run("locate", "moved", "10.77.0.1"), mute.run("doctor", "localhost")
    )

    await unannounced.says("cannot announce itself. To join, type its address")
    await moved.says("kuhhandel join 10.77.0.2:5846")
    assert json.loads(found.output) == [["Moved", "10.77.0.2:5846"], ["Mute", "10.77.0.1"]]
    assert "Another program holds port 5353" in doctor.output


async def test_without_a_network_a_game_is_played_and_a_table_is_found_once_there_is_one(lan):
    alone, guest = lan.laptop(connected=False), lan.laptop()
    game, doctor, host, watcher = await asyncio.gather(
        alone.run("host", "--port", 6000, "--bots", 3, *ONE_GAME),
        alone.run("doctor"),
        alone.host("Kitchen"),
        guest.start("watch"),
    )

    assert await game.status() == 0
    assert "The record: " in game.output
    assert await doctor.status() == 1
    assert "This machine is not on a local network." in doctor.output
    await host.says("This machine is on no network")

    alone.connect()
    await host.says("kuhhandel join 10.77.0.1")
    await watcher.reports(lambda tables: tables == [["Kitchen", "10.77.0.1"]])


async def test_twin_tables_are_told_apart_and_dead_ones_leave_the_list(lan):
    one, two, guest = lan.laptops(3)
    first, _, watcher = await asyncio.gather(
        one.host("Kitchen"), two.host("Kitchen"), guest.start("watch")
    )
    both = await watcher.reports(lambda tables: len(tables) == 2)
    assert sorted(both) == [["Kitchen", "10.77.0.1"], ["Kitchen", "10.77.0.2"]]

    await first.kill()
    await watcher.reports(lambda tables: tables == [["Kitchen", "10.77.0.2"]])
    two.cable(plugged=False)
    await watcher.reports(lambda tables: tables == [])


async def test_tables_are_found_by_odd_names_and_by_addresses_as_people_type_them(lan):
    home, guest = lan.laptops(2)
    names = dict(zip((5844, 5846, 5848), ODD_NAMES, strict=True))
    await asyncio.gather(*(home.host(name, "--port", port) for port, name in names.items()))
    first, second, third = ([n, f"10.77.0.1:{p}".removesuffix(":5844")] for p, n in names.items())
    expected = {
        LONG.upper(): first,
        f"  {ODD_NAMES[1].lower()} ": second,
        ODD_NAMES[2]: third,
        " 10.77.0.1 ": first,
        "10.77.0.1 : 5846": second,
        "http://10.77.0.1:5849/": third,
    }
    by_machine = {"Laptop1.local:5846": second, "laptop1:5848": third}
    far, near = await asyncio.gather(
        guest.run("locate", *expected, *by_machine), home.run("locate", "[::1]:5844", "localhost")
    )

    assert json.loads(far.output) == [*expected.values(), *by_machine.values()]
    assert json.loads(near.output) == [[LONG, "::1"], [LONG, "localhost"]]


async def test_a_seat_survives_a_pulled_cable_and_a_host_whose_address_changes(lan):
    home, first, second = lan.laptops(3)
    host = await home.host("Kitchen", "--seats", 3, "--bots", 1, "--pace", "untimed")
    anna = await first.start("sit", "10.77.0.1", "Anna")
    seat = (await anna.reports(lambda line: line["online"]))["seat"]

    home.move_to("10.77.0.50")
    await host.says("kuhhandel join 10.77.0.50")
    assert (await anna.reports(lambda line: line["at"] == "10.77.0.50"))["seat"] == seat

    boris = await second.start("sit", "10.77.0.50", "Boris")
    await host.says("The game begins")
    first.cable(plugged=False)
    await boris.reports(lambda line: line["away"] == ["Anna"])
    await anna.reports(lambda line: not line["online"])
    home.move_to("10.77.0.60")
    first.cable(plugged=True)

    back = await anna.reports(lambda line: line["at"] == "10.77.0.60" and line["online"])
    assert back["seat"] == seat
    await boris.reports(lambda line: line["at"] == "10.77.0.60" and line["away"] == [])


async def test_a_host_confined_to_an_address_says_when_it_goes_and_when_it_is_back(lan):
    home, guest = lan.laptops(2)
    host = await home.host("Kitchen", "--interface", "10.77.0.1")
    home.move_to("10.77.0.50")
    await host.says("does not have the address 10.77.0.1 now")

    home.move_to("10.77.0.1")
    await host.says("kuhhandel join 10.77.0.1")
    anna = await guest.start("sit", "Kitchen", "Anna")
    await anna.reports(lambda line: line["online"])
    bound = (await home.run("-Hlntu", program=["ss"])).lines
    addresses = {line.split()[4] for line in bound if "127.0.0.1" not in line}
    assert addresses - {"10.77.0.1:5845"} == {
        "10.77.0.1:5844",
        "10.77.0.1:5353",
        "224.0.0.251:5353",
    }


async def test_the_doctor_tells_firewall_isolation_vpn_and_wrong_network_apart(lan):
    walled, lonely, guest = lan.laptops(3)
    walled.firewall(5844)
    lonely.isolate()
    guest.isolate()
    guest.add_interface("wg0", "10.8.0.2/24")
    await asyncio.gather(walled.host("Walled"), lonely.host("Lonely"))
    asked = ([], ["10.77.0.2"], ["192.168.9.9"], ["10.77.0.1:7000"])
    doctors = await asyncio.gather(*(guest.run("doctor", *table) for table in asked))
    general, isolated, elsewhere, closed = (each.output for each in doctors)

    assert [await each.status() for each in doctors] == [1, 1, 1, 1]
    assert "+ This machine has the address 10.77.0.3 on eth0." in general
    assert "? A VPN seems to be on (wg0)" in general
    assert "+ Multicast works" in general
    assert "announced at 10.77.0.1, but cannot be reached.\n    - On a Linux host, open" in general
    assert "Guest and hotel Wi-Fi keep devices apart" in isolated
    assert "no way to 192.168.9.9.\n    - That address is on another network" in elsewhere
    assert "is there, but no table is open on its port" in closed


async def test_with_the_cable_pulled_the_doctor_says_so_and_suspects_nothing_else(lan):
    laptop = lan.laptop()
    laptop.cable(plugged=False)
    await eventually(lambda: "state UP" not in laptop.sh("ip link show eth0"))
    free, confined = await asyncio.gather(
        laptop.run("doctor"), laptop.run("doctor", "--interface", laptop.address)
    )

    assert "! This machine is not on a local network." in free.output
    assert "! No connected interface has the address 10.77.0.1." in confined.output
    assert (await free.status(), await confined.status()) == (1, 1)
    assert "multicast" not in (free.output + confined.output).lower()


@pytest.mark.parametrize("network", ["fd77::{}/64", "fe80::{}/64"])
async def test_without_ipv4_a_table_is_found_and_the_address_that_it_shows_works(lan, network):
    home, guest = laptops = lan.laptops(2)
    if "inet6" not in home.sh("ip address show lo"):
        pytest.skip("this system has no IPv6")
    for number, laptop in enumerate(laptops, 1):
        laptop.sh(
            "ip address flush eth0", f"ip address add {network.format(number)} dev eth0 nodad"
        )
    host = await home.host("Kitchen")
    address = (await host.says(r"kuhhandel join (\S+)$"))[1]
    found, doctor = await asyncio.gather(
        guest.run("locate", address, "kitchen"), guest.run("doctor", address)
    )

    assert address == network.format(1).removesuffix("/64")
    places = [[name, re.sub("%.*", "", place)] for name, place in json.loads(found.output)]
    assert places == [["Kitchen", address]] * 2
    assert await doctor.status() == 0, doctor.output
