"""A fight's present state as plain data, which can cross to another process and be replayed."""

import msgspec
from msgspec.structs import replace

from rules.build import Build
from rules.combat.initiative import best_bet
from rules.combat.state import (
    PART_FIELDS,
    Fight,
    Fighter,
    InitiativeMode,
    Part,
    Phase,
    Procedure,
    Purse,
    Side,
)
from rules.editions import EDITIONS
from rules.events import Who
from rules.harm.vitals import Vitals
from rules.options import Options
from rules.profile import compile_profile


class Entry(Part, kw_only=True):
    name: str
    side: Side
    build: Build
    id: str = ""
    is_npc: bool = False
    vitals: Vitals = msgspec.field(default_factory=Vitals)
    karma: int = 0
    purse: int | None = None
    """Entries with the same number spend the same Karma."""

    @property
    def key(self) -> str:
        return self.id or self.name


class Snapshot(msgspec.Struct, frozen=True, kw_only=True):
    entries: tuple[Entry, ...]
    edition: str = "core"
    options: Options = Options()
    initiative: InitiativeMode = InitiativeMode.EACH
    mode: InitiativeMode = InitiativeMode.EACH
    phase: Phase = Phase.READY
    turn: int = 0
    now: int = 0
    turn_began: int = 0
    id: str = ""
    """The fight's, which the states that it put on people carry."""
    left_out: tuple[str, ...] = ()
    """The names of the bystanders and props, which a simulation does without."""


def snapshot_of(fight: Fight) -> Snapshot:
    fighters = {key: f for key, f in fight.fighters.items() if f.side is not Side.BYSTANDERS}
    purses = [id(fighter.purse) for fighter in fighters.values()]
    entries = tuple(
        Entry(
            id=fighter.id,
            name=fighter.who.name,
            side=fighter.side,
            build=fighter.usual.written,
            is_npc=fighter.is_npc,
            vitals=fighter.vitals,
            karma=fighter.purse.balance,
            purse=purses.index(id(fighter.purse)),
            **{field: getattr(fighter, field) for field in PART_FIELDS},
        )
        for fighter in fighters.values()
    )
    for entry in entries:
        entry.hold = entry.hold if entry.hold and entry.hold.by in fighters else None
        entry.vitals = replace(
            entry.vitals, marks=tuple(m for m in entry.vitals.marks if not m.prop)
        )
        if entry.turn.stifled:
            entry.turn = replace(entry.turn, breathless=None, stifled=False)
    crowd = ["Bystanders"] * (len(fighters) < len(fight.fighters))
    return Snapshot(
        entries=entries,
        edition=fight.edition.key,
        options=fight.options,
        initiative=fight.procedure.initiative,
        mode=fight.mode,
        phase=fight.phase,
        turn=fight.turn,
        now=fight.now,
        turn_began=fight.turn_began,
        id=fight.id,
        left_out=(*crowd, *dict.fromkeys(p.name for p in fight.props.values() if not p.over)),
    )


class Stage:
    """Sets a snapshot up afresh for each fight. Nobody is hidden, and nobody is waited for."""

    def __init__(self, snapshot: Snapshot, *, karma: bool) -> None:
        self._snapshot = snapshot
        self._edition = EDITIONS[snapshot.edition].borrowing(snapshot.options.borrowed)
        self._procedure = Procedure(initiative=snapshot.initiative)
        self._cast = [
            (
                entry,
                Who(entry.key, entry.name),
                compile_profile(entry.build, edition=self._edition),
                replace(entry.habits, ask_defense=False, ask_karma=karma),
            )
            for entry in snapshot.entries
        ]

    def new_fight(self) -> Fight:
        snapshot, fighters = self._snapshot, {}
        purses: dict[int, Purse] = {}
        gamble = self._edition.extra_attacks_are_a_gamble
        for position, (entry, who, profile, habits) in enumerate(self._cast):
            vitals, openings = replace(entry.vitals), entry.turn.next_openings.copy()
            fighter = Fighter(who, profile, vitals, entry.side, is_npc=entry.is_npc, part=entry)
            fighter.position, fighter.habits = position, habits
            if gamble and not (habits.attacks or entry.is_npc):
                fighter.habits = replace(habits, attacks=best_bet(fighter))  # As a player might.
            fighter.turn = replace(entry.turn, declared=None, holding=False, next_openings=openings)
            shared = position if entry.purse is None else entry.purse
            fighter.purse = purses.setdefault(shared, Purse(entry.karma))
            fighters[fighter.id] = fighter
        return Fight(
            fighters=fighters,
            id=snapshot.id,
            edition=self._edition,
            options=snapshot.options,
            procedure=self._procedure,
            phase=snapshot.phase,
            turn=snapshot.turn,
            mode=snapshot.mode,
            now=snapshot.now,
            turn_began=snapshot.turn_began,
        )
