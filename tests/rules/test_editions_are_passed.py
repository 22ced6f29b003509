"""A released function may default to the core edition, but our own code never leans on that."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGES = ("uhweb", "stories", "combat", "characters", "campaigns", "rules")


def is_core(node):
    return isinstance(node, ast.Name) and node.id == "CORE"


def core_default_in(node):
    """The position and name of the argument or field that defaults to core, if there is one."""
    if isinstance(node, ast.ClassDef):
        for member in node.body:
            if isinstance(member, ast.AnnAssign) and is_core(member.value):
                return None, member.target.id
            if getattr(member, "name", "") == "__init__" and (found := core_default_in(member)):
                return found[0] - 1, found[1]
    if isinstance(node, ast.FunctionDef):
        args = node.args
        for index, default in enumerate(args.defaults, len(args.args) - len(args.defaults)):
            if is_core(default):
                return index, args.args[index].arg
        for argument, default in zip(args.kwonlyargs, args.kw_defaults, strict=True):
            if is_core(default):
                return None, argument.arg
    return None


def gives(call, position, name):
    by_name = any(keyword.arg in (name, None) for keyword in call.keywords)
    return by_name or (position is not None and len(call.args) > position)


@pytest.mark.system
def test_every_call_gives_the_edition():
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    trees = {path.relative_to(ROOT): ast.parse(path.read_bytes()) for path in paths}
    defaults = {
        (".".join(path.with_suffix("").parts), node.name): found
        for path, tree in trees.items()
        for node in tree.body
        if (found := core_default_in(node))
    }
    forgotten = []
    for path, tree in trees.items():
        here = ".".join(path.with_suffix("").parts)
        imports = (node for node in tree.body if isinstance(node, ast.ImportFrom))
        homes = {alias.name: node.module for node in imports for alias in node.names}
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            name = getattr(call.func, "id", "")
            default = defaults.get((homes.get(name, here), name))
            if default and not gives(call, *default):
                forgotten.append(f"{path}:{call.lineno} {name}")
    assert ("rules.profile", "compile_profile") in defaults
    assert not forgotten, "\n".join(forgotten)
