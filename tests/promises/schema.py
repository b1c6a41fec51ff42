"""Everything that the protocol can carry, as lines that can be compared between versions.

Run against the release, this wrote release/schema.json.
"""

from msgspec import inspect

from kuhhandel.protocol.news import News
from kuhhandel.protocol.requests import Request

REQUIRED = "required "


def describe():
    """By place, what may stand there: `notice.what=away` is a code, `said.seat` a key."""
    places = {}
    for name, union in (("news", News), ("request", Request)):
        _visit(inspect.type_info(union), name, places)
    return dict(sorted(places.items()))


def _visit(kind, place, places):
    """Note what lies within this type, and say what it is."""
    match kind:
        case inspect.UnionType(types):
            return " or ".join(sorted({_visit(each, place, places) for each in types}))
        case inspect.StructType(tag=tag):
            if tag:
                places[f"{place}={tag}"] = "type"
            for field in kind.fields:
                key = f"{tag or place}.{field.encode_name}"
                places[key] = REQUIRED * field.required + _visit(field.type, key, places)
            return "map"
        case inspect.EnumType(cls):
            places |= {f"{place}={code.value}": "code" for code in cls}
            return "code"
        case inspect.LiteralType(values):
            places |= {f"{place}={code}": "code" for code in values}
            return "code"
        case inspect.CollectionType(item, least, most):
            return f"list({least}, {most}) of {_visit(item, place, places)}"
        case inspect.DictType(key, value):
            return f"map of {_visit(key, place, places)} to {_visit(value, place, places)}"
        case inspect.IntType():
            return f"int({kind.ge}, {kind.le if kind.lt is None else kind.lt - 1})"
        case inspect.StrType():
            return f"text({kind.pattern}, {kind.max_length})"
    return type(kind).__name__.removesuffix("Type").lower()
