from collections.abc import Iterable
from uuid import UUID

from campaigns.errors import Refusal
from campaigns.journal.lines import Line, Name, describes
from campaigns.seats import Seat
from characters.access import changing, require_keeping
from characters.bodies import who_of
from characters.roster.models import Labels
from rules.editions import Edition
from rules.events import Event, Who

MOST_TAGS = 12
TAG_LENGTH = 30


class Labeled(Event, frozen=True, tag="character.labeled"):
    who: Who
    team: str
    tags: tuple[str, ...]

    def for_players(self) -> Event | None:
        return None if self.who.veiled else Labeled(self.who.public(), self.team, self.tags)


@describes(Labeled)
def _labeled(event: Labeled, edition: Edition) -> Line:
    details = [f"Team: {event.team or 'none'} · Tags: {', '.join(event.tags) or 'none'}"]
    return Line("{}’s team and tags are changed.", (Name(event.who.name),), details)


def set_labels(*, seat: Seat, character_id: UUID, team: str, tags: Iterable[str]) -> None:
    """A comma inside a tag makes it two."""
    tidy = sorted({" ".join(tag.lower().split()) for tag in ",".join(tags).split(",")} - {""})
    if len(tidy) > MOST_TAGS or any(len(tag) > TAG_LENGTH for tag in tidy):
        raise Refusal(f"Use up to {MOST_TAGS} tags of up to {TAG_LENGTH} letters.", field="tags")
    with changing(seat, character_id) as (draft, character):
        require_keeping(seat, character)
        labels = draft.track(Labels.objects.get_or_create(character=character)[0])
        if (labels.team, labels.tag_text) != (team, ",".join(tidy)):
            labels.team, labels.tag_text = team, ",".join(tidy)
            draft.report(Labeled(who_of(character), team, tuple(tidy)))
            draft.entry.routine = True
