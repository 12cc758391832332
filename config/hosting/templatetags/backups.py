from django import template

from config.hosting.daily import Plan, current_plan
from config.hosting.database import sqlite_file

register = template.Library()


@register.simple_tag
def backup_plan() -> Plan | None:
    """None on PostgreSQL, where backups are the host's own job."""
    return current_plan() if sqlite_file() else None
