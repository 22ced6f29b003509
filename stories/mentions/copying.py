"""Links for a copy of a text, whose words stay as they were typed."""

from uuid import UUID

from stories.mentions.models import Mention


def copy_links(source: UUID, text: str, *, to: UUID, kind: str, as_text: str) -> None:
    """So the copy links the same rows, though they have been renamed since."""
    mentions = list(Mention.objects.filter(source=source, text=text, active=True))
    for mention in mentions:
        mention.pk, mention.source, mention.kind, mention.text = None, to, kind, as_text
    Mention.objects.bulk_create(mentions)
