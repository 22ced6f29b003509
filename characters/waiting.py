"""What waits for a seat between fights: the Judge's approvals, and payments that are due."""

from dataclasses import dataclass
from uuid import UUID

from django.urls import reverse

from campaigns.seats import Seat
from characters.advancement.selectors import Terms, open_requests, terms_of
from characters.karma.models import Standing
from characters.resources.selectors import running_loans
from characters.selectors import roster
from characters.stunts.models import Stunt
from characters.stunts.selectors import effect_text
from rules.folding import name_order
from rules.wording import counted


@dataclass(frozen=True)
class Approval:
    text: str
    url: str
    route: str
    """Takes the Judge's answer."""
    character: UUID
    subject: UUID | None = None
    terms: Terms | None = None
    """Of an advancement."""


def draws_to_approve(seat: Seat) -> list[Approval]:
    if not seat.is_judge:
        return []
    asking = Standing.objects.filter(
        pool__campaign=seat.campaign,
        asked__gt=0,
        character__present=True,
        character__archived=False,
    )
    rows = asking.values_list("character__name", "character", "asked", "pool__name")
    # The tracker asks on every refresh, and ordering by name doubles the time to build the query.
    in_order = sorted(rows, key=lambda row: (name_order(row[0]), row[1]))
    return [
        Approval(
            f"{name} asks to draw {asked} Karma from {pool}.",
            reverse("ledger", args=[character_id]),
            "decide-draw",
            character_id,
        )
        for name, character_id, asked, pool in in_order
    ]


def approvals_for(seat: Seat) -> list[Approval]:
    if not seat.is_judge:
        return []
    proposed = Stunt.objects.filter(present=True, allowed=False, dropped=False)
    stunts = proposed.filter(character__in=roster(seat)).select_related("character")
    asked = open_requests().filter(character__in=roster(seat))
    requests = asked.select_related("character__campaign")
    return [
        *draws_to_approve(seat),
        *(
            Approval(
                f"{stunt.character} proposes a stunt with {stunt.power_name}: {stunt}. "
                f"{effect_text(stunt, seat.campaign.edition)}".strip(),
                reverse("stunts", args=[stunt.character_id]),
                "decide-stunt",
                stunt.character_id,
                stunt.pk,
            )
            for stunt in stunts.order_by("created_at")
        ),
        *(_advancement(terms_of(each, each.character, seat.campaign.edition)) for each in requests),
    ]


def _advancement(terms: Terms) -> Approval:
    hero = terms.request.character
    return Approval(
        f"{hero} asks to advance: {terms.text}, for {terms.price} Karma. {terms.change}".strip(),
        reverse("advancement", args=[hero.pk]),
        "decide-advancement",
        hero.pk,
        terms.request.pk,
        terms,
    )


def payments_for(seat: Seat) -> list[tuple[str, str]]:
    waiting = []
    for loan in running_loans(seat):
        url = reverse("resources", args=[loan.character_id])
        if loan.flagged and seat.is_judge:
            waiting.append((f"{loan.character} missed a payment on {loan.item}.", url))
        if due := loan.schedule.due_by(seat.campaign.clock):
            payments = counted(due, "loan payment")
            waiting.append((f"{loan.character} has {payments} due for {loan.item}.", url))
    return waiting


def waiting_for(seat: Seat) -> list[tuple[str, str]]:
    """Each is a sentence, with the address of the page that deals with it."""
    return [*((each.text, each.url) for each in approvals_for(seat)), *payments_for(seat)]
