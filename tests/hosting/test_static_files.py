import gzip
import re
import zlib
from pathlib import Path

import pytest
from django.conf import settings
from rjsmin import jsmin

SCRIPT = "js/map.js"


@pytest.fixture
def fetch(client):
    return lambda name, **headers: client.get(f"/static/{name}", headers=headers)


def test_a_script_is_sent_as_one_compressed_piece_and_kept_for_a_year(fetch):
    reply = fetch(SCRIPT, accept_encoding="gzip")

    # As a browser does, this stops at the end of the first piece.
    unpacked = zlib.decompressobj(wbits=31).decompress(reply.content)
    source = (settings.ASSETS_DIR / "static" / SCRIPT).read_bytes()
    assert source.startswith(b"//")
    assert unpacked == jsmin(source)
    assert int(reply["Content-Length"]) == len(reply.content) < len(unpacked) / 2
    assert reply["Cache-Control"] == "max-age=31536000, public"
    assert reply["Vary"] == "Accept-Encoding"


def test_a_vendored_script_is_sent_untouched(fetch):
    name = "vendor/idiomorph/idiomorph.min.js"
    assert fetch(name).content == (settings.ASSETS_DIR / "static" / name).read_bytes()


def test_a_client_that_cannot_unpack_gets_the_file_as_it_is(fetch):
    assert fetch(SCRIPT).content == gzip.decompress(fetch(SCRIPT, accept_encoding="gzip").content)


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_a_copy_that_is_still_good_is_not_sent_again(fetch, encoding):
    tag = fetch(SCRIPT, accept_encoding=encoding)["ETag"]

    assert fetch(SCRIPT, accept_encoding=encoding, if_none_match=tag).status_code == 304
    assert fetch(SCRIPT, accept_encoding=encoding, if_none_match='W/"old"').status_code == 200


def test_no_script_is_fetched_by_another_and_so_without_its_version(settings):
    """A browser keeps a static file for a year, so it would go on running the old one."""
    scripts = list(Path(settings.STATICFILES_DIRS[0], "js").glob("*.js"))
    assert scripts
    assert [path.name for path in scripts if re.search(r"^import ", path.read_text(), re.M)] == []
