from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.http import Http404, HttpRequest
from django.urls import reverse

from campaigns.live.shared_reads import shared_read
from campaigns.models import Campaign
from campaigns.seats import Seat, seat_at
from characters.faces import Face, face_of, neutral_face
from characters.models import Character, Visibility
from rules.folding import name_order
from stories.rogues.meetings import Meeting, alias_key, meetings_in
from stories.rogues.models import Fate, RogueRuling

_ENDINGS = {Fate.JAILED: "caught", Fate.AT_LARGE: "got away", Fate.DEAD: "died"}


@dataclass(frozen=True)
class Rogue:
    meetings: list[Meeting]
    """Newest first."""
    fate: Fate
    ruled: bool
    """The Judge set the fate."""

    @property
    def id(self) -> UUID:
        """The combatant whom the players first met. A sheet's id would tie an alias to it."""
        return self.meetings[-1].rows[0].pk

    pk = id

    @property
    def key(self) -> str:
        return self.meetings[0].key

    @property
    def name(self) -> str:
        return self.meetings[0].name

    @property
    def masked(self) -> bool:
        return self.meetings[0].masked

    @property
    def aliases(self) -> list[str]:
        """Those that the players saw through."""
        return list(dict.fromkeys(m.unmasked_from for m in self.meetings if m.unmasked_from))

    @property
    def face(self) -> Face:
        sheet = self.meetings[0].rows[0].character
        return neutral_face() if self.masked else face_of(sheet, public=True)

    @property
    def come_in_numbers(self) -> bool:
        return any(len(meeting.rows) > 1 for meeting in self.meetings)

    @property
    def label(self) -> str:
        unknown = self.masked and self.fate is Fate.AT_LARGE and not self.ruled
        return "Unknown" if unknown else self.fate.label

    def get_absolute_url(self) -> str:
        return reverse("rogue", args=[self.id])


def read_gallery(campaign: Campaign) -> list[Rogue]:
    """The latest met first, and henchmen after the rest. It includes those left out."""
    met: dict[str, list[Meeting]] = {}
    for meeting in meetings_in(campaign):
        # An unmasking claims the alias's earlier meetings, as the players then believe.
        earlier = met.pop(alias_key(meeting.unmasked_from), []) if meeting.unmasked_from else []
        older = [*met.get(meeting.key, []), *earlier]
        met[meeting.key] = [meeting, *sorted(older, key=lambda each: each.time, reverse=True)]
    rulings = RogueRuling.objects.filter(campaign=campaign, present=True).exclude(fate="")
    ruled, rogues = {ruling.key: ruling for ruling in rulings}, []
    for key, meetings in met.items():
        ruling, last = ruled.get(key), meetings[0]
        if ruling and (ruling.fate == Fate.LEFT_OUT or (ruling.ruled_at or last.time) > last.time):
            rogues.append(Rogue(meetings, Fate(ruling.fate), ruled=True))
        else:
            rogues.append(Rogue(meetings, last.fate, ruled=False))
    return sorted(rogues, key=lambda r: (r.come_in_numbers, -r.meetings[0].time.timestamp()))


def rogues_in(campaign: Campaign) -> list[Rogue]:
    """For drawing a page. After a write, use `read_gallery`."""
    return shared_read(campaign, "rogues", lambda: read_gallery(campaign))


def gallery(seat: Seat) -> list[Rogue]:
    rogues = rogues_in(seat.campaign)
    return [rogue for rogue in rogues if seat.is_judge or rogue.fate is not Fate.LEFT_OUT]


def rogue_among(rogues: list[Rogue], combatant_id: UUID) -> Rogue:
    """Any of a rogue's combatants finds them, so a link outlasts an unmasking."""
    for rogue in rogues:
        if any(row.pk == combatant_id for meeting in rogue.meetings for row in meeting.rows):
            return rogue
    raise Http404


def rogue_at(request: HttpRequest, rogue_id: UUID) -> tuple[Seat, Rogue]:
    seat = seat_at(request, rogue_id, through="encounters__combatants")
    return seat, rogue_among(gallery(seat), rogue_id)


def sheets_behind(seat: Seat, rogue: Rogue) -> list[Character]:
    """For the Judge, whoever it really was. For players, only an unmasked one on their roster."""
    sheets = {row.character for meeting in rogue.meetings for row in meeting.rows}
    if not seat.is_judge:
        own = rogue.meetings[0].rows[0].character
        known = rogue.key == str(own.pk) and own.visibility != Visibility.HIDDEN
        sheets = {own} if known else set()
    return sorted(
        (sheet for sheet in sheets if sheet.present), key=lambda sheet: name_order(sheet.name)
    )


@dataclass(frozen=True)
class Told:
    """A meeting, as a rogue's page lists it."""

    encounter: UUID | None
    """None once it has been discarded."""
    name: str
    date: date
    alias: str
    unmasked: bool
    ending: str


def meetings_told(campaign: Campaign, rogue: Rogue) -> list[Told]:
    return [
        Told(
            meeting.encounter.pk if meeting.encounter.present else None,
            meeting.encounter.name,
            campaign.date_at(meeting.encounter.turn_began).date(),
            meeting.unmasked_from or (meeting.name if meeting.key != rogue.key else ""),
            bool(meeting.unmasked_from),
            _ending(meeting),
        )
        for meeting in rogue.meetings
    ]


def _ending(meeting: Meeting) -> str:
    if not meeting.fates:
        return "The fight is not over"
    if meeting.heroes_lost and meeting.fate is Fate.AT_LARGE:
        return "Beat the heroes"
    if len(meeting.fates) == 1:
        return _ENDINGS[meeting.fate].capitalize()
    counts = ((meeting.fates.count(fate), word) for fate, word in _ENDINGS.items())
    return ", ".join(f"{count} {word}" for count, word in counts if count)
