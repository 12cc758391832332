"""Tells whether two folders are on one physical disk, which is wiped or lost as a whole."""

import sys
from pathlib import Path


def on_one_disk(first: Path, second: Path) -> bool:
    if first.stat().st_dev == second.stat().st_dev:
        return True
    disk = _disk_of(first.resolve())
    return disk is not None and disk == _disk_of(second.resolve())


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    SHARED, OPEN_EXISTING, GET_DEVICE_NUMBER = 3, 3, 0x2D1080

    def _disk_of(folder: Path) -> object:
        """Return the kind and number of the device, which C: and D: may share."""
        if not folder.drive.endswith(":"):
            return None
        system = ctypes.WinDLL("kernel32")
        system.CreateFileW.restype = wintypes.HANDLE
        # With no access asked for, this needs no administrator.
        volume = wintypes.HANDLE(
            system.CreateFileW(f"\\\\.\\{folder.drive}", 0, SHARED, None, OPEN_EXISTING, 0, None)
        )
        if volume.value == wintypes.HANDLE(-1).value:
            return None
        answer, length = (wintypes.DWORD * 3)(), ctypes.byref(wintypes.DWORD())
        is_known = system.DeviceIoControl(
            volume, GET_DEVICE_NUMBER, None, 0, answer, ctypes.sizeof(answer), length, None
        )
        system.CloseHandle(volume)
        return (answer[0], answer[1]) if is_known else None

else:
    import os

    def _disk_of(folder: Path) -> object:
        """Return the disk that Linux lists this partition under. macOS has no such list."""
        device = folder.stat().st_dev
        listed = Path(f"/sys/dev/block/{os.major(device)}:{os.minor(device)}")
        return listed.resolve().parent if (listed / "partition").exists() else None
