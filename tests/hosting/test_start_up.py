import sys

import pytest

from tests.hosting.commands import environment_for, run

SELDOM_NEEDED = "PIL charset_normalizer docx odfdo openpyxl pypdfium2 rapidfuzz snowballstemmer"


@pytest.mark.system
def test_a_server_starts_without_the_large_libraries_that_it_seldom_needs(tmp_path):
    script = "import sys, uhweb.asgi, uhweb.cli.serving; print(*sys.modules)"
    loaded = run(environment_for(tmp_path), "-c", script, program=[sys.executable]).stdout.split()
    assert "django" in loaded
    assert set(SELDOM_NEEDED.split()) & set(loaded) == set()
