from io import StringIO

from django.core.management import call_command
from drf_spectacular.drainage import reset_generator_stats
from drf_spectacular.generators import SchemaGenerator


def test_the_openapi_schema_is_valid_and_made_without_a_warning():
    reset_generator_stats()
    schema = StringIO()
    call_command("spectacular", "--fail-on-warn", "--validate", stdout=schema)
    assert "/api/v1/campaigns/" in schema.getvalue()


def test_uploads_are_described_as_files():
    shapes = SchemaGenerator().get_schema(public=True)["components"]["schemas"]
    uploads = [("Upload", "picture"), ("ImportSource", "file"), ("CampaignFile", "file")]
    assert {shapes[name]["properties"][field]["format"] for name, field in uploads} == {"binary"}
