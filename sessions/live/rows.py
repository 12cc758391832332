"""Writes on a move's path.

Building a query costs the ORM several times what running it costs the database, and a move's
statements are always the same few. So these build each one once, from the model's own fields.
They send no signals; everything else uses the ORM as usual.
"""

from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

Row = TypeVar("Row", bound=Model)
Fields = tuple["Field[Any, Any]", ...]


def update(row: Model, *names: str, **only_if: int) -> bool:
    """Saves these fields, or all. False if the stored row no longer has the `only_if` values."""
    sql, fields = _update_statement(type(row), names, tuple(only_if))
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        cursor.execute(sql, [*_values(row, fields, connection), row.pk, *only_if.values()])
        return bool(cursor.rowcount)


def insert(row: Row) -> Row:
    sql, fields = _insert_statement(type(row))
    connection = connections[DEFAULT_DB_ALIAS]
    with connection.cursor() as cursor:
        returns_id = connection.features.can_return_columns_from_insert
        cursor.execute(
            f"{sql} RETURNING id" if returns_id else sql, _values(row, fields, connection)
        )
        row.pk = cursor.fetchone()[0] if returns_id else cursor.lastrowid
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def _values(row: Model, fields: Fields, connection: Any) -> list[Any]:
    return [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]


def _fields(model: type[Model], names: tuple[str, ...] = ()) -> Fields:
    stored = [field for field in model._meta.concrete_fields if not field.primary_key]
    by_name = {field.name: field for field in stored}
    return tuple(by_name[name] for name in names or by_name)


@cache
def _update_statement(
    model: type[Model], names: tuple[str, ...], conditions: tuple[str, ...]
) -> tuple[str, Fields]:
    fields = _fields(model, names)
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    where = " AND ".join(f'"{column}" = %s' for column in (model._meta.pk.column, *conditions))
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {where}', fields


@cache
def _insert_statement(model: type[Model]) -> tuple[str, Fields]:
    fields = _fields(model)
    columns = ", ".join(f'"{field.column}"' for field in fields)
    places = ", ".join(["%s"] * len(fields))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({places})', fields
