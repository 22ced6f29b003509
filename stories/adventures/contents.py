"""All that an adventure draws on, for its file and its printed pages."""

from dataclasses import dataclass
from uuid import UUID

from campaigns.folding import NameOrder
from campaigns.seats import Seat
from characters.access import visible_characters
from characters.models import Character, Kind
from combat.access import visible_encounters
from combat.encounters.crowds import is_crowd
from combat.models import Combatant
from combat.table import Table, load_table
from rules.mechanics import Flag
from stories.adventures.display import SceneCard, cards_of
from stories.adventures.models import Adventure
from stories.adventures.plans import RevealPlan, SchemePlan, plan_of
from stories.adventures.selectors import scenes_of
from stories.mentions.reading import links_among
from stories.notes.models import Note, NoteKind
from stories.notes.selectors import visible_notes
from stories.world.models import WorldEntry
from stories.world.selectors import visible_entries


@dataclass(frozen=True)
class Contents:
    adventure: Adventure
    cards: list[SceneCard]
    tables: dict[UUID, Table]
    notes: list[Note]
    npcs: list[Character]
    entries: list[WorldEntry]


def staged_rows(table: Table) -> dict[str, Combatant]:
    """Not the heroes, nor whoever a power has brought in."""
    return {
        key: row
        for key, row in table.rows.items()
        if row.character.is_npc
        and (is_crowd(row) or not row.character.archived)
        and not table.fight.fighters[key].has(Flag.CONJURED)
    }


def contents_of(seat: Seat, adventure: Adventure, *, texts: bool = False) -> Contents:
    """Links are followed one step, from its own texts. Any further would take the whole world."""
    scenes = list(scenes_of(seat, adventure.pk).select_related("place", "encounter"))
    cards = cards_of(seat, scenes, texts=texts)
    cues = [each.cue for card in cards for each in card.cues]
    used = [row.pk for card in cards for row in (card.place, card.fight, *card.cast) if row]
    used += [cue.note_id for cue in cues if cue.note_id]
    used += [
        key
        for p in map(plan_of, cues)
        if isinstance(p, SchemePlan | RevealPlan)
        for key in p.reveals
    ]
    order = {key: number for number, key in enumerate(dict.fromkeys(used))}

    fights = sorted(visible_encounters(seat).filter(pk__in=used), key=lambda row: order[row.pk])
    tables = {fight.pk: load_table(fight, seat.campaign) for fight in fights}
    handouts = visible_notes(seat).filter(pk__in=used).exclude(kind=NoteKind.NIGHT)
    notes = sorted(handouts, key=lambda row: order[row.pk])
    rows = (row for table in tables.values() for row in staged_rows(table).values())
    used += {row.character_id for row in rows if not is_crowd(row)}
    for by_text in links_among(
        seat, [row.pk for row in (adventure, *scenes, *notes, *fights)]
    ).values():
        used += (link.id for links in by_text.values() for link in links.values() if link)

    npcs = visible_characters(seat).filter(pk__in=used, kind=Kind.NPC).select_related("dossier")
    entries = visible_entries(seat).filter(pk__in=used).order_by(NameOrder("name"), "pk")
    by_name = npcs.order_by(NameOrder("name"), "created_at")
    return Contents(adventure, cards, tables, notes, list(by_name), list(entries))
