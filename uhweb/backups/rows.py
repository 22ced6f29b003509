"""Copies rows as they are. The ORM's own inserts would stamp them with the present time."""

from collections.abc import Iterable
from itertools import islice

from django.apps import apps
from django.core.management.color import no_style
from django.db import connections, transaction
from django.db.models import Model

_BATCH = 500


def insert_rows(alias: str, model: type[Model], rows: Iterable[Model], *, ids: bool = True) -> None:
    """Without `ids`, the database numbers the rows of a table that has a counter."""
    connection, meta = connections[alias], model._meta
    fields = [field for field in meta.concrete_fields if ids or field is not meta.auto_field]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in fields)
    slots = ", ".join(["%s"] * len(fields))
    statement = f"INSERT INTO {quote(meta.db_table)} ({columns}) VALUES ({slots})"
    values = (
        [field.get_db_prep_save(getattr(row, field.attname), connection) for field in fields]
        for row in rows
    )
    with connection.cursor() as cursor:
        while batch := list(islice(values, _BATCH)):
            cursor.executemany(statement, batch)


def copy_site(source: str, target: str) -> None:
    """Replaces all that `target` holds, or nothing. Both must be fully migrated."""
    models, connection = apps.get_models(include_auto_created=True), connections[target]
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(using=target), connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            insert_rows(target, model, model._base_manager.using(source).iterator(_BATCH))
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
