import msgspec

from rules.datafiles import read_toml
from rules.errors import RuleError
from rules.mechanics import Flag


class Tactic(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    columns: int
    note: str = ""
    group: str = ""
    surprise: bool = False
    noticeable: bool = False
    defenseless: bool = False
    ranged_only: bool = False
    unless: tuple[Flag, ...] = ()
    """An attacker with any of these ignores it."""


TACTICS = msgspec.convert(read_toml("tactics.toml"), dict[str, Tactic])
PINNED = TACTICS["pinned"]
BLINDSIDE = TACTICS["blindside"]


def tactics_of(keys: tuple[str, ...]) -> tuple[Tactic, ...]:
    if not TACTICS.keys() >= set(keys):
        raise RuleError(f"The tactics are {', '.join(TACTICS)}.", field="tactics")
    chosen = tuple(TACTICS[key] for key in dict.fromkeys(keys))
    for tactic in chosen:
        rivals = [other.label for other in chosen if tactic.group and other.group == tactic.group]
        if len(rivals) > 1:
            raise RuleError(f"Choose one of these: {'; '.join(rivals)}.", field="tactics")
    return chosen
