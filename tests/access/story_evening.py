"""The world and the handouts of the two evenings in test_secrets.py."""

from urllib.parse import urlencode

from django.contrib.auth.models import User
from django.urls import reverse

from campaigns.journal.undo import redo, undo
from stories.handouts.services import give_handout, mark_read
from stories.notes import services as notes
from stories.notes.models import Note
from stories.pictures.services import url_of
from stories.world import services as world
from tests.factories import change_sheet, make_seat


class StoryEvening:
    """What players read names The Lair on both evenings. Only on one does it exist."""

    def __init__(self, judge, player, hero, *, scheming):
        self.judge, self.hero = judge, hero
        confidant, _ = User.objects.get_or_create(username="confidant")
        self.confidant = make_seat(campaign=judge.campaign, user=confidant)
        if scheming:
            self.lair = world.add_entry(seat=judge, name="The Lair", webp=b"lair")
        shared = {"seat": judge, "shared": True, "webp": b"picture"}
        self.lead = world.add_entry(kind="lead", name="Gold", text="Ask at @The Lair.", **shared)
        world.add_entry(kind="organization", name="The Beacon", text="On @Gold.", **shared)
        self.clue = notes.write_note(kind="clue", title="A tide table", text="@Boss", **shared)
        world.add_remark(seat=player, entry_id=self.lead.pk, text="Is @The Lair near @Rivet?")
        change_sheet(player, hero, biography="Born in @The Lair, for @Gold.")
        self.secret = Note(campaign=judge.campaign, picture="0" * 32)
        """One that the player never has: on the plain evening, one that was never made."""

    def values(self):
        lead = {"world_id": self.lead.pk, "row_id": self.lead.pk, "world_digest": self.lead.picture}
        return lead | {"world_kind": "world", "note_id": self.clue.pk}

    def more_pages(self):
        campaign = [self.judge.campaign.pk]
        pages = {"secret note": self.secret.get_absolute_url(), "its picture": url_of(self.secret)}
        pages["leads"] = reverse("world", args=campaign) + "?kind=lead"
        pages["hero’s mentions"] = reverse("api-mentions", args=[*campaign, self.hero.pk])
        for words in ("a", "lair", "traitor", "city hall"):
            for name, route in (("search", "search"), ("api search", "api-search"), ("@", "names")):
                url = f"{reverse(route, args=campaign)}?{urlencode({'q': words})}"
                pages[f"{name} for {words}"] = url
        return pages

    def scheme(self, boss):
        judge, about = self.judge, "The traitor meets @Rivet over @Gold."
        for entry, parts in (
            (self.lair, {"name": "City Hall", "text": about}),
            (self.lead, {"secret_text": about}),
        ):
            world.edit_entry(seat=judge, entry_id=entry.pk, version=entry.version, **parts)
        world.add_entry(seat=judge, kind="organization", name="Rivet")
        lead = world.add_entry(seat=judge, kind="lead", name="The traitor", text=about)
        world.add_remark(seat=judge, entry_id=lead.pk, text=about)
        world.close_lead(seat=judge, entry_id=lead.pk)
        change_sheet(judge, boss, biography=about)
        change_sheet(judge, self.hero, judge_notes=about)

        self.secret = notes.write_note(seat=judge, kind="clue", title="A traitor", webp=b"letter")
        this = {"seat": judge, "note_id": self.secret.pk}
        give_handout(to=["confidant"], **this)
        redo(seat=judge, entry_id=undo(seat=judge).pk)
        notes.edit_note(version=self.secret.version, text=about, **this)
        mark_read(seat=self.confidant, note_id=self.secret.pk)
