"""The changes to a build that were paid for. Restoring a version goes around them."""

from dataclasses import dataclass
from uuid import UUID

from campaigns.journal.lines import load_event
from campaigns.journal.writing import PRESENT
from campaigns.models import Change, Entry
from characters.advancement.events import Advanced
from characters.models import Character
from characters.resources.events import MoneyMoved
from rules.build import Build, load_build
from rules.growth import carried_over

_TAGS = [event.__struct_config__.tag for event in (Advanced, MoneyMoved)]


@dataclass(frozen=True)
class Purchase:
    """An advancement bought with Karma, or gear bought with Resources."""

    text: str
    price: int | None
    """In Karma, for an advancement."""


@dataclass(frozen=True)
class Payment:
    """An entry that made a purchase, or undid or redid one."""

    purchase: Purchase
    group: UUID
    sequence: int
    before: Build
    after: Build
    refunds: bool


def purchase_in(entry: Entry) -> Purchase | None:
    """Of an entry that changed a build."""
    for stored in entry.events:
        match load_event(stored) if stored["type"] in _TAGS else None:
            case Advanced(what=what, price=price):
                return Purchase(what, price)
            case MoneyMoved(item=item):
                return Purchase(item, None)
    return None


def asker_of(entry: Entry) -> str:
    """Who asked for the advancement that an entry approved. Blank if nobody had to."""
    requests = entry.changes.filter(kind="advancement_request").values("key")
    asked = Change.objects.filter(key__in=requests, field=PRESENT).order_by("entry__sequence")
    return asked.values_list("entry__actor_name", flat=True).first() or ""


def payments_of(character: Character) -> list[Payment]:
    """Oldest first."""
    builds = Change.objects.filter(key=character.pk, field="build")
    entries = Entry.objects.filter(pk__in=builds.values("entry"), reverses=None)
    bought = {entry.group: found for entry in entries if (found := purchase_in(entry))}
    paid = builds.filter(entry__group__in=bought) | builds.filter(entry__reverses__in=bought)
    payments, standing = [], set[UUID]()
    for change in paid.select_related("entry").order_by("entry__sequence"):
        group = change.entry.reverses or change.entry.group
        sides = load_build(change.before), load_build(change.after)
        payments.append(
            Payment(bought[group], group, change.entry.sequence, *sides, group in standing)
        )
        standing ^= {group}
    return payments


def payments_since(payments: list[Payment], version: Entry) -> list[Payment]:
    """Leaves out those that cancel, such as a purchase and its undo."""
    net: dict[UUID, Payment] = {}
    for payment in payments:
        if payment.sequence > version.sequence and net.pop(payment.group, None) is None:
            net[payment.group] = payment
    return list(net.values())


def with_payments(build: Build, payments: list[Payment]) -> Build:
    for payment in payments:
        build = carried_over(build, payment.before, payment.after)
    return build
