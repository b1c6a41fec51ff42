"""Which of this machine's addresses the system would use to reach the world."""

import socket

# Set aside for documentation, so that only a default route leads there.
_FAR_AWAY = {socket.AF_INET: "192.0.2.1", socket.AF_INET6: "2001:db8::1"}
FAMILIES = tuple(_FAR_AWAY)


def routed_addresses() -> set[str]:
    found = set()
    for family, target in _FAR_AWAY.items():
        try:
            with socket.socket(family, socket.SOCK_DGRAM) as probe:
                # Connecting a UDP socket only consults the routing table: nothing is sent.
                probe.connect((target, 9))
                found.add(probe.getsockname()[0])
        except OSError:
            continue
    return found
