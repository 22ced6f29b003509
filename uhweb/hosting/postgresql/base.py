"""Left to itself, the pool waits twice as long after each dead connection and each failed attempt
to connect. After a restart that soon comes to longer than a request will wait."""

from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError
from psycopg_pool import ConnectionPool, PoolTimeout

from uhweb.hosting.postgresql import NoConnectionError

RECONNECT_SECONDS = 1
WAIT_SECONDS = 20
"""Less than a page waits for its reply."""


def _try_again_if_wanted(pool: ConnectionPool[Any]) -> None:
    if pool.get_stats().get("requests_waiting"):
        pool.check()


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if options := settings_dict["OPTIONS"].get("pool"):
            options.update(
                timeout=WAIT_SECONDS,
                reconnect_timeout=RECONNECT_SECONDS,
                reconnect_failed=_try_again_if_wanted,
            )
        super().__init__(settings_dict, *args, **kwargs)

    def get_new_connection(self, conn_params: Any) -> Any:
        if not (pool := self.pool):  # type: ignore[attr-defined]
            return super().get_new_connection(conn_params)
        for _ in range(pool.max_size + 1):
            try:
                line = super().get_new_connection(conn_params)
            except PoolTimeout:
                break
            try:
                ConnectionPool.check_connection(line)
            except OperationalError:
                pool.putconn(line)  # Which replaces it.
            else:
                return line
        raise NoConnectionError("PostgreSQL is not answering, or all of the pool is in use.")
