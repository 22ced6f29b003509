"""What the players saw of a game night. Nothing here reads the Judge's side of the journal."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import pairwise
from typing import Any
from uuid import UUID

from django.db.models import QuerySet

from campaigns.journal.lines import copied, load_event
from campaigns.journal.reading import entries_for
from campaigns.models import Campaign, Entry
from campaigns.seats import guest_at
from characters.karma.events import Awarded
from characters.models import Kind
from characters.popularity.services import PopularityMoved
from combat.awards.services import FightAwarded
from combat.models import Encounter
from rules.build import Identity
from rules.combat.events import Deed, Did, Stage, StageReached
from rules.combat.scene.events import Attempted, Broke, Effort, Rescued
from rules.events import Event
from rules.folding import name_order
from stories.nights.models import Gain
from stories.notes.events import NoteChanged, Step
from stories.notes.models import NoteKind
from stories.notes.selectors import visible_notes
from stories.rogues.meetings import Meeting, meetings_in
from stories.schemes.events import SchemeMoved, SchemeStep
from stories.world.events import WorldChanged, WorldStep
from stories.world.models import WorldKind

MOST_ENTRIES = 2000
"""Of a longer night, the latest are read."""
_NO_REASON = ("", "From the Judge")
_BREAK = timedelta(hours=12)


@dataclass
class Bout:
    """A fight of the night."""

    encounter: Encounter
    ending: UUID | None = None
    """The entry that ended it."""
    meetings: list[Meeting] = field(default_factory=list)
    heroes: list[str] = field(default_factory=list)
    rescues: list[tuple[UUID, Rescued]] = field(default_factory=list)
    unmaskings: list[tuple[UUID, str, str]] = field(default_factory=list)
    """The entry, the alias and the real name."""
    defused: list[tuple[UUID, Attempted]] = field(default_factory=list)
    broken: int = 0

    @property
    def saved(self) -> int:
        return len({who.id for _, rescue in self.rescues for who in rescue.saved})

    @property
    def rescuers(self) -> list[str]:
        """Whoever saved the most first."""
        counts = Counter(rescue.who.name for _, rescue in self.rescues for _ in rescue.saved)
        return [name for name, _ in counts.most_common()]

    @property
    def lost(self) -> bool:
        return any(meeting.heroes_lost for meeting in self.meetings)


@dataclass
class Night:
    entries: list[Entry]
    """Oldest first."""
    heroes: dict[str, str]
    """Names, by id."""
    bouts: list[Bout] = field(default_factory=list)
    schemes: dict[str, tuple[UUID, SchemeMoved]] = field(default_factory=dict)
    """The latest news of each."""
    gains: list[Gain] = field(default_factory=list)
    clues: dict[str, UUID] = field(default_factory=dict)
    """By title, the entry that gave each to everyone."""
    leads: dict[str, tuple[UUID, WorldStep]] = field(default_factory=dict)
    """By name, the latest news of each."""
    deeds: dict[str, UUID] = field(default_factory=dict)
    """The reasons for what heroes earned outside a fight."""
    first_named: dict[str, UUID] = field(default_factory=dict)
    """For each name that players were told, the entry that first did so."""


def _told(campaign: Campaign) -> QuerySet[Entry]:
    return entries_for(guest_at(campaign)).filter(undone_by=None, reverses=None)


def start_of_last_sitting(campaign: Campaign) -> int:
    """For a first issue: the sequence before the sitting that had the latest fight."""
    times = list(_told(campaign).values_list("sequence", "created_at", "topic")[:MOST_ENTRIES])
    fought = not any(topic for _, _, topic in times)
    for (_, later, topic), (sequence, earlier, _) in pairwise(times):
        fought |= topic is not None
        if fought and later - earlier > _BREAK:
            return sequence
    return 0


def night_of(campaign: Campaign, after: int, through: int) -> Night:
    told = _told(campaign).filter(sequence__gt=after, sequence__lte=through).defer("events")
    heroes = campaign.characters.filter(kind=Kind.HERO, present=True).values_list("pk", "name")
    night = Night(list(told[:MOST_ENTRIES])[::-1], {str(key): name for key, name in heroes})
    topics = {entry.topic for entry in night.entries if entry.topic}
    fights = Encounter.objects.filter(pk__in=topics, started_at__isnull=False)
    bouts = {fight.pk: Bout(fight) for fight in fights.order_by("started_at")}
    for entry in night.entries:
        for name in filter(None, names_in(entry.public_events)):
            night.first_named.setdefault(copied(name), entry.pk)
        for event in map(load_event, entry.public_events):
            _note(night, entry, event)
            if entry.topic and entry.topic in bouts:
                _note_in_fight(bouts[entry.topic], entry.pk, event)
    clues = visible_notes(guest_at(campaign)).filter(kind=NoteKind.CLUE, title__in=night.clues)
    titles = set(clues.values_list("title", flat=True))
    night.clues = {title: entry for title, entry in night.clues.items() if title in titles}
    for meeting in meetings_in(campaign, bouts):
        bouts[meeting.encounter.pk].meetings.append(meeting)
    for key, names in _heroes_in(bouts).items():
        bouts[key].heroes = names
    # One that ended on an earlier night is old news.
    fresh = (b for b in bouts.values() if b.ending or not b.encounter.finished_at)
    night.bouts = [bout for bout in fresh if bout.ending or bout.encounter.present]
    return night


def _heroes_in(bouts: dict[UUID, Bout]) -> dict[UUID, list[str]]:
    rows = Encounter.objects.filter(
        pk__in=bouts,
        combatants__present=True,
        combatants__hidden=False,
        combatants__alias="",
        combatants__side="heroes",
        combatants__character__kind=Kind.HERO,
    )
    names: dict[UUID, list[str]] = defaultdict(list)
    for key, name in rows.values_list("pk", "combatants__character__name"):
        names[key].append(name)
    return {key: sorted(dict.fromkeys(found), key=name_order) for key, found in names.items()}


def names_in(data: Any) -> Iterator[str]:
    """Of people, fights, notes and the rest, in stored events."""
    if isinstance(data, dict):
        for key, part in data.items():
            # An event's own, or a `Who`'s. A roll's working has names too.
            if key in ("name", "title") and isinstance(part, str) and data.keys() & {"type", "id"}:
                yield part
            else:
                yield from names_in(part)
    elif isinstance(data, list | tuple):
        for part in data:
            yield from names_in(part)


def _note(night: Night, told_in: Entry, event: Event) -> None:
    moved: list[tuple[str, int, int]] = []
    entry, reason = told_in.pk, ""
    if isinstance(event, SchemeMoved):
        if event.step is not SchemeStep.CLEARED:
            night.schemes[event.scheme.id] = (entry, event)
    elif isinstance(event, NoteChanged) and event.step is Step.SHARED:
        night.clues[event.title] = entry
    elif isinstance(event, WorldChanged) and event.kind == WorldKind.LEAD:
        if event.step in (WorldStep.SHARED, WorldStep.REOPENED, WorldStep.CLOSED):
            night.leads[event.name] = (entry, event.step)
    elif isinstance(event, Awarded):
        reason = event.reason
        moved = [(share.who.id, share.amount, 0) for share in event.shares]
    elif isinstance(event, PopularityMoved):
        reason = event.reason
        moved = [(s.who.id, 0, s.amount) for s in event.swings if s.identity is Identity.HERO]
    night.gains += (Gain(entry, UUID(key), *gain) for key, *gain in moved if key in night.heroes)
    earned = any(key in night.heroes and max(gain) > 0 for key, *gain in moved)
    if reason not in _NO_REASON and earned and not _for_a_fight(told_in):
        night.deeds.setdefault(reason, entry)


def _for_a_fight(entry: Entry) -> bool:
    """Awards that were left for later are in an entry of their own."""
    events = map(load_event, entry.public_events)
    return bool(entry.topic) or any(isinstance(event, FightAwarded) for event in events)


def _note_in_fight(bout: Bout, entry: UUID, event: Event) -> None:
    match event:
        case StageReached(stage=Stage.FINISHED):
            bout.ending = entry
        case Rescued(success=True):
            bout.rescues.append((entry, event))
        case Did(deed=Deed.UNMASKED) if event.other:
            bout.unmaskings.append((entry, event.other.name, event.who[0].name))
        case Attempted(effort=Effort.TASK, successes=(made, needed)) if made >= needed:
            bout.defused.append((entry, event))
        case Broke():
            bout.broken += 1
