from contextlib import suppress
from uuid import UUID

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaigns.web.actions import cleaned, done, render_panel
from characters.portraits.views import PortraitForm
from combat.access import fighter_at, judged_at, table_at, table_for
from combat.maps import services, tokens
from combat.maps.forms import AreasForm, MapForm, MoveForm
from combat.maps.ground import SKETCHES
from combat.maps.models import AreaMap
from combat.maps.selectors import picture_of
from combat.table import Table
from combat.table_link import spectator_at
from rules.areas import PLAIN
from rules.errors import RuleError


@require_http_methods(["GET", "POST"])
def set_up(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, table = table_at(request, encounter_id)
    seat.require_judge()
    if request.method == "GET":
        row = table.board.row if table.board else AreaMap()
        context = {
            "seat": seat,
            "encounter": table.encounter,
            "board": table.board,
            "form": MapForm(initial={name: getattr(row, name) for name in MapForm.base_fields}),
            "picture_form": PortraitForm(),
            "sketches": {} if table.encounter.over else SKETCHES,
            "put_away": not table.board and AreaMap.objects.filter(encounter=encounter_id).exists(),
            "title": "The map" if table.board else "Add a map",
            "back": table.encounter.get_absolute_url(),
        }
        return render_panel(request, "combat/map_setup.html", context)
    if "remove" in request.POST:
        services.remove_map(seat=seat, encounter_id=encounter_id)
    else:
        services.set_up_map(seat=seat, encounter_id=encounter_id, **cleaned(MapForm(request.POST)))
    return done(request)


@require_http_methods(["GET", "POST"])
def mark_areas(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat, table = table_at(request, encounter_id)
    seat.require_judge()
    if request.method == "POST":
        data = cleaned(AreasForm(request.POST))
        services.mark_areas(seat=seat, encounter_id=encounter_id, **data)
        return done(request)
    grid, names, area = services.board_at(table).grid, request.GET.get("areas", ""), PLAIN
    with suppress(RuleError):
        area = grid.area(grid.block(names)[0])
    form = AreasForm(initial={"areas": names, "label": area.label, "terrain": area.terrain})
    context = {"seat": seat, "encounter": table.encounter, "form": form, "title": "Mark areas"}
    return render_panel(request, "combat/map_areas.html", context)


@require_POST
def change_picture(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat = judged_at(request, encounter_id)
    upload = None
    if "remove" not in request.POST:
        upload = cleaned(PortraitForm(request.POST, request.FILES))["picture"]
    services.set_picture(seat=seat, encounter_id=encounter_id, upload=upload)
    return done(request)


def _picture_reply(table: Table, digest: str) -> HttpResponse:
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return HttpResponse(picture_of(table, digest), content_type="image/webp", headers=headers)


@require_GET
def picture(request: HttpRequest, encounter_id: UUID, digest: str) -> HttpResponse:
    return _picture_reply(table_at(request, encounter_id)[1], digest)


@login_not_required
@require_GET
def table_picture(request: HttpRequest, code: str, encounter_id: UUID, digest: str) -> HttpResponse:
    table = table_for(spectator_at(code), encounter_id)
    if table.encounter.started_at is None:
        raise Http404
    return _picture_reply(table, digest)


@require_POST
def move(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    seat, table, _ = fighter_at(request, combatant_id)
    here = table.encounter.pk
    if "lift" in request.POST:
        tokens.lift_token(seat=seat, encounter_id=here, combatant_id=combatant_id)
    else:
        data = cleaned(MoveForm(request.POST))
        tokens.move_token(seat=seat, encounter_id=here, combatant_id=combatant_id, **data)
    return done(request)


@require_POST
def slam(request: HttpRequest, combatant_id: UUID) -> HttpResponse:
    seat, table, _ = fighter_at(request, combatant_id)
    tokens.settle_slam(
        seat=seat,
        encounter_id=table.encounter.pk,
        combatant_id=combatant_id,
        accept="accept" in request.POST,
    )
    return done(request)
