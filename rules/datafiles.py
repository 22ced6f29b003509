"""Reads the tables that ship in rules/data/."""

import csv
import json
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


def _read(name: str) -> str:
    return files("rules").joinpath(f"data/{name}").read_text(encoding="utf-8")


def read_csv(name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(_read(name).splitlines()))


def read_toml(name: str) -> dict[str, Any]:
    return tomllib.loads(_read(name))


def read_json(name: str) -> Any:
    return json.loads(_read(name))


def read_with_parts(name: str) -> dict[str, Any]:
    """With the shared parts that it names written out."""
    tables: dict[str, Any] = _written_out(read_toml(name))
    return tables


@cache
def read_catalog(key: str) -> dict[str, dict[str, dict[str, Any]]]:
    """Entries' fields by category and name, with the shared parts written out. Do not change it."""
    catalog: dict[str, dict[str, Any]] = read_with_parts(f"catalogs/{key}.toml")
    for fields in (fields for entries in catalog.values() for fields in entries.values()):
        if "shots" in fields:
            magazine = {"kind": "limit", "rule": "shots", "uses": fields["shots"]}
            fields["mechanics"] = [*fields["mechanics"], magazine]
    return catalog


@cache
def _parts() -> dict[str, Any]:
    return read_toml("catalogs/parts.toml")


def _written_out(value: Any) -> Any:
    if isinstance(value, list):
        return [_written_out(each) for each in value]
    if not isinstance(value, dict):
        return value
    shared = _written_out(_parts()[value["like"]]) if "like" in value else {}
    return shared | {key: _written_out(each) for key, each in value.items() if key != "like"}
