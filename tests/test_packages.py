import ast
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_every_package_says_in_one_line_what_it_holds():
    for top in ("uhweb", "stories", "combat", "characters", "campaigns", "rules"):
        for path in (ROOT / top).rglob("__init__.py"):
            if path.parent.name != "migrations":
                docstring = ast.get_docstring(ast.parse(path.read_text(encoding="utf-8"))) or ""
                assert len(docstring.splitlines()) == 1, path
