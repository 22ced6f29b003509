"""Each time the heroes met a foe, from only what the players saw. The Judge reads the same."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby
from uuid import UUID

from django.db.models import Q

from campaigns.models import Audience, Campaign
from combat.models import Combatant, Encounter
from rules.combat.state import FIGHTING_SIDES, Side
from stories.rogues.endings import changes_in_effect, fates_of
from stories.rogues.models import KEY_LENGTH, Fate

MOST_FIGHTS = 500
"""The latest are read."""
_STAGING = ("present", "hidden", "alias")


@dataclass(frozen=True)
class Look:
    """How a combatant appears at some point."""

    present: bool
    hidden: bool
    alias: str

    @property
    def seen(self) -> bool:
        return self.present and not self.hidden


@dataclass(frozen=True)
class Meeting:
    key: str
    """The same for all who are one rogue to the players. It may hold a secret id."""
    name: str
    masked: bool
    unmasked_from: str
    rows: list[Combatant]
    """Several for copies."""
    fates: list[Fate]
    """Of each row. Empty while the fight goes on."""
    heroes_lost: bool

    @property
    def encounter(self) -> Encounter:
        return self.rows[0].encounter

    @property
    def time(self) -> datetime:
        time = self.encounter.finished_at or self.encounter.started_at
        assert time is not None
        return time

    @property
    def fate(self) -> Fate:
        if not self.fates or Fate.AT_LARGE in self.fates:
            return Fate.AT_LARGE
        return Fate.JAILED if Fate.JAILED in self.fates else Fate.DEAD


@dataclass(frozen=True)
class _Sighting:
    row: Combatant
    alias: str
    unmasked_from: str
    to_the_end: bool

    @property
    def name(self) -> str:
        return self.alias or self.row.difference.get("name") or self.row.character.known_name

    @property
    def key(self) -> str:
        if self.alias:
            return alias_key(self.alias)
        own_name = self.row.difference.get("name")
        return _key("named", own_name) if own_name else str(self.row.character_id)


def alias_key(alias: str) -> str:
    """Whoever wears an alias is one rogue, or the gallery would tell them apart."""
    return _key("alias", alias)


def _key(kind: str, name: str) -> str:
    """Folding may make a name longer."""
    return f"{kind}:{name.casefold()}"[:KEY_LENGTH]


def meetings_in(campaign: Campaign, fights: Iterable[UUID] | None = None) -> list[Meeting]:
    """Oldest first, in the same few queries however many there are."""
    begun = Encounter.objects.filter(campaign=campaign, started_at__isnull=False)
    if fights is not None:
        begun = begun.filter(pk__in=fights)
    latest = begun.order_by("-started_at")[:MOST_FIGHTS]
    every = Combatant.objects.filter(encounter__in=latest, side__in=FIGHTING_SIDES)
    every = every.order_by("encounter__started_at", "encounter", "position")
    rows = list(every.prefetch_related("encounter", "character"))
    sightings = _sightings(campaign, rows)
    fates = fates_of(campaign, [each.row for each in sightings if each.to_the_end])
    by_fight = groupby(sightings, key=lambda each: each.row.encounter_id)
    return [meeting for _, seen in by_fight for meeting in _meetings(list(seen), fates)]


def met_by_name(campaign: Campaign, character_id: UUID) -> bool:
    """Whether players have seen this one, on any side, in a fight that began."""
    rows = Combatant.objects.filter(character=character_id, encounter__started_at__isnull=False)
    return any(each.key == str(character_id) for each in _sightings(campaign, list(rows)))


def _sightings(campaign: Campaign, rows: Sequence[Combatant]) -> list[_Sighting]:
    staged = Q(key__in=[row.pk for row in rows], field__in=_STAGING)
    gone = [row.pk for row in rows if row.hidden or not row.present]
    took_part = Q(key__in=gone, entry__audience=Audience.EVERYONE, entry__routine=False)
    changes = changes_in_effect(campaign).filter(staged | took_part)
    history: dict[UUID, dict[tuple[UUID, int], dict[str, object]]] = defaultdict(dict)
    columns = ("key", "entry", "entry__audience", "field", "before")
    for key, entry, audience, field, before in changes.reverse().values_list(*columns):
        history[key].setdefault((entry, audience), {}).update(
            {field: before} if field in _STAGING else {}
        )
    found = []
    for row in rows:
        look = now = Look(row.present, row.hidden, row.alias)
        last_seen, unmasked_from = now if now.seen else None, ""
        for (_, audience), values in history[row.pk].items():
            earlier = replace(look, **values)  # type: ignore[arg-type]
            # A foe whom players were told of stays met, even after slipping out of sight.
            if audience == Audience.EVERYONE and earlier.seen:
                last_seen = last_seen or earlier
                if look.seen and earlier.alias and not (look.alias or last_seen.alias):
                    unmasked_from = unmasked_from or earlier.alias
            look = earlier
        if last_seen:
            found.append(_Sighting(row, last_seen.alias, unmasked_from, now.seen))
    return found


def _is_a_rogue(sighting: _Sighting) -> bool:
    """Not a hero who changed sides, nor what a power called up. A mask hides those too."""
    row, sheet = sighting.row, sighting.row.character
    conjured = row.is_copy and (sheet.unique or (sheet.archived and not row.present))
    return row.side == Side.FOES and bool(sighting.alias or (sheet.is_npc and not conjured))


def _meetings(seen: list[_Sighting], fates: dict[UUID, Fate]) -> Iterable[Meeting]:
    def standing(side: Side) -> bool:
        rows = (each.row for each in seen if each.row.side == side and not each.row.withdrawn)
        return any(fates.get(row.pk) is Fate.AT_LARGE for row in rows)

    had_heroes = any(each.row.side == Side.HEROES for each in seen)
    lost = had_heroes and standing(Side.FOES) and not standing(Side.HEROES)

    def fate(row: Combatant) -> Fate:
        ended = fates.get(row.pk, Fate.AT_LARGE)
        # The winners carry off their fallen.
        return Fate.AT_LARGE if lost and ended is Fate.JAILED else ended

    rogues: dict[str, list[_Sighting]] = defaultdict(list)
    for each in filter(_is_a_rogue, seen):
        rogues[each.key].append(each)
    for key, copies in rogues.items():
        first, rows = copies[0], [each.row for each in copies]
        yield Meeting(
            key,
            first.name,
            masked=bool(first.alias),
            unmasked_from=next((each.unmasked_from for each in copies if each.unmasked_from), ""),
            rows=rows,
            fates=list(map(fate, rows)) if first.row.encounter.finished_at else [],
            heroes_lost=lost,
        )
