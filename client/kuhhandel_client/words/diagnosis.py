"""From the facts of a checkup to their likely cause, and the fix on this system."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from kuhhandel import protocol
from kuhhandel.protocol.news import Listing
from kuhhandel.text.problems import N_
from kuhhandel_client.i18n import _, explain
from kuhhandel_client.net.addresses import Endpoint
from kuhhandel_client.net.checkup import Checkup, Failure, Knock, Multicast
from kuhhandel_client.net.trust import who_must_upgrade

_CONNECT = N_("Join the same Wi-Fi as the others. Playing against bots needs no network.")


class Mark(Enum):
    GOOD = "+"
    DOUBT = "?"
    BAD = "!"


class Finding(NamedTuple):
    mark: Mark
    text: str
    # The likeliest first.
    fixes: tuple[str, ...] = ()


def diagnose(
    checkup: Checkup, typed: str | None, system: str, terminal: str = "", *, keys: bool = False
) -> list[Finding]:
    """`system` is a value of sys.platform, and `terminal` one of TERM_PROGRAM.

    With `keys`, the fixes name the home screen's choices instead of commands.
    """
    return list(_Doctor(checkup, system, terminal, keys=keys).findings(typed))


class _Doctor:
    def __init__(self, checkup: Checkup, system: str, terminal: str, *, keys: bool) -> None:
        self._keys = keys
        self._checkup = checkup
        self._system = system
        self._terminal = terminal
        self._outward = [each for each in checkup.interfaces if not each.loopback]

    def findings(self, typed: str | None) -> Iterator[Finding]:
        checkup = self._checkup
        connected = bool(self._outward or checkup.confined) and not checkup.offline
        yield from self._network()
        if connected and checkup.multicast is not Multicast.UNTRIED:
            yield self._multicast()
        if typed:
            yield from self._asked(typed)
            return
        for table in checkup.tables:
            yield from self._answer(table.listing, table.endpoint)
        for knock in checkup.unanswered:
            sentence = _("A table is announced at {address}, but cannot be reached.")
            yield Finding(Mark.BAD, sentence.format(address=knock.endpoint), self._why(knock).fixes)
        if connected and not (checkup.tables or checkup.unanswered):
            yield Finding(Mark.DOUBT, _("No table is announced here."), self._if_unseen())

    def _network(self) -> Iterator[Finding]:
        if confined := self._checkup.confined:
            sentence = _("Kuhhandel is confined to the address {address}.")
            fix = _("To use every network, leave out --interface and unset KUHHANDEL_INTERFACE.")
            yield Finding(Mark.DOUBT, sentence.format(address=confined), (fix,))
            if self._checkup.offline:
                sentence = _("No connected interface has the address {address}.")
                yield Finding(Mark.BAD, sentence.format(address=confined), (_(_CONNECT),))
            return
        # Idle adapters make addresses up too, which matters only if there is no better one.
        given = [each for each in self._outward if each.physical and not each.self_assigned]
        made_up = [each for each in self._outward if each.physical and not given][:1]
        for each in self._outward:
            fields = {"address": each.address, "interface": each.name}
            if each.vpn:
                sentence = _("A VPN seems to be on ({interface}), and may hide the local network.")
                yield Finding(Mark.DOUBT, sentence.format(**fields), self._vpn())
            elif each in made_up:
                sentence = _("No router gave {interface} an address: it made up {address}.")
                fix = _("Unless the laptops are cabled to each other, join the Wi-Fi again.")
                yield Finding(Mark.DOUBT, sentence.format(**fields), (fix,))
            elif each in given:
                sentence = _("This machine has the address {address} on {interface}.")
                yield Finding(Mark.GOOD, sentence.format(**fields))
        if all(each.virtual for each in self._outward):
            yield Finding(Mark.BAD, _("This machine is not on a local network."), (_(_CONNECT),))

    def _multicast(self) -> Finding:
        match self._checkup.multicast:
            case Multicast.WORKS:
                return Finding(Mark.GOOD, _("Multicast works: other devices can be heard."))
            case Multicast.PORT_TAKEN:
                sentence = _("Another program holds port 5353, so tables here are not announced.")
                fix = _("Close that program, or let guests type the address that the host shows.")
                return Finding(Mark.DOUBT, sentence, (fix,))
            case Multicast.CANNOT_SEND:
                sentence = _("This machine does not let Kuhhandel send multicast.")
                return Finding(Mark.BAD, sentence, self._blocked_here())
        return Finding(Mark.DOUBT, _("No other device is heard: multicast may be blocked."))

    def _asked(self, typed: str) -> Iterator[Finding]:
        knock = self._checkup.asked
        if knock is None or knock.outcome is Failure.UNKNOWN_NAME:
            sentence = _("No table or machine called “{name}” is found.").format(name=typed)
            yield Finding(Mark.BAD, sentence, self._if_unseen())
            for table in self._checkup.tables:
                yield from self._answer(table.listing, table.endpoint)
        elif isinstance(listing := knock.outcome, Listing):
            yield from self._answer(listing, knock.endpoint)
            if all(each.listing.id != listing.id for each in self._checkup.tables):
                sentence = _("Its announcement does not arrive, so it is missing from the list.")
                fix = _("Join by address: kuhhandel join {address}")
                if self._keys:
                    fix = _("Choose “Join by address”, and type {address}")
                yield Finding(Mark.DOUBT, sentence, (fix.format(address=knock.endpoint),))
        else:
            yield self._why(knock)

    def _answer(self, listing: Listing, endpoint: Endpoint) -> Iterator[Finding]:
        sentence = _("The table “{name}” answers at {address}.")
        yield Finding(Mark.GOOD, sentence.format(name=listing.name, address=endpoint))
        if listing.version != protocol.VERSION:
            yield Finding(Mark.BAD, explain(who_must_upgrade(listing)) + ".")
        if any(each.address == endpoint.host for each in self._outward):
            sentence = _("It is on this machine, so a firewall could still keep guests out.")
            yield Finding(Mark.DOUBT, sentence, (self._firewall(endpoint.port),))

    def _why(self, knock: Knock) -> Finding:
        endpoint = knock.endpoint
        awake = _("Check that the host's machine is awake, and the address that it shows.")
        elsewhere = _("That address is on another network: join the same Wi-Fi as the host.")
        firewall = self._firewall(endpoint.port)
        fixes: tuple[str, ...]
        match knock.outcome:
            case Failure.REFUSED:
                sentence = _("The machine at {address} is there, but no table is open on its port.")
                fixes = (_("Check that the table is open, and the port that it shows."), firewall)
            case Failure.NOT_A_TABLE:
                sentence = _("Something listens at {address}, but does not answer as a table.")
                fixes = (_("Check the port that the host shows: it may not be 5844."),)
            case Failure.FORBIDDEN:
                sentence = _("This machine does not let Kuhhandel connect to {address}.")
                fixes = self._blocked_here()
            case Failure.NO_ROUTE:
                sentence = _("This machine has no way to {address}.")
                fixes = (elsewhere, *self._vpn())
            case Failure.NO_SUCH_MACHINE:
                sentence = _("No machine can be reached at {address}.")
                fixes = (*self._permission(), awake, self._isolation(), firewall, *self._vpn())
            case _:
                sentence = _("Nothing comes back from {address}.")
                fixes = (firewall, self._isolation(), awake, *self._vpn(), *self._permission())
        if endpoint.numeric and ":" not in endpoint.host and elsewhere not in fixes:
            near = any(each.reaches(endpoint.host) for each in self._checkup.interfaces)
            lost = knock.outcome in (Failure.SILENT, Failure.NO_SUCH_MACHINE)
            fixes = (elsewhere, *fixes) if lost and not near else fixes
        return Finding(Mark.BAD, sentence.format(address=endpoint), fixes)

    def _if_unseen(self) -> tuple[str, ...]:
        by_address = _("Ask the host for the address it shows, and run: kuhhandel doctor ADDRESS")
        if self._keys:
            by_address = _("Ask the host for the address it shows, and choose “Join by address”.")
        hosting = _("Check that someone is hosting, on the same Wi-Fi.")
        if self._checkup.multicast is Multicast.WORKS:
            return hosting, by_address, self._firewall(protocol.DEFAULT_PORT)
        return hosting, by_address, *self._permission(), self._isolation()

    def _blocked_here(self) -> tuple[str, ...]:
        fix = _("Let Python use the local network in this machine's firewall or security program.")
        return *self._permission(), *self._vpn(), fix

    def _isolation(self) -> str:
        return _("Guest and hotel Wi-Fi keep devices apart: use the main one or a phone's hotspot.")

    def _vpn(self) -> tuple[str, ...]:
        fix = _("Turn the VPN off while you play, or allow local network access in its settings.")
        return (fix,) if any(each.vpn for each in self._outward) else ()

    def _permission(self) -> tuple[str, ...]:
        fix = _("Allow your terminal in System Settings > Privacy & Security > Local Network.")
        # Apple's own terminal needs no permission, and is not in that list.
        return (fix,) if self._system == "darwin" and self._terminal != "Apple_Terminal" else ()

    def _firewall(self, port: int) -> str:
        """The host's system is unknown, so this is the advice for ours, and names it."""
        if self._system == "darwin":
            return _("On a Mac that hosts, allow Python in System Settings > Network > Firewall.")
        if self._system == "win32":
            return _(
                "On a Windows host, set the Wi-Fi to Private, and allow Python in "
                "Windows Security > Firewall & network protection > Allow an app through firewall."
            )
        return _(
            "On a Linux host, open the firewall: “sudo ufw allow {port}/tcp”, or "
            "“sudo firewall-cmd --add-port={port}/tcp --add-service=mdns”."
        ).format(port=port)
