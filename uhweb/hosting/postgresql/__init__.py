"""Django's PostgreSQL backend, made to outlive a restart of the server."""

from django.db import OperationalError


class NoConnectionError(OperationalError):
    """The database is down, or every connection of the pool stayed in use."""
