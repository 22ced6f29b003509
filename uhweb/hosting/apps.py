import sqlite3
from typing import Any

from django.apps import AppConfig
from django.db.backends.signals import connection_created

VARIABLES_A_QUERY = 5000
"""Enough for a turn of the largest fight. Far longer statements are slower than two."""


class HostingConfig(AppConfig):
    name = "uhweb.hosting"

    def ready(self) -> None:
        connection_created.connect(_allow_longer_queries)


def _allow_longer_queries(connection: Any, **_: object) -> None:
    """Django splits a bulk write at 999 variables, which was SQLite's limit before 3.32."""
    if connection.vendor == "sqlite":
        limit = connection.connection.getlimit(sqlite3.SQLITE_LIMIT_VARIABLE_NUMBER)
        connection.features.max_query_params = min(limit, VARIABLES_A_QUERY)
