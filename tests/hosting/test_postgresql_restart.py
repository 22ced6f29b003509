from contextlib import ExitStack

import pytest
from django.db import connection

from uhweb.hosting.postgresql import NoConnectionError

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="It needs PostgreSQL."),
]


def select_one():
    connection.close()
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
        return cursor.fetchone()[0]


def test_a_pool_full_of_dead_connections_fails_no_request():
    pool = connection.pool
    connection.close()
    idle = [pool.getconn() for _ in range(pool.max_size)]
    dead = [line.info.backend_pid for line in idle]
    for line in idle:
        pool.putconn(line)
    with connection.Database.connect(**connection.get_connection_params()) as other:
        other.execute("SELECT pg_terminate_backend(pid, 5000) FROM unnest(%s) AS pid", [dead])

    assert select_one() == 1


def test_a_request_outlasts_the_pools_giving_up(monkeypatch):
    connection.close()
    connection.close_pool()
    pool, refusals = connection.pool, iter(range(3))
    connect = pool.connection_class.connect

    def still_starting(*args, **kwargs):
        if next(refusals, None) is not None:
            raise connection.Database.OperationalError("the database system is starting up")
        return connect(*args, **kwargs)

    monkeypatch.setattr(pool.connection_class, "connect", still_starting)
    monkeypatch.setattr(pool, "reconnect_timeout", 0)

    assert select_one() == 1


def test_a_pool_that_stays_in_use_is_told_from_other_faults(monkeypatch):
    pool = connection.pool
    connection.close()
    with ExitStack() as held:
        for _ in range(pool.max_size):
            held.enter_context(pool.connection())
        monkeypatch.setattr(pool, "timeout", 0.01)
        with pytest.raises(NoConnectionError):
            select_one()
    monkeypatch.undo()
