import ast
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_every_package_opens_with_one_line_on_what_it_holds():
    for top in ("uhweb", "stories", "combat", "characters", "campaigns", "rules"):
        for path in (ROOT / top).rglob("__init__.py"):
            if path.parent.name != "migrations":
                docstring = ast.get_docstring(ast.parse(path.read_text(encoding="utf-8"))) or ""
                summary = docstring.partition("\n\n")[0]
                assert len(summary.splitlines()) == 1, path
