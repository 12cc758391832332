"""A Windows account under Wine, in a folder that is thrown away."""

import re
import subprocess
import time

from tests.server import user_environment
from tests.services import PATIENCE

USER = "Ana Muñoz"
# Wine 8 lacks this DLL of Windows 10, from which Rust's libraries take random numbers.
STAND_IN = "LIBRARY bcryptprimitives\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def eventually(find, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < deadline, f"Waited in vain for {what}"
        time.sleep(0.1)
    return found


class Windows:
    def __init__(self, folder, display):
        self._folder = folder
        self._links, self._links_seen = folder / "links", 0
        self.drive = folder / "prefix" / "drive_c"
        self.home = self.drive / "users" / USER
        self.env = user_environment(
            CIRCLEDECK_HOST="127.0.0.1",
            DISPLAY=display,
            HOME=folder,  # Wine links Documents to it.
            LC_ALL="C.UTF-8",
            USER=USER,
            WINEDEBUG="-all",
            WINEPREFIX=self.drive.parent,
            # Python's WMI module hangs Wine 8. The rest would download, or write Linux menus.
            WINEDLLOVERRIDES="_wmi.pyd,winedbg.exe,mscoree,mshtml,winemenubuilder.exe=d",
        )
        self.env.pop("BROWSER", None)

    def __enter__(self):
        # Python under Wine writes only to a pipe, and what a command starts holds that open.
        self._relay = subprocess.Popen(["cat"], stdin=subprocess.PIPE)
        self.drive.parent.mkdir()
        self._host("wineserver", "--persistent")
        self.run("wineboot", "--init")
        self.run("winecfg", "-v", "win10")
        (self._folder / "stand-in.def").write_text(STAND_IN)
        dll = self.drive / "windows" / "system32" / "bcryptprimitives.dll"
        self._host("x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", dll, "stand-in.def")
        browser = self._folder / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" >> "{self._links}"\n')
        browser.chmod(0o755)
        self._links.touch()
        self.run("reg", "add", r"HKCU\Software\Wine\WineBrowser", "/v", "Browsers", "/d", browser)
        return self

    def __exit__(self, *_):
        self._host("wineserver", "--kill", check=False)
        self._relay.communicate(timeout=PATIENCE)
        for log in self.home.glob("AppData/Local/circledeck/**/last-run.log"):
            print(log.read_text(errors="replace"))

    def _host(self, *command, check=True, **variables):
        return subprocess.run(
            command,
            cwd=self._folder,
            env=self.env | variables,
            input=b"",
            stdout=self._relay.stdin,
            stderr=self._relay.stdin,
            timeout=3 * PATIENCE,
            check=check,
        ).returncode

    def run(self, *command, **options):
        return self._host("wine", *command, **options)

    def path(self, file):
        return "C:\\" + "\\".join(file.relative_to(self.drive).parts)

    def double_click(self, file):
        self.run("start", self.path(file))

    def link_opened(self):
        """The next address that Windows was asked to open in the browser."""
        new = eventually(lambda: self._links.read_text().split()[self._links_seen :], "the browser")
        self._links_seen += 1
        return new[0]

    def _xdotool(self, *command):
        command = ["xdotool", *map(str, command)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True).stdout

    def windows(self):
        """Every window on the screen that has a title."""
        return self._xdotool("search", "--onlyvisible", "--name", ".").split()

    def click(self, window, across, right, up):
        """Some pixels right of and above a point on the bottom edge, `across` the width."""
        size = re.search(r"Geometry: (\d+)x(\d+)", self._xdotool("getwindowgeometry", window))
        place = round(int(size[1]) * across) + right, int(size[2]) - up
        self._xdotool("mousemove", "--window", window, *place, "click", 1)
