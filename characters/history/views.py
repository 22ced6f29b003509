from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from campaigns.web.actions import cleaned, done
from characters.access import kept_at
from characters.history.selectors import history_of
from characters.history.services import restore_version


class Paging(forms.Form):
    before = forms.UUIDField(required=False)


@require_GET
def history(request: HttpRequest, character_id: UUID) -> HttpResponse:
    seat, character = kept_at(request, character_id)
    versions, more = history_of(seat, character, cleaned(Paging(request.GET))["before"])
    context = {"seat": seat, "character": character, "versions": versions, "more": more}
    return render(request, "characters/history.html", context)


@require_POST
def restore(request: HttpRequest, character_id: UUID, version_id: UUID) -> HttpResponse:
    seat, character = kept_at(request, character_id)
    restore_version(seat=seat, character_id=character_id, version_id=version_id)
    return done(request, character.get_absolute_url())
