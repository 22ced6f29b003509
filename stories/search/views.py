from uuid import UUID

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from campaigns.seats import seat_at
from campaigns.web.fields import SearchField
from characters.story.links import key_of
from stories.mentions.names import Suggestion, suggestions
from stories.search.selectors import find, listings

HITS_ON_A_PAGE = 30


class SearchForm(forms.Form):
    q = SearchField()

    @property
    def words(self) -> str:
        return self.cleaned_data["q"] if self.is_valid() else ""


@require_GET
def search(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    seat, form = seat_at(request, campaign_id), SearchForm(request.GET)
    page = Paginator(find(seat, form.words), HITS_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {"seat": seat, "form": form, "q": form.words, "page": page}
    found = listings(seat, list(page))
    return render(request, "stories/search/search.html", context | {"found": found})


@require_GET
def names(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The options that static/js/mentions.js shows after an @."""
    seat, form = seat_at(request, campaign_id), SearchForm(request.GET)
    found = suggestions(seat, form.words) if form.is_valid() else []
    context = {"seat": seat, "suggestions": found, "typed": form.words}
    if seat.is_judge and _could_be_new(form.words, found):
        context["new_kinds"] = ("place", "organization")
    return render(request, "stories/search/names.html", context)


def _could_be_new(typed: str, found: list[Suggestion]) -> bool:
    """It looks like a name, and not yet like the sentence after one."""
    words = typed.split()
    if len(typed) < 3 or any(key_of(each.listing.name) == key_of(typed) for each in found):
        return False
    return (
        len(words) <= 4 and typed[0].isupper() and not words[-1].islower() and typed[-1].isalnum()
    )
