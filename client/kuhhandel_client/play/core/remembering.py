"""Most of a view is the same after a bid, and a host builds one for every browser guest."""

from collections import deque
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

from kuhhandel_client import i18n

# One for each browser that a host lets in.
_MOST_REMEMBERED = 12

_P = ParamSpec("_P")
_R = TypeVar("_R")


def remembered(build: Callable[_P, _R]) -> Callable[_P, _R]:
    """Like `lru_cache`, but by language too, and for arguments that cannot be hashed, like herds.

    Neither the arguments nor the result may be changed afterwards.
    """
    latest: deque[tuple[object, _R]] = deque(maxlen=_MOST_REMEMBERED)

    @wraps(build)
    def recall(*given: _P.args, **named: _P.kwargs) -> _R:
        language = i18n.current()
        wanted = language.code, language.instead, given, named
        for key, built in latest:
            if key == wanted:
                return built
        latest.appendleft((wanted, built := build(*given, **named)))
        return built

    return recall
