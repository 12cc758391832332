import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def repeating(work: Callable[[], None], seconds: float, name: str) -> Iterator[None]:
    """Call `work` on a thread of this name, after every so many seconds, until the block ends."""
    stopping = threading.Event()

    def keep_working() -> None:
        while not stopping.wait(seconds):
            work()

    thread = threading.Thread(target=keep_working, name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
