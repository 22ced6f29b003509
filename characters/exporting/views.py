from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_GET

from campaigns.seats import seat_at
from campaigns.web.actions import render_panel
from characters.access import character_at
from characters.exporting.files import FOR_A_CHARACTER, FOR_A_ROSTER, download
from characters.exporting.sheets import sheet_for, sheets_for
from characters.exporting.stat_blocks import as_markdown, as_text
from rules.playable import sets_aside


@require_GET
def character(request: HttpRequest, character_id: UUID) -> HttpResponse:
    """The choice of formats, or with `as`, the file."""
    seat, exported = character_at(request, character_id)
    sheet = sheet_for(seat, exported)
    if "as" in request.GET:
        return download([sheet], sheet.name, request.GET["as"], FOR_A_CHARACTER)
    blocks = [("txt", "Plain text", as_text(sheet)), ("md", "Markdown", as_markdown(sheet))]
    page = {"title": f"Export {sheet.name}", "back": exported.get_absolute_url()}
    set_aside = sets_aside(sheet.build, seat.campaign.edition)
    context = page | {"seat": seat, "blocks": blocks, "set_aside": set_aside}
    return render_panel(request, "exporting/character.html", context)


@require_GET
def roster(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat = seat_at(request, campaign_id)
    if "as" in request.GET:
        return download(sheets_for(seat), seat.campaign.name, request.GET["as"], FOR_A_ROSTER)
    page = {"title": "Export the roster", "back": reverse("roster", args=[campaign_id])}
    return render_panel(request, "exporting/roster.html", page | {"seat": seat})
