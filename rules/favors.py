"""Asking for something with Popularity."""

import msgspec

from rules.datafiles import read_toml
from rules.feats import Need, Shift

_DATA = read_toml("favors.toml")

NEEDS = msgspec.convert(_DATA["needs"], dict[str, Need])
"""By how the one who is asked feels about the asker."""
SHIFTS = {key: Shift(row["columns"], row["label"]) for key, row in _DATA["shifts"].items()}
