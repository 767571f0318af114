"""An event loop that a test moves by hand, so that a seed fixes every interleaving."""

import asyncio
from typing import Any


class SteppedLoop(asyncio.SelectorEventLoop):
    """An ordinary loop until it is frozen. Then it has its own clock and no threads."""

    _now = None

    def freeze(self) -> None:
        self._now = self.time()
        # A nanosecond is lost in rounding after months on this clock.
        self._clock_resolution = 1e-7

    def thaw(self) -> None:
        self._now = None

    def time(self) -> float:
        return super().time() if self._now is None else self._now

    def run_in_executor(self, executor: Any, func: Any, *args: Any) -> asyncio.Future[Any]:
        if self._now is None:
            return super().run_in_executor(executor, func, *args)
        future = self.create_future()

        def run() -> None:
            if not future.cancelled():
                try:
                    future.set_result(func(*args))
                except Exception as error:  # noqa: BLE001
                    future.set_exception(error)

        self.call_soon(run)
        return future

    def tick(self) -> None:
        """Take each task that can run to its next await."""
        self.stop()
        self.run_forever()

    def step(self) -> None:
        """Tick, at the time of the next timer if nothing can run now."""
        if not self._ready and self._scheduled:
            self._now = max(self._now, self._next_timer())
        self.tick()

    def settle(self) -> None:
        """Run until every task waits for time or for the test."""
        while self._ready or self._next_timer() <= self._now:
            self.tick()

    def advance(self, seconds: float) -> None:
        """Let time pass, with each timer firing when it is due."""
        end = self._now + seconds
        self.settle()
        while (due := self._next_timer()) <= end:
            self._now = due
            self.settle()
        self._now = end

    def jump(self, seconds: float) -> None:
        """Let time pass with nothing running, as when another integration blocks the loop."""
        self._now += seconds

    def _next_timer(self) -> float:
        return self._scheduled[0].when() if self._scheduled else float("inf")
