"""Karma is whole-number postings tied to journal entries. An undo posts the reverse."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import F

from campaigns.errors import Refusal
from campaigns.journal.reading import entries_for, gist_of
from campaigns.journal.writing import Draft
from campaigns.models import Entry
from campaigns.seats import Seat
from characters.karma.limits import MAX_KARMA
from characters.models import KarmaAccount, Posting

_REASON_LENGTH = Posting._meta.get_field("reason").max_length
_BATCH = 500


def post(draft: Draft, account: KarmaAccount, amount: int, reason: str) -> None:
    if not amount:
        return
    account.refresh_from_db(fields=["balance"])
    if account.balance + amount < 0:
        raise Refusal(f"That takes {-amount} Karma, and there is only {account.balance}.")
    _require_room(account, amount)
    account.balance += amount
    account.save(update_fields=["balance"])
    # The entry is saved last. Its foreign key is checked at commit.
    Posting.objects.create(
        account=account, entry_id=draft.entry.pk, amount=amount, reason=reason[:_REASON_LENGTH]
    )


def _require_room(account: KarmaAccount, amount: int) -> None:
    if amount > 0 and account.balance + amount > MAX_KARMA:
        raise Refusal(f"A character or a pool holds {MAX_KARMA:,} Karma at most.")


def open_accounts(draft: Draft, balances: Sequence[int], reason: str) -> list[KarmaAccount]:
    accounts = KarmaAccount.objects.bulk_create(
        KarmaAccount(campaign=draft.campaign, balance=min(each, MAX_KARMA)) for each in balances
    )
    Posting.objects.bulk_create(
        Posting(account=account, entry_id=draft.entry.pk, amount=account.balance, reason=reason)
        for account in accounts
        if account.balance
    )
    return accounts


def transfer(
    draft: Draft, source: KarmaAccount, target: KarmaAccount, amount: int, out: str, into: str
) -> None:
    """`out` and `into` are the reasons in the two ledgers."""
    source.refresh_from_db(fields=["balance"])
    if not 0 <= amount <= source.balance:
        raise Refusal(f"There is only {source.balance} Karma to move.", field="amount")
    post(draft, source, -amount, out)
    post(draft, target, amount, into)


def replay_postings(draft: Draft, entries: list[Entry], sign: int, *, reason: str = "") -> None:
    """By default, each ledger's line repeats the reasons that it takes back or makes good."""
    by_account: dict[KarmaAccount, list[Posting]] = {}
    postings = Posting.objects.filter(entry__in=entries).select_related("account")
    for posting in postings.order_by("pk"):
        by_account.setdefault(posting.account, []).append(posting)
    replayed = []
    for account, lines in by_account.items():
        amount = sign * sum(line.amount for line in lines)
        if account.balance + amount < 0:
            raise _overdrawn(draft.seat, account, -amount, entries)
        _require_room(account, amount)
        told = "; ".join(dict.fromkeys(line.reason for line in lines))
        told = (reason or f"{'Undone' if sign < 0 else 'Redone'}: {told}")[:_REASON_LENGTH]
        if amount:
            replayed.append(
                Posting(account=account, entry_id=draft.entry.pk, amount=amount, reason=told)
            )
    if replayed:
        _post_all(replayed)


def _post_all(postings: list[Posting]) -> None:
    """One for each account. An import's thousands of opening balances take a few queries."""
    Posting.objects.bulk_create(postings, batch_size=_BATCH)
    by_amount: dict[int, list[UUID]] = {}
    for posting in postings:
        by_amount.setdefault(posting.amount, []).append(posting.account_id)
    for amount, keys in by_amount.items():
        for at in range(0, len(keys), _BATCH):
            accounts = KarmaAccount.objects.filter(pk__in=keys[at : at + _BATCH])
            accounts.update(balance=F("balance") + amount)


def _overdrawn(seat: Seat, account: KarmaAccount, amount: int, entries: list[Entry]) -> Refusal:
    """Names the latest spending, if the seat may read of it."""
    short = f"That takes {amount} Karma, and there is only {account.balance}."
    spent = Posting.objects.filter(account=account, amount__lt=0).exclude(entry__in=entries)
    since = entries_for(seat).filter(sequence__gt=entries[0].sequence, reverses=None)
    spender = since.filter(pk__in=spent.values("entry"), undone_by=None).first()
    return Refusal(f"{short} Spent since: “{gist_of(seat, spender)}”" if spender else short)
