"""What the rows of a sheet can do just now: their switches, their uses, and whether they work."""

from dataclasses import replace

from characters.models import Character
from characters.powers.staging import peaceful_moves
from characters.sheet.rows import ItemLine, UseLine
from characters.switches import switches_of
from rules.build import Power
from rules.combat.moves import Move
from rules.descriptions import describe
from rules.editions import Edition
from rules.harm.prices import charges_left, charges_spent
from rules.harm.toggles import is_on
from rules.harm.vitals import Body
from rules.mechanics import Mend
from rules.wording import counted


class Controls:
    def __init__(self, character: Character, body: Body, edition: Edition) -> None:
        self.body, self.switches = body, switches_of(body)
        self.moves = peaceful_moves(character, body)
        self.positions = {
            _key(toggle.item, describe(toggle.rule, number=toggle.number, edition=edition)): (
                "On" if is_on(body, toggle) else "Off"
            )
            for toggle in body.profile.kit.toggles
        }

    def on(self, rows: list[ItemLine]) -> list[ItemLine]:
        return [
            replace(
                row,
                switches=[each for each in self.switches if each.item == row.item.id],
                uses=[UseLine(m.id, _label(m)) for m in self.moves if m.item == row.item.id],
                state=self._state(row.item.id),
                refillable=charges_spent(self.body, row.item.id) > 0,
                told=self._told(row),
            )
            for row in rows
        ]

    def _told(self, row: ItemLine) -> list[str]:
        """A closed row shows one line, which must be the one that explains its switch."""
        lines = sorted(row.lines, key=lambda line: _key(row.item.id, line) not in self.positions)
        return [self._as_it_stands(row.item.id, line) for line in lines]

    def _as_it_stands(self, item: str, line: str) -> str:
        """A switch's sentence opens with where the switch is, and not with how it starts."""
        position = self.positions.get(_key(item, line))
        if position is None:
            return line
        return f"{position} · {line.partition(': ')[2].replace('. ', ' · ', 1)}"

    def _state(self, item: str) -> str:
        if item in self.body.profile.kit.dormant:
            return "Not working"
        if any(mark.id == item for mark in self.body.marks):
            return "Borrowed"
        left = charges_left(self.body, item)
        return "" if left is None else f"{counted(left, 'use')} left"


def _key(item: str, sentence: str) -> tuple[str, str]:
    """Only its opening, since a rankless power's row leaves out the figures that follow."""
    return item, sentence.partition(". ")[0]


def borrowed_powers(body: Body) -> list[Power]:
    return [
        Power(id=mark.id, name=mark.name, number=mark.number, mechanics=mark.state.gives)
        for mark in body.marks
        if mark.borrowed and mark.state
    ]


def _label(move: Move) -> str:
    assert move.use is not None
    rule = move.use.rule
    return rule.name or ("Find out" if rule.only_asks else "Heal" if rule.result(Mend) else "Use")
