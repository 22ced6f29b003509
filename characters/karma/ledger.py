"""Karma is whole-number postings tied to journal entries. An undo posts the reverse."""

from collections.abc import Sequence

from django.db.models import Sum

from campaigns.errors import Refusal
from campaigns.journal.writing import Draft
from campaigns.models import Entry
from characters.models import KarmaAccount, Posting

_REASON_LENGTH = Posting._meta.get_field("reason").max_length


def post(draft: Draft, account: KarmaAccount, amount: int, reason: str) -> None:
    if not amount:
        return
    account.refresh_from_db(fields=["balance"])
    if account.balance + amount < 0:
        raise Refusal(f"That takes {-amount} Karma, and there is only {account.balance}.")
    account.balance += amount
    account.save(update_fields=["balance"])
    # The entry is saved last. Its foreign key is checked at commit.
    Posting.objects.create(
        account=account, entry_id=draft.entry.pk, amount=amount, reason=reason[:_REASON_LENGTH]
    )


def open_accounts(draft: Draft, balances: Sequence[int], reason: str) -> list[KarmaAccount]:
    accounts = KarmaAccount.objects.bulk_create(
        KarmaAccount(campaign=draft.campaign, balance=balance) for balance in balances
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
    reason = reason or ("Undone" if sign < 0 else "Redone")
    accounts = KarmaAccount.objects.filter(postings__entry__in=entries)
    for account in accounts.annotate(moved=Sum("postings__amount")):
        post(draft, account, sign * account.moved, reason)
