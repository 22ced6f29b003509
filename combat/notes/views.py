from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from campaigns.web.actions import cleaned, done, render_panel
from campaigns.web.fields import LongTextField
from characters.story.selectors import TEXT_LENGTH
from combat.access import encounter_for, judged_at
from combat.notes.services import write_notes


class NotesForm(forms.Form):
    notes = LongTextField(
        rows=14,
        max_length=TEXT_LENGTH,
        help_text="No player reads these. Type @ to link someone. Markdown works.",
    )


@require_http_methods(["GET", "POST"])
def notes(request: HttpRequest, encounter_id: UUID) -> HttpResponse:
    seat = judged_at(request, encounter_id)
    if request.method == "POST":
        write_notes(seat=seat, encounter_id=encounter_id, **cleaned(NotesForm(request.POST)))
        return done(request)
    encounter = encounter_for(seat, encounter_id)
    context = {
        "seat": seat,
        "encounter": encounter,
        "form": NotesForm(initial={"notes": encounter.notes}),
        "title": "Scene notes",
        "back": encounter.get_absolute_url(),
    }
    return render_panel(request, "combat/notes.html", context)
