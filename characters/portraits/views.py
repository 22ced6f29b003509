from uuid import UUID

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_http_methods

from campaigns.web.actions import cleaned, done, render_panel
from characters.access import character_at, kept_at
from characters.models import Character
from characters.portraits.limits import ACCEPT, MAX_MEGABYTES
from characters.portraits.pictures import portrait_from
from characters.portraits.services import picture_of, set_portrait


class PortraitForm(forms.Form):
    picture = forms.FileField(
        widget=forms.FileInput({"accept": ACCEPT}),
        help_text=f"Up to {MAX_MEGABYTES} MB. It is shrunk, and its location data is removed.",
        error_messages={"required": "Choose a picture."},
    )


def picture_reply(character: Character) -> HttpResponse:
    webp = picture_of(character)
    if webp is None:
        raise Http404
    return HttpResponse(webp, content_type="image/webp")


@require_GET
def portrait(request: HttpRequest, character_id: UUID, digest: str) -> HttpResponse:
    _, character = character_at(request, character_id)
    if digest != character.portrait:
        raise Http404
    reply = picture_reply(character)
    reply.headers["Cache-Control"] = "private, max-age=31536000, immutable"
    return reply


@require_http_methods(["GET", "POST"])
def change_portrait(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = kept_at(request, character_id)
    if request.method == "GET":
        context = {"seat": seat, "character": character, "form": PortraitForm()}
        page = {"title": "Portrait", "back": character.get_absolute_url()}
        return render_panel(request, "characters/portrait_panel.html", context | page)
    webp = None
    if "remove" not in request.POST:
        webp = portrait_from(cleaned(PortraitForm(request.POST, request.FILES))["picture"])
    set_portrait(seat=seat, character_id=character_id, webp=webp)
    return done(request)
