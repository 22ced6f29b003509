"""Karma is whole-number postings tied to journal entries. An undo posts the reverse."""

from django.db.models import Sum

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft
from campaigns.models import Entry
from characters.models import KarmaAccount, Posting


def post(draft: Draft, account: KarmaAccount, amount: int, reason: str) -> None:
    if not amount:
        return
    account.refresh_from_db(fields=["balance"])
    if account.balance + amount < 0:
        raise Refusal(f"That takes {-amount} Karma, and there is only {account.balance}.")
    account.balance += amount
    account.save(update_fields=["balance"])
    # The entry is saved last. Its foreign key is checked at commit.
    Posting.objects.create(account=account, entry_id=draft.entry.pk, amount=amount, reason=reason)


def replay_postings(draft: Draft, entries: list[Entry], sign: int) -> None:
    accounts = KarmaAccount.objects.filter(postings__entry__in=entries)
    for account in accounts.annotate(moved=Sum("postings__amount")):
        post(draft, account, sign * account.moved, "Undone" if sign < 0 else "Redone")
