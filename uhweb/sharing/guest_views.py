"""What a link shows. Its reader sits in a guest's seat, so the usual selectors apply."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_GET

from campaigns.live.views import revision_for, stream_for
from campaigns.seats import Seat
from characters.portraits.views import picture_reply
from characters.roster.page import roster_context
from characters.selectors import Card, card_of
from characters.sheet.selectors import sheet_of
from uhweb.sharing.models import ShareLink
from uhweb.sharing.selectors import guest_with, shared_character


@login_not_required
@require_GET
def shared(request: HttpRequest, code: str) -> HttpResponse:
    seat, link = guest_with(code)
    if link.character_id:
        return _sheet(request, seat, link, link.character_id)
    context = roster_context(seat, request.GET)
    for name in ("rows", "heroes", "npcs"):
        context[name] = [replace(row, card=_by_link(row.card, link)) for row in context[name]]
    return _page(request, "sharing/roster.html", link, context)


@login_not_required
@require_GET
def sheet(request: HttpRequest, code: str, character_id: UUID) -> HttpResponse:
    return _sheet(request, *guest_with(code), character_id)


@login_not_required
@require_GET
def portrait(request: HttpRequest, code: str, character_id: UUID) -> HttpResponse:
    return picture_reply(shared_character(*guest_with(code), character_id))


@login_not_required
@require_GET
def stream(request: HttpRequest, code: str) -> HttpResponse:
    return stream_for(request, guest_with(code)[0])


@login_not_required
@require_GET
def revision(request: HttpRequest, code: str) -> HttpResponse:
    return revision_for(guest_with(code)[0])


def _sheet(request: HttpRequest, seat: Seat, link: ShareLink, character_id: UUID) -> HttpResponse:
    character = shared_character(seat, link, character_id)
    card = _by_link(card_of(seat, character), link)
    whole = sheet_of(seat, character, card.numbers.body) if card.numbers else None
    return _page(request, "sharing/sheet.html", link, {"seat": seat, "card": card, "sheet": whole})


def _by_link(card: Card, link: ShareLink) -> Card:
    here = [link.code, card.id]
    return replace(
        card,
        url=reverse("shared-sheet", args=here),
        portrait_url=card.portrait_url and reverse("shared-portrait", args=here),
    )


def _page(
    request: HttpRequest, template: str, link: ShareLink, context: dict[str, Any]
) -> HttpResponse:
    reply = render(request, template, context | {"link": link})
    reply.headers["X-Robots-Tag"] = "noindex"
    return reply
