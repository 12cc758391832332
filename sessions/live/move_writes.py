"""The four statements that every move makes, as plain SQL. All else uses the ORM.

Building each query anew costs the ORM several times what it costs the database to run it, which
came to a sixth of a whole move. They send no signals, and their models have no listeners.
"""

from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

Fields = tuple["Field[Any, Any]", ...]


def update(row: Model, *names: str, **only_if: int) -> bool:
    """Saves these fields, or all. False if the stored row no longer has the `only_if` values."""
    fields = _fields(type(row), names)
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    where = " AND ".join(f'"{column}" = %s' for column in (row._meta.pk.column, *only_if))
    sql = f'UPDATE "{row._meta.db_table}" SET {changes} WHERE {where}'
    return _execute(sql, row, fields, row.pk, *only_if.values())


def insert(row: Model) -> None:
    fields = _fields(type(row), ())
    columns = ", ".join(f'"{field.column}"' for field in fields)
    places = ", ".join(["%s"] * len(fields))
    _execute(f'INSERT INTO "{row._meta.db_table}" ({columns}) VALUES ({places})', row, fields)


def _execute(sql: str, row: Model, fields: Fields, *more: Any) -> bool:
    connection = connections[DEFAULT_DB_ALIAS]
    values = [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
    with connection.cursor() as cursor:
        cursor.execute(sql, [*values, *more])
        return bool(cursor.rowcount)


@cache
def _fields(model: type[Model], names: tuple[str, ...]) -> Fields:
    stored = (field for field in model._meta.concrete_fields if not field.primary_key)
    return tuple(field for field in stored if not names or field.name in names)
