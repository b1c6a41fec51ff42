"""TLS 1.3 on a connection that began in the clear: bytes in, bytes out.

asyncio's `start_tls` would keep a buffer of 256 KB for each connection, hide how much is unsent,
and could not shut a connection one way after a goodbye.
"""

import hashlib
import ssl
from contextlib import suppress
from functools import cache

from kuhhandel.protocol.codec import BadStream

_RECORD_BYTES = 16 * 1024


def host_context() -> ssl.SSLContext:
    """The host loads its key into this."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.num_tickets = 0
    return context


@cache
def _client_context() -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    # No authority vouches for a laptop. The client compares `Tls.host_key` with its ticket's.
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


class Tls:
    def __init__(self, host: ssl.SSLContext | None = None) -> None:
        """The host's end if given its context, and else a client's."""
        self.ready = False
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        context = host or _client_context()
        self._ssl = context.wrap_bio(self._incoming, self._outgoing, server_side=bool(host))

    @property
    def host_key(self) -> str:
        """The fingerprint by which a client knows this host again."""
        return hashlib.sha256(self._ssl.getpeercert(binary_form=True) or b"").hexdigest()

    def decrypt(self, data: bytes) -> bytes:
        """Raises BadStream. Afterwards, send whatever `outgoing` gives."""
        self._incoming.write(data)
        plain = b""
        try:
            with suppress(ssl.SSLWantReadError):
                if not self.ready:
                    self._ssl.do_handshake()
                    self.ready = True
                while self._incoming.pending and (piece := self._ssl.read(_RECORD_BYTES)):
                    plain += piece
        except ssl.SSLError:
            self.ready = False
            raise BadStream from None
        if self._incoming.pending:
            # Bytes after the other end has closed TLS would pile up unread.
            raise BadStream
        return plain

    def encrypt(self, plain: bytes) -> bytes:
        """Gives nothing before the handshake is done, or after TLS has failed."""
        if self.ready:
            with suppress(ssl.SSLError):
                self._ssl.write(plain)
        return self.outgoing()

    def outgoing(self) -> bytes:
        return self._outgoing.read()
