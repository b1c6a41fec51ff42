"""Messages as a stream of MessagePack maps, with nothing between them.

msgpack only finds where a message ends, building nothing on the way; msgspec then decodes and
validates it. So a message's claimed lengths cost no memory until its bytes have arrived.
"""

from collections.abc import Callable, Iterator
from typing import Generic, TypeVar

import msgpack
import msgspec

from kuhhandel.protocol.codes import GoodbyeReason
from kuhhandel.protocol.news import News, Update
from kuhhandel.protocol.requests import Play, Request

REQUEST_BYTES = 4096
REQUEST_DEPTH = 16
NEWS_BYTES = 16 * 1024 * 1024

PADDED_BYTES = 512

_M = TypeVar("_M")
_encoder = msgspec.msgpack.Encoder()
_requests: msgspec.msgpack.Decoder[Request] = msgspec.msgpack.Decoder(Request)
_news: msgspec.msgpack.Decoder[News] = msgspec.msgpack.Decoder(News)


class BadStream(Exception):
    """Nothing more can be read from this connection."""

    def __init__(self, reason: GoodbyeReason = GoodbyeReason.MALFORMED) -> None:
        super().__init__(reason)
        self.reason = reason


def encode(message: Request | News) -> bytes:
    return _encoder.encode(message)


def encode_padded(message: Request | News) -> bytes:
    """Encryption hides no lengths, and a move's length would tell an empty palm from a full one."""
    data = encode(message)
    if not isinstance(message, Play | Update):
        return data
    # One more key, which readers ignore. A small map's first byte counts its keys.
    data = bytes([data[0] + 1]) + data[1:] + _encoder.encode("pad")
    # From 256 characters on, the head of a string is always three bytes long.
    return data + _encoder.encode(" " * (256 + -(len(data) + 3 + 256) % PADDED_BYTES))


class Reader(Generic[_M]):
    def __init__(self, decode: Callable[[bytes], _M], size: int, depth: int | None = None) -> None:
        self._decode_one = decode
        self._size = size
        self._depth = depth
        self._unpacker = msgpack.Unpacker(read_size=REQUEST_BYTES)
        self._unread = bytearray()
        self._start = 0

    def feed(self, data: bytes) -> Iterator[_M]:
        """The messages that these bytes complete. Raises BadStream."""
        for offset in range(0, len(data), self._size):
            piece = data[offset : offset + self._size]
            self._unread += piece
            self._unpacker.feed(piece)
            while self._unread and (raw := self._next_message()):
                yield self._decode(raw)
            if len(self._unread) > self._size:
                raise BadStream(GoodbyeReason.TOO_BIG)

    def _next_message(self) -> bytes:
        """Empty until the whole of it has arrived."""
        try:
            self._unpacker.skip()
        except msgpack.OutOfData:
            return b""
        except (ValueError, msgpack.UnpackException):
            raise BadStream from None
        length = self._unpacker.tell() - self._start
        if length > self._size:
            raise BadStream(GoodbyeReason.TOO_BIG)
        raw = bytes(self._unread[:length])
        del self._unread[:length]
        self._start += length
        return raw

    def _decode(self, raw: bytes) -> _M:
        try:
            if self._depth and _nests_deeper(msgspec.msgpack.decode(raw), self._depth):
                raise BadStream(GoodbyeReason.TOO_BIG)
            return self._decode_one(raw)
        except (msgspec.DecodeError, ValueError, TypeError, OverflowError, RecursionError):
            raise BadStream from None


def _nests_deeper(value: object, depth: int) -> bool:
    if not isinstance(value, dict | list | tuple):
        return False
    inside = [*value, *value.values()] if isinstance(value, dict) else value
    return depth == 0 or any(_nests_deeper(item, depth - 1) for item in inside)


def _decode_request(raw: bytes) -> Request:
    try:
        return _requests.decode(raw)
    except msgspec.ValidationError:
        # Many languages write nil for a key that they mean to leave out.
        return _requests.decode(_encoder.encode(_without_nils(msgspec.msgpack.decode(raw))))


def _without_nils(value: object) -> object:
    if not isinstance(value, dict):
        return value
    return {key: _without_nils(item) for key, item in value.items() if item is not None}


def request_reader() -> Reader[Request]:
    return Reader(_decode_request, REQUEST_BYTES, REQUEST_DEPTH)


def news_reader() -> Reader[News]:
    return Reader(_news.decode, NEWS_BYTES)
