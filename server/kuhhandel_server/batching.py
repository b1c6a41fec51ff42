"""Telling everyone once, after a request or a timer has had all its effects."""

from collections.abc import Callable

from kuhhandel_server.timing import Time, Timer


class Batch:
    """`with batch:` surrounds any change to the table. Only the outermost block publishes."""

    def __init__(self, publish: Callable[[], None]) -> None:
        self._publish = publish
        self._depth = 0

    def __enter__(self) -> None:
        self._depth += 1

    def __exit__(self, *_: object) -> None:
        try:
            if self._depth == 1:
                self._publish()
        finally:
            self._depth -= 1


class BatchedTime:
    """A Time whose callbacks each run as one batch."""

    def __init__(self, time: Time, batch: Batch) -> None:
        self.now, self.wall = time.now, time.wall
        self._time = time
        self._batch = batch

    def later(self, seconds: float, action: Callable[[], None]) -> Timer:
        def run() -> None:
            with self._batch:
                action()

        return self._time.later(seconds, run)

    def in_thread(self, work: Callable[[], bool], then: Callable[[bool], None]) -> None:
        def run(result: bool) -> None:
            with self._batch:
                then(result)

        self._time.in_thread(work, run)
