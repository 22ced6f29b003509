import pytest
from django.db import connection

from characters.models import KarmaAccount


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite's are split.")
def test_a_bulk_write_is_not_split_at_999_variables(judge, django_assert_num_queries):
    """uhweb.hosting.apps sets a feature of the backend that Django does not document."""
    rows = 1500 // len(KarmaAccount._meta.concrete_fields)
    with django_assert_num_queries(1):
        KarmaAccount.objects.bulk_create(KarmaAccount(campaign=judge.campaign) for _ in range(rows))
