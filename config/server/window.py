"""The small window that stands in for the terminal."""

import os
import sys
import threading
import tkinter as tk
import webbrowser
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from tkinter import font, messagebox, ttk

from config.server.background import Background
from sessions.errors import FixableError

TITLE = "Circledeck"
ICON = Path(__file__).resolve().parents[2] / "static" / "img" / "icon.png"
OPEN, QUIT = "please-open", "please-quit"
MILLISECONDS_BETWEEN_LOOKS = 200
FIRST_TO_SHUT_DOWN = 0x3FF


class Window(tk.Tk):
    def __init__(self, server: Background, requests: Path) -> None:
        _draw_sharply()
        super().__init__(className=TITLE)
        self._server, self._requests = server, requests
        self._wants_browser = False
        self._asking = self._telling = self._unattended = False
        self._refusal = ""
        self._stopping: Future[str] | None = None
        self._lay_out()
        self.protocol("WM_DELETE_WINDOW", self._ask_to_quit)
        if sys.platform == "win32":
            _hear_first_of_a_shutdown()
            # Tk's name for Windows' question whether it may shut down or sign out.
            self.protocol("WM_SAVE_YOURSELF", self._quit_for_a_shutdown)
        if sys.platform == "darwin":
            # macOS starts no second copy. It tells the first, as it does for Command-Q.
            self.createcommand("::tk::mac::ReopenApplication", self._open)
            self.createcommand("::tk::mac::Quit", self._ask_to_quit)
        self.after_idle(self._look)

    def _lay_out(self) -> None:
        self.title(TITLE)
        self.resizable(False, False)
        self._icon = tk.PhotoImage(file=ICON)
        self._logo = self._icon.subsample(4)
        self.iconphoto(True, self._icon, self._logo, self._icon.subsample(8))
        self._large = font.nametofont("TkDefaultFont").copy()
        self._large.configure(size=14, weight="bold")

        frame = ttk.Frame(self, padding="14p")
        frame.pack()
        frame.columnconfigure(1, minsize="250p")
        ttk.Label(frame, image=self._logo).grid(rowspan=2, padx=(0, "12p"), sticky="n")
        self._heading = ttk.Label(frame, text="Circledeck is starting…", font=self._large)
        self._heading.grid(row=0, column=1, sticky="w")
        advice = "You use it in your browser. Keep this window open or minimized until you finish."
        ttk.Label(frame, text=advice, wraplength="250p").grid(row=1, column=1, sticky="w")
        # To copy, should no browser open.
        self._link = tk.StringVar(self)
        address = ttk.Entry(frame, textvariable=self._link, state="readonly")
        address.grid(row=2, column=1, pady="8p", sticky="ew")
        buttons = ttk.Frame(frame)
        buttons.grid(row=3, column=1, sticky="e")
        for text, command in (("Open", self._open), ("Quit", self._ask_to_quit)):
            button = ttk.Button(buttons, text=text, command=command)
            button.pack(side="left", padx=("6p", 0))
            button.bind("<Return>", lambda event: event.widget.invoke())
        buttons.winfo_children()[0].focus_set()

    def _look(self) -> None:
        # First, so that an installer's request is seen while a dialog is open, too.
        self.after(MILLISECONDS_BETWEEN_LOOKS, self._look)
        if self._requested(QUIT):
            self._unattended = True
            self._quit()
        if self._stopping:
            if self._stopping.done():
                self._close(self._stopping.result())
            return
        if self._requested(OPEN):
            self.deiconify()
            self._open()
        try:
            self._follow_the_server()
        except FixableError as problem:
            self._refusal = str(problem)
            self._quit()

    def _follow_the_server(self) -> None:
        status = self._server.fresh_status() if self._wants_browser else self._server.last_status()
        if status and self._wants_browser:
            self._wants_browser = False
            self._heading["text"] = "Circledeck is running"
            self._link.set(status.link)
            # On a thread, because some browsers return only when they are closed.
            threading.Thread(target=webbrowser.open, args=[status.link], daemon=True).start()

    def _requested(self, name: str) -> bool:
        with suppress(OSError):
            (self._requests / name).unlink()
            return True
        return False

    def _open(self) -> None:
        self._wants_browser = True

    def _ask_to_quit(self) -> None:
        if self._asking or self._stopping:
            return
        self._asking = True
        if not self._is_playing() or messagebox.askyesno(
            TITLE,
            "A session is running. Quit anyway?",
            detail="The tablets will stop. The game is saved, and goes on when you start"
            " Circledeck again.",
            icon="warning",
            default="no",
            parent=self,
        ):
            self._quit()
        self._asking = False

    def _is_playing(self) -> bool:
        with suppress(FixableError):
            status = self._server.fresh_status()
            return bool(status and status.playing)
        return False

    def _quit(self) -> None:
        if not self._stopping:
            self._heading["text"] = "Circledeck is saving and stopping…"
            self._stopping = ThreadPoolExecutor(1).submit(self._server.stop)

    def _quit_for_a_shutdown(self) -> None:
        """Quit, and return only when the last backup is made: Windows waits for the answer."""
        self._unattended = True
        self._quit()
        if self._stopping:
            self._stopping.result()

    def _close(self, last_words: str) -> None:
        problem = self._refusal or last_words
        if problem and not self._unattended:
            if self._telling:
                return
            self._telling = True
            self._heading["text"] = "Circledeck is not running"
            messagebox.showerror(TITLE, problem, parent=self)
        # Tk cannot close a system dialog, and its loop would wait for one that is open.
        os._exit(1 if problem else 0)


def refuse(problem: FixableError) -> None:
    """For what goes wrong before there is a window."""
    _draw_sharply()
    root = tk.Tk(className=TITLE)
    root.withdraw()
    messagebox.showerror(TITLE, problem.without_a_terminal)
    root.destroy()


def _hear_first_of_a_shutdown() -> None:
    """Windows would otherwise be free to end the server's process before it asks this one."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetProcessShutdownParameters(FIRST_TO_SHUT_DOWN, 0)


def _draw_sharply() -> None:
    """Windows would otherwise blur the window on a fine screen."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.SetProcessDPIAware()
