from django import template

from sessions.backups.daily import BackupSchedule, current_plan
from sessions.backups.database import sqlite_file

register = template.Library()


@register.simple_tag
def backup_plan() -> BackupSchedule | None:
    """None on PostgreSQL, where backups are the host's own job."""
    return current_plan() if sqlite_file() else None
