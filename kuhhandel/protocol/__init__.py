"""What host and clients say to each other. See docs/dev/protocol.md.

`requests` go to the host and `news` come from it; `codec` turns both into MessagePack.
`tls` encrypts the bytes.
"""

VERSION = 3
SERVICE_TYPE = "_kuhhandel._tcp.local."
DEFAULT_PORT = 5844

# Each side sends a beat this often, in seconds, and hangs up after this many without a word.
BEAT = 1.0
MISSED_BEATS = 4
