"""Home Assistant's detection of blocking calls in the event loop."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
import threading

from homeassistant.block_async_io import _BLOCKING_CALLS
from homeassistant.util.loop import protect_loop


@contextmanager
def detect_blocking_calls() -> Iterator[None]:
    """Report blocking calls on this thread, as a production Home Assistant does.

    `block_async_io.enable` cannot be undone, and under a test runner it ignores file access.
    """
    with ExitStack() as undo:
        for call in _BLOCKING_CALLS:
            if getattr(call.object, call.function) is not call.original_func:
                continue
            protected = protect_loop(
                call.original_func,
                loop_thread_id=threading.get_ident(),
                strict=call.strict,
                strict_core=call.strict_core,
                check_allowed=call.check_allowed,
            )
            setattr(call.object, call.function, protected)
            undo.callback(setattr, call.object, call.function, call.original_func)
        yield
