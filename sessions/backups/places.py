"""Where backups can go. A web page cannot open a folder chooser, so we look for likely places."""

import os
import string
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from sessions.backups.disks import on_one_disk
from sessions.backups.files import reason
from sessions.errors import FixableError

FOLDER_NAME = "Circledeck backups"


def likely_places() -> list[tuple[Path, str]]:
    """Each folder, with a name that its owner would know it by."""
    places = []
    for root, kind in _roots():
        with suppress(OSError):
            if root.is_dir() and os.access(root, os.W_OK) and is_off_this_computer(root):
                places.append((root / FOLDER_NAME, f"{kind}: {root.name or root.drive}"))
    return places


def is_off_this_computer(folder: Path) -> bool:
    """Return whether it is on another disk than the records, or is synced to an online drive."""
    is_synced = any(folder.resolve().is_relative_to(root.resolve()) for root in _synced())
    return is_synced or not on_one_disk(folder, settings.DATA_DIR)


def prepared_folder(text: str, *, must_be_off_this_computer: bool = False) -> Path:
    """Makes the last part of the path, if need be."""
    try:
        # Windows' "Copy as path" adds quotes.
        folder = Path(text.strip().strip("\"'")).expanduser()
        if not folder.is_absolute():
            raise FixableError(
                f"Give the folder’s whole path, such as {Path.home() / FOLDER_NAME}."
            )
        folder = folder.resolve()
        ours = (settings.DATA_DIR, *settings.STATICFILES_DIRS)
        if any(folder.is_relative_to(Path(own).resolve()) for own in ours):
            raise FixableError(
                "Choose a folder outside Circledeck’s own, or both would go together."
            )
        nearest = folder if folder.exists() else folder.parent
        if must_be_off_this_computer and not is_off_this_computer(nearest):
            raise FixableError(
                "That folder is on this computer, and would be wiped with it. Choose a drive."
            )
        folder.mkdir(exist_ok=True)
    except (OSError, RuntimeError, ValueError) as error:
        raise FixableError(f"Circledeck cannot use that folder ({reason(error)}).") from error
    return folder


def _roots() -> Iterator[tuple[Path, str]]:
    home = Path.home()
    if sys.platform == "win32":
        drives = [Path(f"{letter}:\\") for letter in string.ascii_uppercase[3:]]
    else:
        mounts = [Path("/Volumes"), Path("/media") / home.name, Path("/run/media") / home.name]
        # macOS lists its own disk among the volumes, as a link.
        drives = [path for mount in mounts for path in _inside(mount) if not path.is_symlink()]
    yield from ((drive, "Drive") for drive in drives)
    yield from ((folder, "Online folder") for folder in _synced())


def _synced() -> list[Path]:
    return [*_inside(Path.home(), "OneDrive*"), *_inside(Path.home() / "Library" / "CloudStorage")]


def _inside(folder: Path, pattern: str = "[!.]*") -> list[Path]:
    try:
        return sorted(folder.glob(pattern))
    except OSError:
        return []
