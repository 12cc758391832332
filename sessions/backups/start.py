"""What the server does to its data before it listens."""

import logging

from django.conf import settings

from sessions.backups import erasures, safety_copies, snapshots
from sessions.backups.database import sqlite_file
from sessions.backups.files import clear_abandoned
from sessions.backups.upgrade import bring_up_to_date

logger = logging.getLogger(__name__)


def get_data_ready() -> None:
    for folder in settings.DATA_DIR, safety_copies.folder(), snapshots.folder():
        clear_abandoned(folder)
    if database := sqlite_file():
        snapshots.set_aside_if_damaged(database)
    bring_up_to_date()
    # These finish what a kill cut short.
    try:
        erasures.reach_copies()
        for sentence in erasures.erase_again():
            logger.warning(sentence)
    except Exception:  # Such as a full disk. The records must still open.
        logger.exception("An erasure could not be finished, and is tried again at the next start")
    safety_copies.delete_expired()
