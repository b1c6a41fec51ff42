"""Timers and tasks that end with their owner, and whose faults are never lost."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable
from typing import Any


class Tasks:
    def __init__(self, fail: Callable[[Exception], None]) -> None:
        self._fail = fail
        self._running: set[asyncio.Task[object]] = set()
        self._timers: dict[Hashable, asyncio.TimerHandle] = {}

    def start(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[object]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._ended)
        return task

    def set_timer(self, name: Hashable, seconds: float, action: Callable[[], object]) -> None:
        """In place of any timer of this name."""
        self.stop_timer(name)
        loop = asyncio.get_running_loop()
        self._timers[name] = loop.call_later(seconds, self._ring, name, action)

    def has_timer(self, name: Hashable) -> bool:
        return name in self._timers

    def stop_timer(self, name: Hashable) -> None:
        if timer := self._timers.pop(name, None):
            timer.cancel()

    def cancel(self) -> None:
        for name in list(self._timers):
            self.stop_timer(name)
        for task in self._running:
            task.cancel()

    def _ring(self, name: Hashable, action: Callable[[], object]) -> None:
        del self._timers[name]
        try:
            action()
        except Exception as error:
            self._fail(error)

    def _ended(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        if not task.cancelled() and isinstance(error := task.exception(), Exception):
            self._fail(error)
