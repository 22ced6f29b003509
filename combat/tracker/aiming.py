"""Whom and where a move can be aimed, if the row of foes will not do, and the sensible default."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from campaigns.seats import Seat
from combat.maps.ranges import how_far
from combat.order_view import face_in, name_for
from combat.summons import summonable
from combat.table import Table
from combat.tracker.controls import Option, Picker
from rules.combat.aiming import range_of
from rules.combat.allowing import UNTARGETED, works_alone
from rules.combat.blow import MOST_TARGETS, WIDE
from rules.combat.moves import (
    AID,
    ESCAPE,
    FREE_ANOTHER,
    SQUEEZE,
    Move,
    Special,
    can_aid,
    ways_to_help,
)
from rules.combat.order import Unit, in_view, units
from rules.combat.restraints import choices_for
from rules.combat.results import curable, healable
from rules.combat.scene.bystanders import in_peril
from rules.combat.state import Fight, Fighter, Side
from rules.harm.conditions import health_word
from rules.harm.vitals import State
from rules.mechanics import Aim, Ask, Bring, Carry, Fill, Flag, Mend, Spread, Transfer

_FRIENDLY = (Aim.FRIEND, Aim.SELF_OR_FRIEND)
FACES_IN_VIEW = 3
_MOST_BUTTONS = 7
_NAMES_IN_AN_AREA = 3


def opponents(fight: Fight, actor: Fighter) -> list[Fighter]:
    """Those who are worth attacking, and whom the actor can be seen to attack."""
    return [
        fighter
        for fighter in in_view(fight, public=True)
        if fighter.conscious and not fighter.withdrawn and fight.opposed(actor, fighter)
    ]


def aims_itself(move: Move) -> bool:
    if move.id in UNTARGETED or move.is_flourish or move in (ESCAPE, SQUEEZE, AID, FREE_ANOTHER):
        return True
    return move.spread is not Spread.ONE or not move.is_attack


@dataclass(frozen=True)
class Aiming:
    seat: Seat
    table: Table
    unit: Unit
    foes: list[Fighter]
    usual: list[Fighter]
    """The foes that the panel opens on."""

    @property
    def actor(self) -> Fighter:
        return self.unit[0]

    @property
    def fight(self) -> Fight:
        return self.table.fight

    @cached_property
    def others(self) -> list[Fighter]:
        seen = in_view(self.fight, public=not self.seat.is_judge)
        return [f for f in seen if f not in self.unit and f.vitals.state is not State.DEAD]

    @cached_property
    def _singled_out(self) -> list[Fighter]:
        """Of a crowd, one stands for all who are unhurt and free."""
        found: dict[str, Fighter] = {}
        for each in self.others:
            if each.side is not Side.BYSTANDERS:
                found[each.id] = each
            elif not each.withdrawn:
                plain = not (each.hold or each.vitals.damage or each.marks or each.who.hidden)
                found.setdefault((plain and each.group) or each.id, each)
        return list(found.values())

    @cached_property
    def friends(self) -> list[Fighter]:
        allied = (f for f in self.others if self.fight.allied(f, self.actor))
        return [f for f in allied if not (f.withdrawn or f.who.hidden)]

    @property
    def on_the_map(self) -> bool:
        return self.fight.grid is not None and self.actor.id in self.fight.spots

    def option(self, fighter: Fighter, picked: list[Fighter]) -> Option:
        public = not self.seat.is_judge
        state = "Dying" if fighter.vitals.state is State.DYING else health_word(fighter)
        far = "" if fighter is self.actor else how_far(self.table, self.unit, fighter)
        return Option(
            value=fighter.id,
            label="Self" if fighter is self.actor else name_for(fighter, public=public),
            chosen=fighter in picked,
            detail=f"{far}{'' if far and state == 'Unhurt' else f' · {state}'}".lstrip(" ·"),
            face=face_in(self.table, fighter, public=public),
            side=self.fight.side_of(fighter),
        )

    def faces(
        self, likely: list[Fighter], picked: list[Fighter], *, room: int = FACES_IN_VIEW
    ) -> tuple[tuple[Option, ...], tuple[Option, ...]]:
        """Those in view, and the rest. When they do not all fit, one stands for each group."""
        shown, counts = likely, {}
        if len(likely) > room:
            groups = self._groups(likely)
            leads = {next((f for f in g if f in picked), g[0]): len(g) for g in groups}
            kept = sorted(leads, key=lambda f: f not in picked)[:room]
            shown, counts = [f for f in leads if f in kept], leads
        rest = [f for f in dict.fromkeys((*likely, *self._singled_out)) if f not in shown]
        return (
            tuple(replace(self.option(f, picked), count=counts.get(f, 0)) for f in shown),
            tuple(self.option(f, picked) for f in rest),
        )

    @staticmethod
    def _groups(fighters: list[Fighter]) -> list[Unit]:
        """In the order of joining: by initiative, faces would trade places every turn."""
        return sorted(units(fighters), key=lambda unit: fighters.index(unit[0]))

    def pickers(self, move: Move) -> tuple[Picker, ...]:
        if not aims_itself(move) and move.use is None:
            return ()
        found = [self._whom(move), *self._where(move), self._which(move)]
        if move.use and move.use.rule.result(Ask):
            found.append(Picker("note", "Your question (optional)"))
        return tuple(filter(None, found))

    def _whom(self, move: Move) -> Picker | None:
        rule = move.use.rule if move.use else None
        if move is AID:
            return self._one_of([f for f in self.others if can_aid(self.actor, f)], "To")
        if move.id == Special.EVADE and self.actor.edition.evades_one_foe and self.foes[1:]:
            picker = self._picker("Whom", self.foes, [])
            first = Option("", "The first", chosen=True, detail="to strike")
            return replace(picker, options=(first, *picker.options))
        if move is FREE_ANOTHER:
            near = (f for f in self.others if self.fight.welcomes(f, self.actor))
            trapped = (friend for friend in near if ways_to_help(friend) and not friend.withdrawn)
            return self._one_of(sorted(trapped, key=lambda f: not f.has(Flag.HELD)), "Free")
        if not aims_itself(move) or (rule.aim is Aim.SELF if rule else move.spread is Spread.ONE):
            return None
        if rule and rule.result(Carry):
            return self._picker("Take along", self.friends, [], many=True)
        if move.spread in WIDE and self.on_the_map:
            return None
        if rule and rule.aim in _FRIENDLY:
            return self._of_friends(move)
        if move.spread is Spread.ONE:
            return self._of_anyone(move)
        if move.spread in (Spread.BURST, Spread.CHOSEN):
            label = "Up to three" if move.spread is Spread.BURST else "On"
            return self._picker(label, self.foes, self.usual[:1], many=True)
        there = [*self.foes, *self.friends, *in_peril(self.fight)]
        return self._picker("Who is there", there, self.foes, many=True)

    def _picker(
        self, label: str, first: list[Fighter], picked: list[Fighter], *, many: bool = False
    ) -> Picker:
        options, more = self.faces(first, picked, room=len(first) if many else FACES_IN_VIEW)
        return Picker("target", label, options, more, many)

    def _one_of(self, fighters: list[Fighter], label: str) -> Picker:
        seen = [fighter for fighter in fighters if not fighter.who.hidden]
        declared = self.actor.turn.declared
        meant = [f for f in seen if declared and f.id == declared.target]
        return Picker("target", label, tuple(self.option(f, (meant or seen)[:1]) for f in seen))

    def _of_friends(self, move: Move) -> Picker:
        assert move.use is not None
        rule = move.use.rule
        alone = rule.aim is Aim.SELF_OR_FRIEND or rule.result(Fill)
        friends = [self.actor, *self.friends] if alone else self.friends
        near = [friend for friend in friends if self._reaches(move, friend)]
        if move.spread is not Spread.ONE:
            return self._picker("On", friends, near[: MOST_TARGETS.get(move.spread)], many=True)
        likeliest = near or friends
        if rule.result(Mend, Transfer):
            needy = [friend for friend in friends if _need_of(friend) > (False, 0, 0)]
            likeliest = sorted(needy, key=lambda f: (f in near, _need_of(f)), reverse=True)
        return self._picker("On", friends, (likeliest or friends)[:1])

    def _of_anyone(self, move: Move) -> Picker:
        assert move.use is not None
        rule = move.use.rule
        general = works_alone(rule) and not (rule.resisted_by or (rule.roll and rule.roll.against))
        picked = [] if general else (self.usual or self.friends)[:1]
        picker = self._picker("On", [*self.foes, *self.friends], picked)
        if not general:
            return picker
        nobody = Option("", "No one", chosen=True)
        return Picker("target", "About", (nobody, *picker.options), picker.more)

    def _reaches(self, move: Move, other: Fighter) -> bool:
        areas, reach = self.fight.range_between(self.actor, other), range_of(move)
        return areas is None or reach is None or areas <= (reach or self.actor.profile.kit.reach)

    def _where(self, move: Move) -> list[Picker]:
        rule = move.use.rule if move.use else None
        carries = rule is not None and rule.result(Carry) is not None
        if not self.on_the_map or not (carries or move.spread is Spread.AREA):
            return []
        areas = self.areas_within(None if carries else range_of(move))
        wanted = [self.actor] if rule and rule.aim in _FRIENDLY else [*self.usual, *self.foes]
        spots = (self.fight.spots[f.id].cell.name for f in wanted if f.id in self.fight.spots)
        usual = "" if carries else next((area for area in spots if area in areas), "")
        options = [Option(area, label, area == usual) for area, label in areas.items()]
        blank = [] if usual else [Option("", "Choose an area…", chosen=True)]
        where = Picker("places", "Go to" if carries else "At", (*blank, *options), listed=True)
        if rule and rule.result(Fill):
            return [where, Picker("places", "More areas, such as C2, C3")]
        return [where]

    def areas_within(self, reach: int | None) -> dict[str, str]:
        """Labels by area, those with someone in them first."""
        grid, here = self.fight.grid, self.fight.spots[self.actor.id]
        assert grid is not None
        there = defaultdict(list)
        for fighter in (*self.unit, *self.others):
            if not fighter.withdrawn and (spot := self.fight.spots.get(fighter.id)):
                there[spot.cell].append(name_for(fighter, public=not self.seat.is_judge))
        return {
            cell.name: " · ".join(
                filter(None, [cell.name, grid.area(cell).label, _few(there[cell])])
            )
            for cell in sorted(grid.cells(), key=lambda cell: (not there[cell], cell))
            if reach is None or grid.range_between(here, cell.middle(here.height)) <= reach
        }

    def _which(self, move: Move) -> Picker | None:
        choices = choices_of(self.seat, self.table, self.actor, move)
        if move.use is None:
            label = "Try for" if move.id == Special.EXTRA_ATTACKS else "Of"
            return _choice(label, choices) if len(choices) > 1 else None
        rule = move.use.rule
        label = "Bring in" if rule.result(Bring) else "From" if rule.result(Transfer) else "Ability"
        return _choice(label, choices) if choices else None


def choices_of(seat: Seat, table: Table, actor: Fighter, move: Move) -> dict[str, str]:
    """What `Act.choice` may be, with labels."""
    if npcs := summonable(seat.campaign, move, public=not seat.is_judge):
        mixed = len({npc.group for npc in npcs}) > 1
        return {npc.key: f"{npc.name} · {npc.group}" if mixed else npc.name for npc in npcs}
    return choices_for(table.fight, actor, move)


def _choice(label: str, choices: dict[str, str]) -> Picker:
    first = next(iter(choices))
    options = tuple(Option(key, name, key == first) for key, name in choices.items())
    return Picker("choice", label, options, listed=len(options) > _MOST_BUTTONS)


def _need_of(patient: Fighter) -> tuple[bool, int, int]:
    vitals = patient.vitals
    ailments = len(curable(patient)) + vitals.endurance_lost
    return vitals.state is State.DYING, healable(patient), ailments


def _few(names: list[str]) -> str:
    first, rest = names[:_NAMES_IN_AN_AREA], names[_NAMES_IN_AN_AREA:]
    return ", ".join(first) + (f" and {len(rest)} more" if rest else "")
