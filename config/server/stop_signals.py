"""Takes Ctrl-C, a closed terminal and a shutdown as Quit, so that the last backup is made."""

import signal
import sys
import threading
from collections.abc import Callable

# Windows asks on a thread of its own, and the handler must outlive the call that installs it.
_console_handlers: list[object] = []
CTRL_CLOSE_EVENT, CTRL_SHUTDOWN_EVENT = 2, 6


def quit_when_told(stop: Callable[[], None]) -> None:
    if threading.current_thread() is not threading.main_thread():
        return
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        numbers.append(signal.SIGBREAK)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # `nohup` means to go on.
        numbers.append(signal.SIGHUP)
    for number in numbers:
        signal.signal(number, lambda *_: stop())
    # Last, because Windows asks the newest handler first, and Python's does not wait.
    _quit_when_the_console_closes(stop)


def _quit_when_the_console_closes(stop: Callable[[], None]) -> None:
    if sys.platform == "win32":
        import ctypes

        def handle(event: int) -> bool:
            if event not in (CTRL_CLOSE_EVENT, CTRL_SHUTDOWN_EVENT):
                return False
            stop()
            # Windows ends the process when this returns, or after about five seconds.
            threading.main_thread().join()
            return True

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
        _console_handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
