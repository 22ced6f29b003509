"""How much a file may hold. Export keeps to the same limits, so what it writes can be read."""

from dataclasses import dataclass, field
from uuid import UUID

from django.db.models import Count, Model, Q

from campaigns.belongings import belongings
from characters.advancement.models import AdvancementRequest
from characters.advancement.services import MOST_WAITING
from characters.custom.services import MAX_ENTRIES
from characters.editing.sections import MAX_ITEMS
from characters.karma.models import Pool
from characters.karma.pools import MOST_POOLS
from characters.models import Character, CustomEntry, Portrait
from characters.portraits.services import MAX_PICTURES
from characters.resources.models import Loan
from characters.resources.purchases import MOST_LOANS
from characters.services import MAX_CHARACTERS
from characters.stunts.models import Stunt
from combat.encounters.combatants import MAX_COMBATANTS
from combat.encounters.services import MAX_ENCOUNTERS
from combat.maps.models import MapPicture
from combat.models import Combatant, Encounter
from combat.scenes.models import SceneProp
from rules.combat.bringing import MAX_CONJURED
from rules.combat.props import MAX_PROPS
from stories.adventures.models import Adventure, Cue, Scene
from stories.adventures.services import MOST_ADVENTURES, MOST_CUES, MOST_SCENES
from stories.nights.models import Issue
from stories.nights.services import MOST_ISSUES
from stories.notes.models import Note
from stories.notes.services import MOST_NOTES
from stories.schemes.models import Scheme
from stories.schemes.services import MOST_SCHEMES
from stories.world.models import Remark, WorldEntry
from stories.world.services import MOST_ENTRIES, MOST_REMARKS

MOST_ROWS = 2_000_000
_MOST_VALUES_IN_A_ROW = 2_000_000

_PRESENT = Q(present=True)


def is_too_intricate(row: bytes) -> bool:
    """Told without decoding it, which takes a hundred bytes of memory for each small value."""
    most = _MOST_VALUES_IN_A_ROW
    return len(row) > most and sum(map(row.count, (b",", b"[", b"{"))) > most


@dataclass(frozen=True)
class Limit:
    """`most` rows for each `owner`, counted as the service that makes them counts."""

    most: int
    things: str
    owner: str = "campaign"
    counted: Q = field(default_factory=Q)

    def __str__(self) -> str:
        return f"one {self.owner} holds {self.most:,} {self.things} at most."


LIMITS: dict[type[Model], Limit] = {
    Character: Limit(MAX_CHARACTERS, "characters"),
    Encounter: Limit(MAX_ENCOUNTERS, "encounters"),
    Portrait: Limit(MAX_PICTURES, "pictures"),
    MapPicture: Limit(MAX_ENCOUNTERS, "pictures of maps"),
    Note: Limit(MOST_NOTES, "notes", counted=_PRESENT),
    CustomEntry: Limit(MAX_ENTRIES, "custom entries", counted=_PRESENT),
    Pool: Limit(
        MOST_POOLS,
        "Karma pools",
        counted=_PRESENT & (Q(members__isnull=False) | Q(account__balance__gt=0)),
    ),
    WorldEntry: Limit(MOST_ENTRIES, "places, organizations and leads", counted=_PRESENT),
    Remark: Limit(MOST_REMARKS, "notes", "lead", _PRESENT),
    Scheme: Limit(MOST_SCHEMES, "schemes on show", counted=_PRESENT & Q(cleared=False)),
    Issue: Limit(MOST_ISSUES, "issues", counted=_PRESENT),
    Adventure: Limit(MOST_ADVENTURES, "adventures", counted=_PRESENT),
    Scene: Limit(MOST_SCENES, "scenes", "adventure", _PRESENT),
    Cue: Limit(
        MOST_CUES, "cues", "scene", _PRESENT & (Q(note__isnull=True) | Q(note__present=True))
    ),
    Stunt: Limit(MAX_ITEMS, "stunts", "character", _PRESENT & Q(dropped=False)),
    Loan: Limit(MOST_LOANS, "loans", "character", _PRESENT),
    AdvancementRequest: Limit(MOST_WAITING, "requests", "character", _PRESENT & Q(settled=False)),
    # Powers may add their copies and summons to a full fight, in sight and out of it.
    Combatant: Limit(MAX_COMBATANTS + 2 * MAX_CONJURED, "combatants", "encounter", _PRESENT),
    SceneProp: Limit(MAX_PROPS, "things", "encounter", _PRESENT),
}


def broken_by_count(model: type[Model], rows: int) -> Limit | None:
    """For a limit that the length of a table is enough to tell."""
    limit = LIMITS.get(model)
    return limit if limit and not limit.counted and rows > limit.most else None


def broken_in(campaign_id: UUID) -> Limit | None:
    """For the others, in a stored campaign."""
    for model, limit in LIMITS.items():
        rows = model._base_manager.filter(limit.counted, **{belongings()[model]: campaign_id})
        sizes = rows.order_by().values(limit.owner).annotate(size=Count("pk", distinct=True))
        if limit.counted and sizes.filter(size__gt=limit.most).exists():
            return limit
    return None
