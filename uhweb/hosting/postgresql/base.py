"""Left to itself, the pool waits twice as long after each dead connection and each failed attempt
to connect. After a restart that soon comes to longer than a request will wait."""

from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError
from psycopg_pool import ConnectionPool

RECONNECT_SECONDS = 1


def _try_again_if_wanted(pool: ConnectionPool[Any]) -> None:
    if pool.get_stats().get("requests_waiting"):
        pool.check()


class DatabaseWrapper(base.DatabaseWrapper):
    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        if options := settings_dict["OPTIONS"].get("pool"):
            options.update(
                reconnect_timeout=RECONNECT_SECONDS, reconnect_failed=_try_again_if_wanted
            )
        super().__init__(settings_dict, *args, **kwargs)

    def get_new_connection(self, conn_params: Any) -> Any:
        if pool := self.pool:  # type: ignore[attr-defined]
            for _ in range(pool.max_size):
                line = super().get_new_connection(conn_params)
                try:
                    ConnectionPool.check_connection(line)
                except OperationalError:
                    pool.putconn(line)  # Which replaces it.
                else:
                    return line
        return super().get_new_connection(conn_params)
