"""An encounter for a file: everyone where they stand, unhurt, with the clocks wound back."""

from collections import Counter
from collections.abc import Callable
from itertools import groupby
from typing import Any
from uuid import UUID

import msgspec

from combat.encounters.crowds import is_crowd
from combat.models import Combatant
from combat.profiles import difference_of
from combat.table import Table
from rules.areas import Spot
from rules.combat.props import Countdown, Hazard, Task, Thing
from rules.combat.scene.catalog import VEHICLES, new_thing
from rules.combat.state import Habits, Procedure, Side
from stories.adventure_file.reading import Fields
from stories.adventures.contents import staged_rows


def filled(fields: Fields) -> Fields:
    """Without what is blank, so that a file is short and easy to read."""
    blank: tuple[object, ...] = (None, "", [], {}, ())
    return {name: v for name, v in fields.items() if v is not False and v not in blank}


def _place(spot: Spot | None) -> str | Fields | None:
    if spot is None:
        return None
    return spot.cell.name if spot == spot.cell.middle() else msgspec.structs.asdict(spot)


def _roll(task: Task | None) -> Fields:
    if task is None:
        return {}
    rank = None if task.intensity is None else task.intensity.label
    return filled({"stat": task.stat.value, "intensity": rank})


def _unless_usual(value: Any, usual: Any) -> Any:
    return None if value == usual else msgspec.to_builtins(value)


class FightWriter:
    def __init__(self, table: Table, npc_key: Callable[[UUID], str]) -> None:
        self.table, self.fight, self.npc_key = table, table.fight, npc_key
        self.rows = staged_rows(table)
        self.props = [
            p for p in self.fight.props.values() if isinstance(p, Thing | Hazard | Countdown)
        ]
        self.keys: dict[str, str] = {}
        """For the combatants and props to which a prop refers."""
        self.carried = self.rows.keys() | {prop.id for prop in self.props}

    def fields(self, picture: str) -> Fields:
        encounter, board = self.table.encounter, self.table.board
        props = [(prop, self._prop(prop)) for prop in self.props]
        fighters = self._fighters()
        heroes = (key for key, row in self.table.rows.items() if not row.character.is_npc)
        spots = list(filter(None, map(board.spot, heroes))) or board.entrances if board else []

        def of(kind: type) -> list[Fields]:
            return [
                filled({"key": self.keys.get(p.id)} | each) for p, each in props if type(p) is kind
            ]

        return {
            "crime": encounter.crime,
            "procedure": _unless_usual(self.fight.procedure, Procedure()),
            "map": self._map(picture),
            "heroes_at": list(map(_place, dict.fromkeys(spots))),
            "combatants": [each for each in fighters if "npc" in each],
            "crowds": [each for each in fighters if "npc" not in each],
            "things": of(Thing),
            "hazards": of(Hazard),
            "countdowns": of(Countdown),
        }

    def _map(self, picture: str) -> Fields | None:
        if (board := self.table.board) is None:
            return None
        grid = board.grid
        marks = [
            {"at": cell.name} | msgspec.to_builtins(grid.area(cell))
            for cell in grid.cells()
            if cell.name in grid.areas
        ]
        size = {"columns": grid.columns, "rows": grid.rows, "ruler": grid.ruler}
        return filled({"drawn": board.row.drawn, **size, "marks": marks, "picture": picture})

    def _refer(self, *ids: str) -> list[str]:
        """Heroes stay behind, so nothing refers to them."""
        carried = (each for each in ids if each in self.carried)
        return [self.keys.setdefault(each, f"no{len(self.keys) + 1}") for each in carried]

    def _prop(self, prop: Thing | Hazard | Countdown) -> Fields:
        if isinstance(prop, Countdown):
            task = prop.task
            return {
                "name": prop.name,
                "turns": prop.turns,
                "secret": prop.hidden,
                **({"task": task.name, **_roll(task), "successes": task.successes} if task else {}),
                "decisive": prop.decisive,
                "consequence": prop.consequence,
                "damage": prop.damage or None,
                "areas": self._areas(prop),
                "reveals": self._refer(*prop.reveals),
            }
        common: Fields = {"name": prop.name, "hidden": prop.hidden}
        if isinstance(prop, Hazard):
            nature = {"kind": prop.nature, "intensity": prop.intensity.label}
            return common | nature | {"areas": self._areas(prop), "on": self._refer(*prop.on)}
        common |= {"pounds": prop.pounds, "at": _place(self.fight.spots.get(prop.id))}
        if (vehicle := prop.vehicle) and (kind := _model_of(prop)):
            crew = {
                "driver": "".join(self._refer(vehicle.driver)),
                "aboard": self._refer(*vehicle.aboard),
            }
            return common | {"kind": kind} | crew
        return common | {"material": prop.material.label}

    def _areas(self, prop: Hazard | Countdown) -> str:
        grid = self.fight.grid
        return ", ".join(c.name for c in grid.cells() if c.name in prop.areas) if grid else ""

    def _fighters(self) -> list[Fields]:
        """Copies that are alike in every way share one entry."""
        runs = [list(run) for _, run in groupby(self.rows.values(), self._likeness)]
        entries_in = Counter(run[0].group for run in runs)
        labels = {group: f"group{n}" for n, group in enumerate(filter(None, entries_in), 1)}
        return [
            filled(
                self._fighter(run[0])
                | {"count": len(run) if run[1:] else None}
                | {"group": labels.get(run[0].group) if entries_in[run[0].group] > 1 else None}
            )
            for run in runs
        ]

    def _likeness(self, row: Combatant) -> object:
        return row.group or row.pk, self._fighter(row)

    def _fighter(self, row: Combatant) -> Fields:
        key, board = str(row.pk), self.table.board
        fighter, difference = self.fight.fighters[key], difference_of(row)
        common = {
            "key": self.keys.get(key),
            "hidden": row.hidden,
            "at": _place(board.spot(key) if board else None),
            "plight": _roll(fighter.plight),
        }
        if is_crowd(row):
            return {"name": row.character.name} | common
        unlike = msgspec.to_builtins(difference) | {"gear": [item.name for item in difference.gear]}
        return (
            {"npc": self.npc_key(row.character_id)}
            | common
            | {
                "side": None if row.side == Side.FOES else row.side,
                "alias": row.alias,
                "difference": filled(unlike),
                "habits": _unless_usual(fighter.habits, Habits()),
            }
        )


def _model_of(thing: Thing) -> str:
    """A vehicle does not remember its entry in the catalog, but any with its figures will do."""

    def figures(each: Thing) -> object:
        return each.vehicle and (each.vehicle.medium, each.vehicle.sound)

    return next((name for name in VEHICLES if figures(new_thing(name)) == figures(thing)), "")
