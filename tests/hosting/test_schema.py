from io import StringIO

from django.core.management import call_command
from drf_spectacular.drainage import reset_generator_stats


def test_the_openapi_schema_is_valid_and_made_without_a_warning():
    reset_generator_stats()
    schema = StringIO()
    call_command("spectacular", "--fail-on-warn", "--validate", stdout=schema)
    assert "/api/v1/campaigns/" in schema.getvalue()
