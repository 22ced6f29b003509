"""Ties the words after each `@` to a row, as an entry ends. Once tied, they outlast a rename."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import Any
from uuid import UUID

from campaigns.journal.covers import SECRETS
from campaigns.journal.registry import KINDS
from campaigns.journal.writing import PRESENT, Draft
from characters.story.links import key_of, keyed_phrases_after, marks_in
from stories.mentions.models import Mention
from stories.mentions.names import Names
from stories.subjects import SUBJECTS, Subject, Text

MOST_LINKS = 500
"""In one text. Any more stay plain words."""

Waiting = dict[tuple[str, str], set[UUID]]
"""Sources, by their kind and the name of the text."""


def keep_mentions_bound(draft: Draft) -> None:
    named = _newly_named(draft)
    waiting, binder = _waiting_for(draft, set(named.values())), _Binder(draft, set(named))
    for subject in SUBJECTS:
        for text in subject.texts:
            edited = _edited(draft, subject, text)
            if sources := edited | waiting[subject.kind, text.name]:
                binder.bind(subject, text, sources, edited)


def _edited(draft: Draft, subject: Subject, text: Text) -> set[UUID]:
    made = draft.changed(subject.kind, PRESENT, text.field)
    relation = text.field.rpartition("__")[0]
    if related := draft.changed(relation, text.name):
        rows = KINDS[subject.kind].model._default_manager.filter(**{f"{relation}__in": related})
        return made | set(rows.values_list("pk", flat=True))
    return made


def _newly_named(draft: Draft) -> dict[UUID, str]:
    """A name may be typed before its owner is made, renamed to it, or revealed."""
    names: dict[UUID, str] = {}
    for subject in SUBJECTS:
        reveals = SECRETS[subject.kind].fields if subject.kind in SECRETS else ()
        changed = draft.changed(subject.kind, PRESENT, subject.name, *reveals)
        if changed and subject.linkable:
            rows = KINDS[subject.kind].model._default_manager.filter(pk__in=changed)
            names |= {pk: key_of(name) for pk, name in rows.values_list("pk", subject.name)}
    return {pk: name for pk, name in names.items() if name}


def _waiting_for(draft: Draft, names: set[str]) -> Waiting:
    waiting: Waiting = defaultdict(set)
    if names:
        mentions = Mention.objects.filter(campaign=draft.campaign, active=True)
        if len(names) == 1:
            mentions = mentions.filter(words__startswith=min(names))
        starts = tuple(names)
        for kind, text, source, words in mentions.values_list("kind", "text", "source", "words"):
            if words.startswith(starts):
                waiting[kind, text].add(source)
    return waiting


def _choices_in(text: Text, value: Any) -> Iterator[list[str]]:
    """For each would-be link, the keys that it could be, longest first."""
    if text.names:
        return ([key_of(name)] for name in text.names(value))
    return (
        [key for _, key in keyed_phrases_after(value, at, len(value))] for at in marks_in(value)
    )


class _Binder:
    def __init__(self, draft: Draft, newly_named: set[UUID]) -> None:
        self.draft, self.newly_named = draft, newly_named
        self.undoing = draft.entry.reverses is not None

    @cached_property
    def names(self) -> Names:
        return Names(replace(self.draft.seat, is_judge=True))

    def bind(self, subject: Subject, text: Text, sources: set[UUID], edited: set[UUID]) -> None:
        stored: dict[UUID, dict[str, Mention]] = defaultdict(dict)
        for mention in Mention.objects.filter(source__in=sources, text=text.name):
            stored[mention.source][mention.words] = mention
        rows = KINDS[subject.kind].model._default_manager.filter(pk__in=sources)
        place = {"campaign": self.draft.campaign, "kind": subject.kind, "text": text.name}
        fresh: list[Mention] = []
        for source, value in rows.values_list("pk", text.field):
            old = stored[source]
            standing = {words: m for words, m in old.items() if m.active or self.undoing}
            by_player = source in edited and not self.draft.seat.is_judge
            found = {}
            for keys in islice(filter(None, _choices_in(text, value or "")), MOST_LINKS):
                mention = self._choose(keys, standing, by_player=by_player, edited=source in edited)
                found[mention.words] = mention
            for words in old.keys() - found.keys():
                if old[words].target:
                    found[words] = old[words]
                    found[words].active = False
            for mention in found.values():
                kept = {name: getattr(mention, name) for name in _DECIDED}
                fresh.append(Mention(source=source, **place, **kept))
        if any(stored.values()):
            Mention.objects.filter(source__in=sources, text=text.name).delete()
        Mention.objects.bulk_create(fresh)

    def _choose(
        self, keys: list[str], standing: dict[str, Mention], *, by_player: bool, edited: bool
    ) -> Mention:
        """A player's words never link what is hidden, or a guess could test for a secret."""
        earlier = next((standing[key] for key in keys if key in standing), None)
        by_judge = not by_player and (earlier is None or earlier.by_judge)
        for key in keys:
            kept, named = standing.get(key), self.names.find(key, hidden_too=by_judge)
            # A removal alone hands no link to a namesake, so its undo finds them as they were.
            heir = named and (edited or named.row.pk in self.newly_named)
            if kept and kept.target and (kept.target in self.names.ids or not heir):
                kind, target = kept.target_kind, kept.target
            elif named:
                kind, target = named.subject.kind, named.row.pk
            else:
                continue
            return Mention(words=key, target_kind=kind, target=target, by_judge=by_judge)
        return Mention(words=keys[0], by_judge=by_judge)


_DECIDED = ("words", "target_kind", "target", "by_judge", "active")
