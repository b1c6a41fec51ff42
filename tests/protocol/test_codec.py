import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kuhhandel import rules
from kuhhandel.protocol import news, requests
from kuhhandel.protocol.codec import REQUEST_BYTES, BadStream, encode, news_reader, request_reader
from kuhhandel.protocol.codes import GoodbyeReason

REQUESTS = [
    requests.Hello(1, "t" * 32, "Борис"),
    requests.Play(7, rules.Challenge(1, rules.Animal.COW, (0, 50))),
    requests.SetHouseRules(rules.HouseRules(True, 30)),
    requests.Say("🐮" * 200),
]
GAME, EVENTS = rules.play(rules.new_game(3), 0, rules.Auction(rules.Animal.DONKEY))
NEWS = [
    news.TableState("a1", "Kitchen", 0, 0, (news.Profile(0, "Ann"),)),
    news.Story("b2", (*EVENTS, news.Said("Ann", 0, "hi"))),
    news.Update(rules.view_for(rules.play(GAME, 2, rules.Pass())[0], 1), tuple(EVENTS)),
]
SIDES = pytest.mark.parametrize(
    ("reader", "messages", "kinds"),
    [(request_reader, REQUESTS, requests.Request), (news_reader, NEWS, news.News)],
    ids=["requests", "news"],
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.integers(0, 9), inner),
    max_leaves=4,
)


def assert_read_or_refused(reader, data, kinds):
    try:
        results = list(reader().feed(data))
    except BadStream as bad:
        results = [bad.reason]
    refusals = (GoodbyeReason.MALFORMED, GoodbyeReason.TOO_BIG)
    assert all(isinstance(each, kinds) or each in refusals for each in results)


@SIDES
@pytest.mark.parametrize("size", [1, 7, 100_000])
def test_messages_arrive_whole_however_the_stream_is_cut(reader, messages, kinds, size):
    stream, reading = b"".join(map(encode, messages)) * 6, reader()
    pieces = (stream[start : start + size] for start in range(0, len(stream), size))
    assert [each for piece in pieces for each in reading.feed(piece)] == messages * 6


@SIDES
@given(st.integers(0, 500), st.integers(0, 3), st.binary(max_size=20))
def test_any_bytes_are_read_or_refused(reader, messages, kinds, start, cut, junk):
    assert_read_or_refused(reader, junk, kinds)
    for data in map(encode, messages):
        at = start % len(data)
        assert_read_or_refused(reader, data[:at] + junk + data[at + cut :], kinds)


@SIDES
@given(VALUES)
def test_any_value_in_any_field_is_read_or_refused(reader, messages, kinds, value):
    for message in messages:
        fields = msgpack.unpackb(encode(message), strict_map_key=False)
        for key in fields:
            assert_read_or_refused(reader, msgpack.packb(fields | {key: value}), kinds)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"GET / HTTP/1.1\r\n\r\n", GoodbyeReason.MALFORMED),
        (b"\xc1", GoodbyeReason.MALFORMED),
        (msgpack.packb({"type": "shrug"}), GoodbyeReason.MALFORMED),
        (msgpack.packb({"type": "taunt", "number": 6}), GoodbyeReason.MALFORMED),
        (b"\x82\xa4type\xa3say\xa4text\xa1\xff", GoodbyeReason.MALFORMED),
        (b"\x91" * 3000, GoodbyeReason.MALFORMED),
        (b"\x82\xa4type\xa4beat\xa1x" + b"\x91" * 20 + b"\x00", GoodbyeReason.TOO_BIG),
        (msgpack.packb({"type": "say", "text": "x" * REQUEST_BYTES}), GoodbyeReason.TOO_BIG),
        (b"\xdb\x7f\xff\xff\xff" + b"x" * REQUEST_BYTES, GoodbyeReason.TOO_BIG),
        (b"\xdd\x7f\xff\xff\xff" + b"\x00" * REQUEST_BYTES, GoodbyeReason.TOO_BIG),
    ],
    ids=range(10),
)
def test_garbage_and_giants_are_refused_with_a_reason(data, reason):
    with pytest.raises(BadStream) as bad:
        list(request_reader().feed(data))
    assert bad.value.reason == reason


def test_a_hello_from_a_later_version_is_still_understood():
    data = msgpack.packb({"type": "hello", "version": 9, "hat": {"size": 3}})
    assert list(request_reader().feed(data)) == [requests.Hello(9)]


@pytest.mark.parametrize(
    "fields",
    [
        {"type": "hello", "version": 1, "token": "t", "name": None, "watch": None},
        {"type": "play", "prompt_id": 3, "move": {"move": "pass"}, "price": None},
    ],
)
def test_a_key_that_may_be_left_out_may_be_nil(fields):
    left_out = {key: value for key, value in fields.items() if value is not None}
    first, second = request_reader().feed(msgpack.packb(fields) + msgpack.packb(left_out))
    assert first == second


def test_text_is_cleaned_as_it_arrives():
    data = msgpack.packb(
        {"type": "said", "name": "\x1bAnn", "seat": 0, "text": "\u202e" + "x" * 999}
    )
    assert list(news_reader().feed(data)) == [news.Said("Ann", 0, "x" * 200)]
