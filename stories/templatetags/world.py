from typing import Any

from django import template

from stories.handouts.selectors import case_file, on_the_table
from stories.notes.models import Note, NoteKind
from stories.world.selectors import open_leads

LEADS_SHOWN, CLUES_SHOWN = 5, 3

register = template.Library()


@register.inclusion_tag("stories/world/leads.html", takes_context=True)
def leads_panel(context: template.Context) -> dict[str, Any]:
    """The leads that the heroes are on, and their latest clues."""
    seat = context["seat"]
    leads = open_leads(seat).filter(shared=True).order_by("-created_at")
    clues = case_file(seat).filter(kind=NoteKind.CLUE).prefetch_related(None)
    return {
        "seat": seat,
        "leads": leads.defer("text", "secret_text")[:LEADS_SHOWN],
        "clues": (clues.filter(shared=True) if seat.is_judge else clues)[:CLUES_SHOWN],
    }


@register.simple_tag(takes_context=True)
def handout_on_table(context: template.Context) -> Note | None:
    return on_the_table(context["seat"].campaign)
