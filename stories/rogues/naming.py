"""Players keep the name under which they met an NPC, until the sheet is revealed."""

from campaigns.journal.writing import Draft
from characters.models import Character, Visibility
from stories.rogues.meetings import met_by_name


def keep_names_as_met(draft: Draft) -> None:
    """A settler. An undo that sets `met_as` back itself is left alone."""
    renamed = draft.before("character", "name")
    keys = renamed.keys() | draft.changed("character", "visibility")
    if not (keys := keys - draft.changed("character", "met_as")):
        return
    for sheet in Character.objects.filter(pk__in=keys):
        if sheet.visibility != Visibility.HIDDEN or sheet.met_as == sheet.name:
            draft.track(sheet).met_as = ""
        elif sheet.pk in renamed and not sheet.met_as and met_by_name(draft.campaign, sheet.pk):
            draft.track(sheet).met_as = renamed[sheet.pk]
