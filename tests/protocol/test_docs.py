import json
import re
from pathlib import Path

import msgpack
from msgspec import inspect

from kuhhandel import record, rules
from kuhhandel.protocol.codec import request_reader
from kuhhandel.protocol.codes import Denial
from kuhhandel.protocol.news import MemberKind, News
from kuhhandel.protocol.pace import Pace
from kuhhandel.protocol.requests import Request
from kuhhandel_server.storage.saved_table import SavedTable
from tests.support.fake_table import Evening

DOCS = Path(__file__).parents[2] / "docs" / "dev"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def example(name):
    return re.search(r"```json\n(.*?)```", page(name), re.DOTALL)[1]


def words_of(kind):
    """Every tag, key and code that a value of this type can hold."""
    match kind:
        case inspect.StructType():
            yield from [kind.tag] if kind.tag else []
            for field in kind.fields:
                yield field.encode_name
                yield from words_of(field.type)
        case inspect.UnionType():
            for each in kind.types:
                yield from words_of(each)
        case inspect.CollectionType():
            yield from words_of(kind.item_type)
        case inspect.EnumType() if kind.cls is not rules.Animal:
            yield from kind.cls


def missing_from(name, kinds, codes=()):
    words = {word for kind in kinds for word in words_of(inspect.type_info(kind))}
    return (words | set(codes)) - set(re.findall(r"`(\w+)`", page(name)))


def test_the_protocol_page_names_every_message_event_key_and_code():
    assert missing_from("protocol.md", [Request, News], [*Denial, *rules.Reason]) == set()


def test_the_record_page_names_every_move_key_and_animal():
    missing = missing_from(
        "record-format.md", [record.Header, rules.Move, SavedTable], rules.Animal
    )
    # The values of these two are listed with the protocol.
    assert missing == {*Pace, *MemberKind}


def test_the_example_session_opens_an_auction():
    data = b"".join(msgpack.packb(json.loads(line)) for line in example("protocol.md").splitlines())
    hello, *requests = request_reader().feed(data)
    mia = Evening().knock(hello, "laptop")
    for request in requests:
        mia.do(request)
    assert mia.bidding


def test_the_example_record_replays():
    assert record.parse(example("record-format.md")).outcome().herds[0] == {"cow": 1}
