"""The order of a fight, with only what its reader may see. Pages and the API both use it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

import msgspec
from django.urls import reverse

from campaigns.journal.lines import Name, joined
from characters.faces import Face, face_of, icon_for_condition, icon_for_name, neutral_face
from characters.health.display import Chip, Gauge, chips_of
from characters.models import Visibility
from characters.switches import UNNAMED
from combat.props import props_in_sight
from combat.table import Table
from rules.combat.order import has_action, in_view, stands_by, units, up_now
from rules.combat.props import Prop
from rules.combat.state import FIGHTING_SIDES, Fighter, Phase, Side
from rules.combat.tending import WITHDRAWALS
from rules.folding import name_order
from rules.harm.conditions import Kind, health_word
from rules.harm.toggles import active_toggles
from rules.harm.vitals import State
from rules.wording import counted

_CAST_SINGLY_UP_TO = 12
_TROUBLES = {
    Kind.PARTIAL_HOLD: "partly held",
    Kind.CARRIED_OFF: "carried off",
    Kind.FIELD_DOWN: "with no force field",
}


@dataclass(frozen=True)
class Active:
    """A power that is switched on."""

    power: str
    state: str
    as_usual: bool
    """It starts that way, so it is no news."""


@dataclass(frozen=True)
class Row:
    id: str
    name: str
    side: Side
    initiative: int | None
    health: Gauge | None
    """None where only the word may be seen."""
    word: str
    conditions: list[Chip]
    note: str
    up: bool
    fallen: bool
    """Out of the fight, and in no danger."""
    standing: bool
    owner_id: int | None
    character_id: str | None
    hidden: bool = False
    alias: str = ""
    portrait: str = ""
    yours: bool = False
    fights_for: Side | None = None
    active: tuple[Active, ...] = ()
    done: bool = False
    """Has no action left this turn."""
    face: Face | None = None


@dataclass(frozen=True)
class Group:
    key: str
    name: str
    rows: list[Row]

    @property
    def lead(self) -> Row:
        return next((row for row in self.rows if row.up), self.rows[0])

    @property
    def title(self) -> str:
        """The name, for where a badge gives the count."""
        return self.name.removesuffix(f" ×{len(self.rows)}") if self.count else self.name

    @property
    def count(self) -> int:
        """0 for someone alone."""
        return len(self.rows) if len(self.rows) > 1 else 0

    @property
    def standing(self) -> int:
        return sum(row.standing for row in self.rows)

    @property
    def in_peril(self) -> int:
        gone = (*WITHDRAWALS, Kind.DEAD)
        return sum(all(chip.kind not in gone for chip in row.conditions) for row in self.rows)

    @property
    def keys(self) -> str:
        """Whom a tap on it may target, the likeliest first."""
        return " ".join(row.id for row in sorted(self.rows, key=lambda row: not row.standing))

    @property
    def health(self) -> Gauge | None:
        """Of them all together."""
        gauges = [row.health for row in self.rows if row.health]
        if len(gauges) < len(self.rows):
            return None
        return Gauge(sum(each.current for each in gauges), sum(each.max for each in gauges))

    @property
    def manner(self) -> str:
        """CSS classes."""
        lead = self.lead
        looks = {"up": lead.up, "down": not self.standing, "done": lead.done, "unseen": lead.hidden}
        return " ".join([lead.fights_for or lead.side, *(name for name in looks if looks[name])])

    @property
    def status(self) -> str:
        """The one thing most worth saying under its name."""
        lead = self.lead
        if self.count:
            return next(iter(self.troubles), lead.note)
        chips = [chip.label for chip in lead.conditions if not chip.implied]
        states = [on.state for on in lead.active if not on.as_usual]
        return next(iter(chips + states), lead.note or lead.word)

    @property
    def troubles(self) -> list[str]:
        """What a collapsed group must still show: `2 stunned`."""
        return list(self.trouble_icons)

    @property
    def trouble_icons(self) -> dict[str, str]:
        chips = (chip for row in self.rows for chip in row.conditions if not chip.implied)
        states = (on.state for row in self.rows for on in row.active if not on.as_usual)
        found = Counter((_trouble(c), icon_for_condition(c.kind, c.name)) for c in chips)
        found.update((state.lower(), icon_for_name(state)) for state in states)
        return {f"{count} {word}": icon for (word, icon), count in found.items()}


def _trouble(chip: Chip) -> str:
    return chip.name.lower() if chip.kind is Kind.CUSTOM else _TROUBLES.get(chip.kind, chip.kind)


@dataclass(frozen=True)
class Order:
    groups: list[Group]
    fallen: list[Row]
    crowds: list[Group] = field(default_factory=list)
    """The bystanders, who have no place in the order."""

    @property
    def rows(self) -> list[Row]:
        return [
            *(row for group in (*self.groups, *self.crowds) for row in group.rows),
            *self.fallen,
        ]

    @property
    def cast(self) -> list[tuple[Side, list[Group]]]:
        """The sides, face to face. Copies, and the fallen, stand singly where there is room."""

        def fights_for(side: Side, row: Row) -> bool:
            return (row.fights_for or row.side) is side

        teams = []
        for side in FIGHTING_SIDES:
            rows = sorted(
                (row for row in self.rows if fights_for(side, row)),
                key=lambda r: name_order(r.name),
            )
            team = [Group(row.id, row.name, [row]) for row in rows]
            if len(team) > _CAST_SINGLY_UP_TO:
                groups = (group for group in self.groups if fights_for(side, group.lead))
                team = sorted(groups, key=lambda group: name_order(group.name))
            if team:
                teams.append((side, team))
        return teams

    @property
    def from_now(self) -> list[Group]:
        """Round the table, starting with whoever is up."""
        first = next((n for n, group in enumerate(self.groups) if group.lead.up), 0)
        return self.groups[first:] + self.groups[:first]

    def names_with(self, kind: Kind) -> list[str]:
        return [row.name for row in self.rows if any(chip.kind is kind for chip in row.conditions)]

    @property
    def at_deaths_door(self) -> list[Row]:
        return [row for row in self.rows if any(chip.awaits_judge for chip in row.conditions)]


def name_for(fighter: Fighter | Prop, *, public: bool) -> str:
    return (fighter.who.public() if public else fighter.who).name


def names_for(named: Iterable[Fighter | Prop], *, public: bool) -> Name:
    """`Rivet and Dock thug ×3`"""
    return joined([name_for(each, public=public) for each in named])


def unit_name(table: Table, unit: list[Fighter], *, public: bool) -> str:
    if len(unit) == 1:
        return name_for(unit[0], public=public)
    return f"{group_name(table, unit[0], public=public)} ×{len(unit)}"


def group_name(table: Table, member: Fighter, *, public: bool) -> str:
    row = table.rows[member.id]
    return row.alias if public and row.alias else row.character.known_name


def face_in(table: Table, fighter: Fighter, *, public: bool, link: str = "") -> Face:
    """`link` is the table view's code, by which a screen that is not signed in gets portraits."""
    if public and fighter.who.alias:
        return neutral_face()
    face = face_of(table.rows[fighter.id].character, public=public)
    if link and face.portrait:
        url = reverse("table-portrait", args=[link, fighter.id])
        return msgspec.structs.replace(face, portrait=url)
    return face


def order_of(table: Table, *, public: bool, reader: int | None = None, link: str = "") -> Order:
    up = {fighter.id for fighter in up_now(table.fight, public=public)}
    groups: list[Group] = []
    crowds: list[Group] = []
    fallen: list[Row] = []
    for unit in sorted(units(in_view(table.fight, public=public)), key=_sits_out):
        rows = [_row(table, each, reader, link, public=public, up=each.id in up) for each in unit]
        if stands_by(table.fight, unit[0]):
            crowds.append(Group(unit[0].id, unit_name(table, unit, public=public), rows))
            continue
        fallen += (row for row in rows if row.fallen)
        if left := [fighter for fighter, row in zip(unit, rows, strict=True) if not row.fallen]:
            name = unit_name(table, left, public=public)
            groups.append(Group(unit[0].id, name, [row for row in rows if not row.fallen]))
    return Order(groups, fallen, crowds)


def _sits_out(unit: list[Fighter]) -> bool:
    """Down since before this turn. Listed last, they stay put as initiative is rolled anew."""
    return not any(fighter.standing or fighter.turn.began_able for fighter in unit)


def _row(
    table: Table, fighter: Fighter, reader: int | None, link: str, *, public: bool, up: bool
) -> Row:
    fight, who, character = table.fight, fighter.who, table.rows[fighter.id].character
    veiled = public and who.veiled
    conditions = fight.conditions_of(fighter, public=public)
    turn = fight.turn if table.encounter.running else 0
    out = fighter.withdrawn is not None or fighter.vitals.state in (State.OUT, State.DEAD)
    known = not public or (character.visibility != Visibility.HIDDEN and not who.alias)
    return Row(
        id=fighter.id,
        name=name_for(fighter, public=public),
        side=fighter.side,
        initiative=fighter.turn.initiative,
        health=None if veiled else Gauge(fighter.health, fighter.profile.health),
        word=health_word(fighter),
        conditions=chips_of(conditions, now=fight.now, turn=turn, veiled=veiled),
        note=_note(table, fighter, veiled=veiled),
        up=up,
        fallen=out and fighter.is_npc and not up,
        standing=fighter.standing,
        owner_id=character.owner_id,
        character_id=str(character.pk) if known else None,
        hidden=who.hidden,
        alias="" if public else who.alias,
        portrait=character.portrait_url if known else "",
        yours=reader is not None and character.owner_id == reader,
        fights_for=fight.side_of(fighter),
        active=active_of(fighter, veiled=veiled),
        done=fight.phase is Phase.ACT and fighter.standing and not has_action(fight, fighter),
        face=face_in(table, fighter, public=public, link=link),
    )


def active_of(fighter: Fighter, *, veiled: bool) -> tuple[Active, ...]:
    """Onlookers see a foe grow or fade, but learn no power's name, and none that is always up."""
    return tuple(
        Active(power, power if state == UNNAMED else state, toggle.rule.starts_on)
        for toggle in active_toggles(fighter)
        if (state := toggle.rule.state.name) and (power := state if veiled else toggle.source)
        if not veiled or (toggle.is_power and not toggle.rule.starts_on)
    )


def _note(table: Table, fighter: Fighter, *, veiled: bool) -> str:
    fight, turn = table.fight, fighter.turn
    if stands_by(fight, fighter):
        return "Hostage" if fighter.hold and fighter.hold.shield else ""
    if fight.phase is Phase.DECLARE and fighter.standing and not veiled:
        return "Declared" if turn.declared else "Yet to declare"
    if fight.phase is not Phase.ACT or not fighter.standing:
        return ""
    if not has_action(fight, fighter):
        return "Defending" if turn.guarding or turn.fumbled else "Acted"
    if turn.holding:
        return "Holding an action"
    if turn.actions > 1 and not veiled:
        return counted(turn.actions - turn.acted, "attack") + (" left" if turn.acted else "")
    return ""


def seen_by_players(table: Table) -> object:
    """Everything of this encounter that is on a player's pages, to tell when it changes."""
    encounter = table.encounter
    if encounter.draft or not encounter.present:
        return None
    order = order_of(table, public=True)
    board = table.board and table.board.seen_by_players(table.fight)
    return (
        encounter.name,
        encounter.status,
        encounter.turn,
        encounter.procedure,
        order,
        board,
        props_in_sight(table.fight),
    )


def open_sheets(table: Table) -> dict[str, object]:
    """The part of players' pages that a secret encounter or combatant can still change."""
    fighters = table.fight.fighters
    return {
        key: (fighters[key].purse.balance, None if row.is_copy else repr(fighters[key].vitals))
        for key, row in table.rows.items()
        if key in fighters and row.character.visibility == Visibility.SHOWN
    }
