"""Reads the tables that ship in rules/data/."""

import csv
import json
import tomllib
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
