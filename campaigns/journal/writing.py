"""The one way to change a campaign: lock it, re-read, apply, and append an entry."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar
from uuid import UUID, uuid4

from django.db import transaction

from campaigns.errors import AlreadyDone
from campaigns.jobs.locks import holding_long, lock_campaign
from campaigns.jobs.progress import counted
from campaigns.journal.lines import dump_event
from campaigns.journal.registry import SETTLERS, kind_of
from campaigns.journal.retelling import retell_after
from campaigns.live import notices
from campaigns.live.watcher import watcher
from campaigns.models import Audience, Campaign, Change, Entry, RandomId, Retractable
from campaigns.seats import Seat
from rules.events import Event

Row = TypeVar("Row", bound=RandomId)
NewRow = TypeVar("NewRow", bound=Retractable)

PRESENT = "present"
MANY_ROWS = 200
"""An entry that writes more may keep others waiting for longer than a tap should."""
_BATCH = 500

_open_draft: ContextVar["Draft | None"] = ContextVar("open_draft", default=None)


class Draft:
    """An entry being written. Set fields on tracked objects; it saves and records them."""

    def __init__(self, seat: Seat, campaign: Campaign) -> None:
        self.seat = seat
        entry_id = uuid4()
        self.entry = Entry(
            id=entry_id,
            group=entry_id,
            campaign=campaign,
            actor=seat.user,
            actor_name=seat.user.username,
            action_key=seat.action_key,
            audience=Audience.JUDGES,
        )
        self._tracked: dict[UUID, tuple[Any, dict[str, Any]]] = {}
        self._changes: list[Change] = []
        self._used: dict[UUID, str] = {}
        self._until_finished = ExitStack()
        self.campaign = self.track(campaign)

    def expect(self, rows: int) -> None:
        """Says about how many rows it will write. Behind many, others are told `Busy`."""
        if rows > MANY_ROWS:
            self._until_finished.enter_context(holding_long(self.campaign.pk))

    def track(self, instance: Row) -> Row:
        """Watches an object read under the lock. Use the one returned: there is one per row."""
        if instance.pk not in self._tracked:
            self._tracked[instance.pk] = (instance, kind_of(instance).snapshot(instance))
        tracked: Row = self._tracked[instance.pk][0]
        return tracked

    def create(self, instance: NewRow) -> NewRow:
        instance.save(force_insert=True)
        self._record(instance, PRESENT, before=False, after=True)
        return self.track(instance)

    def create_all(self, instances: Sequence[NewRow]) -> list[NewRow]:
        """As `create`, in few queries, for rows of one model."""
        for batch in batches(instances):
            type(batch[0])._default_manager.bulk_create(batch)
        for instance in instances:
            self._record(instance, PRESENT, before=False, after=True)
        return list(map(self.track, instances))

    def uses(self, *instances: RandomId) -> None:
        """Files the entry under these objects, whose making cannot be undone while it stands."""
        self._used |= {instance.pk: kind_of(instance).name for instance in instances}

    def tell(self, event: Event, *, players: Event | None) -> None:
        """Records what happened, and the version of it, if any, that players may read."""
        self.entry.events.append(dump_event(event))
        if players is not None:
            self.entry.public_events.append(dump_event(players))
            self.entry.audience = Audience.EVERYONE

    def report(self, *events: Event) -> None:
        """Records events that know what players may read of them."""
        for event in events:
            self.tell(event, players=event.for_players())

    def announce(self, event: Event, *, public: bool = True) -> None:
        self.tell(event, players=event if public else None)

    def refresh_players(self) -> None:
        """For a change that shows on players' pages without a line in their journal."""
        self.entry.audience = max(self.entry.audience, Audience.PAGES)

    def flush(self) -> None:
        """Saves the tracked objects now, for a query that must see them."""
        dirty: dict[tuple[type[RandomId], bool], tuple[list[Any], set[str]]] = {}
        for key, (instance, before) in self._tracked.items():
            after = kind_of(instance).snapshot(instance)
            changed = [field for field in after if after[field] != before[field]]
            if changed:
                alike = (type(instance), changed == [PRESENT])
                rows, fields = dirty.setdefault(alike, ([], set()))
                rows.append(instance)
                fields.update(changed)
                self._tracked[key] = (instance, after)
            for field in changed:
                self._record(instance, field, before=before[field], after=after[field])
        for (model, _), (rows, fields) in dirty.items():
            _save(model, rows, sorted(fields))

    def let_go(self) -> None:
        """Saves the tracked objects and stops watching them, to keep a long entry quick."""
        self.flush()
        self._tracked = {self.campaign.pk: self._tracked[self.campaign.pk]}

    def changed(self, kind: str, *fields: str) -> set[UUID]:
        """The objects of a kind in which any of these fields had changed at the last flush."""
        return {c.key for c in self._changes if c.kind == kind and c.field in fields}

    def before(self, kind: str, field: str) -> dict[UUID, Any]:
        """What the field was as the entry began, for each object in `changed`."""
        changes = reversed(self._changes)
        return {c.key: c.before for c in changes if c.kind == kind and c.field == field}

    def _record(self, instance: RandomId, field: str, *, before: Any, after: Any) -> None:
        kind = kind_of(instance).name
        self._changes.append(
            Change(kind=kind, key=instance.pk, field=field, before=before, after=after)
        )

    def _finish(self) -> None:
        self.flush()
        if not (self._changes or self.entry.events):
            return
        for settle in SETTLERS:
            settle(self)
        self.flush()
        campaign = self.campaign
        campaign.revision += 1
        self.entry.sequence = campaign.revision
        self.entry.save(force_insert=True)
        self._changes += (Change(kind=kind, key=key) for key, kind in self._used.items())
        for change in self._changes:
            change.entry = self.entry
        for batch in batches(self._changes):
            Change.objects.bulk_create(batch)
        if retell_after(self.entry, self._changes) or self.entry.audience != Audience.JUDGES:
            campaign.public_revision += 1
        campaign.save(update_fields=["revision", "public_revision"])
        notices.send_on_commit()
        transaction.on_commit(watcher.wake)


def batches(rows: Sequence[Any], step: str = "Saving") -> Iterator[Sequence[Any]]:
    return (rows[at : at + _BATCH] for at in counted(step, range(0, len(rows), _BATCH)))


def _save(model: type[RandomId], rows: list[Any], fields: list[str]) -> None:
    if len(rows) == 1:
        rows[0].save(update_fields=fields)
    elif fields == [PRESENT] and len({row.present for row in rows}) == 1:
        # An undone import. `bulk_update` would build a clause for each row.
        for batch in batches([row.pk for row in rows]):
            model._default_manager.filter(pk__in=batch).update(present=rows[0].present)
    else:
        for batch in batches(rows):
            model._default_manager.bulk_update(batch, fields)


def is_writing() -> bool:
    return _open_draft.get() is not None


@contextmanager
def writing(seat: Seat) -> Iterator[Draft]:
    """One transaction and one entry. A service called inside another joins its entry."""
    outer = _open_draft.get()
    if outer is not None and outer.campaign.pk == seat.campaign.pk:
        yield outer
        return
    with transaction.atomic():
        campaign = lock_campaign(seat.campaign.pk)
        # The exclusion lets SQLite see that the partial index applies.
        done = campaign.entries.exclude(action_key="").filter(actor=seat.user)
        if seat.action_key and done.filter(action_key=seat.action_key).exists():
            raise AlreadyDone
        draft = Draft(seat, campaign)
        token = _open_draft.set(draft)
        try:
            with draft._until_finished:
                yield draft
                draft._finish()
        finally:
            _open_draft.reset(token)
