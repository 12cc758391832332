"""What a school's IT needs in order to let tablets through this computer's firewall."""

import os
import shlex
import sys

from django.template.loader import render_to_string

PLATFORM: str = sys.platform
MAC_FIREWALL = "sudo /usr/libexec/ApplicationFirewall/socketfilterfw"


def note_for_it(address: str, port: str) -> str:
    program = listening_program()
    context = {
        "address": address,
        "program": program,
        "port": port,
        "on_windows": PLATFORM == "win32",
        "commands": _commands(program, port),
    }
    return render_to_string("live/drawers/it_note.txt", context).strip()


def listening_program() -> str:
    """A virtual environment's Python only starts the real one, which is what a firewall sees."""
    return os.path.realpath(getattr(sys, "_base_executable", sys.executable))


def _commands(program: str, port: str) -> list[str]:
    """For an administrator to run. Elsewhere than Windows and macOS there is no one firewall."""
    if PLATFORM == "win32":
        rule = f'dir=in program="{program}"'
        return [
            # A Block rule wins over any that allows, so those from the prompt have to go first.
            f"netsh advfirewall firewall delete rule name=all {rule}",
            f'netsh advfirewall firewall add rule name="Circledeck" {rule} '
            f"action=allow protocol=TCP localport={port} profile=any",
        ]
    if PLATFORM == "darwin":
        return [
            f"{MAC_FIREWALL} {verb} {shlex.quote(program)}" for verb in ("--add", "--unblockapp")
        ]
    return []
