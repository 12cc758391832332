from django import template

from sessions.backups.database import sqlite_file
from sessions.backups.plan import BackupSchedule, current_plan
from sessions.backups.rotation import in_words
from sessions.backups.snapshots import Snapshot, snapshots

register = template.Library()
register.filter(in_words)


@register.simple_tag
def backup_plan() -> BackupSchedule | None:
    """None on PostgreSQL, where backups are the host's own job."""
    return current_plan() if sqlite_file() else None


@register.simple_tag
def newest_snapshot() -> Snapshot | None:
    return next(iter(snapshots()), None) if sqlite_file() else None
