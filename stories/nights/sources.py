"""Whether an issue still tells only what the players may know.

It is worked out when the issue is read, so an undo holds it back at once and a redo frees it.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Q

from campaigns.journal.lines import copied
from campaigns.models import Entry
from combat.models import Combatant
from stories.nights.facts import names_in
from stories.nights.models import Issue, Record, Source


@dataclass(frozen=True)
class Checked:
    issue: Issue
    record: Record
    fallen: list[Source]
    """Those whose words are on the page, and that have been hidden or undone."""
    undone: set[UUID]

    @property
    def held_back(self) -> list[str]:
        return list(dict.fromkeys(source.words for source in self.fallen))

    @property
    def is_out(self) -> bool:
        """Players can read it."""
        return self.issue.published and not self.fallen


def _on_the_page(issue: Issue, record: Record) -> list[Source]:
    parts = [issue.paper, issue.headline, re.sub(r"\\(.)", r"\1", issue.story)]
    if issue.pictured and (picture := record.picture):
        figures = filter(None, (picture.doer, picture.target))
        parts += [picture.caption, *(figure.name for figure in figures)]
    text = "\n".join(parts).casefold()
    return [source for source in record.sources if _stands_in(text, source.words.casefold())]


def _stands_in(text: str, words: str) -> bool:
    """Not as the end of a longer word. It may begin one, such as its plural."""
    return words in text and bool(re.search(rf"(?<![a-z]){re.escape(words)}", text))


def check(issues: Sequence[Issue]) -> list[Checked]:
    """In two queries."""
    records = [issue.record for issue in issues]
    cited = [_on_the_page(issue, record) for issue, record in zip(issues, records, strict=True)]
    changed = Entry.objects.filter(
        Q(undone_by__isnull=False) | Q(first_told__isnull=False),
        pk__in={source.entry for sources in cited for source in sources if source.entry}
        | {gain.entry for record in records for gain in record.gains},
    )
    undone, retold = set(), {}
    for key, undone_by, events in changed.values_list("pk", "undone_by", "public_events"):
        if undone_by or not events:
            undone.add(key)
        retold[key] = set(map(copied, names_in(events)))
    foes = Combatant.objects.filter(pk__in={s.foe for sources in cited for s in sources if s.foe})
    covers = {key: cover for key, *cover in foes.values_list("pk", "hidden", "alias")}

    def has_fallen(source: Source) -> bool:
        if source.foe:
            hidden, alias = covers.get(source.foe, (True, ""))
            return bool(hidden) or alias not in ("", source.alias)
        untold = source.name and source.entry in retold and source.name not in retold[source.entry]
        return source.entry in undone or bool(untold)

    return [
        Checked(issue, record, list(filter(has_fallen, sources)), undone)
        for issue, record, sources in zip(issues, records, cited, strict=True)
    ]
