import gzip
import json
import re

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.errors import Refusal
from campaigns.journal.reading import entries_for, stories
from campaigns.journal.undo import undo
from campaigns.models import Campaign
from campaigns.seats import seat_of
from combat.access import running_encounters, table_for
from combat.encounters.combatants import Entrant
from combat.encounters.services import create_encounter
from combat.maps.services import set_up_map
from combat.play.pending import pending_of
from combat.play.services import answer, perform
from rules.combat.actions import Act
from tests.access.world import build_world
from tests.factories import UserFactory, make_character
from uhweb.campaign_file import reading
from uhweb.campaign_file.services import import_campaign
from uhweb.campaign_file.tables import VERSION, path_to_campaign, tables
from uhweb.campaign_file.writing import export_campaign

ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")


@pytest.fixture
def original(db):
    world = build_world()
    return seat_of(world.users["judge"], world.values["campaign_id"])


def unpack(data):
    return json.loads(gzip.decompress(data))


def without_ids(rows):
    return sorted(ID.sub("ID", json.dumps(row, sort_keys=True)) for row in rows)


def test_every_table_that_travels_belongs_to_a_campaign_and_to_no_account_or_link():
    for label, model in tables().items():
        assert path_to_campaign(model)
        for field in model._meta.concrete_fields:
            assert field.null or field.related_model is not User, label
            assert field.name != "code", label


def test_what_is_exported_reads_back_the_same(original):
    file = export_campaign(original)
    copy = import_campaign(user=UserFactory(), data=file)
    before, after = unpack(file)["tables"], unpack(export_campaign(copy))["tables"]
    assert before["characters.portrait"]
    for label in before.keys() - {"campaigns.campaign", "campaigns.entry", "campaigns.change"}:
        assert without_ids(after[label]) == without_ids(before[label]), label
    told = [
        [(s.time, s.headline) for s in stories(seat, entries_for(seat))]
        for seat in (original, copy)
    ]
    assert told[1][1:] == told[0]
    assert set(ID.findall(str(before))).isdisjoint(ID.findall(str(after)))


def test_a_fight_goes_on_from_its_open_question_but_the_past_cannot_be_undone(original):
    copy = import_campaign(user=UserFactory(), data=export_campaign(original))
    with pytest.raises(Refusal, match="nothing to undo"):
        undo(seat=copy)
    fight = running_encounters(copy).get()
    played = answer(seat=copy, encounter_id=fight.pk, question_id=pending_of(fight).question_id)
    assert played.entry.events[0]["type"] == "combat.attacked"
    with pytest.raises(Refusal, match="cannot be undone"):
        undo(seat=copy)
    assert running_encounters(original).get().pending


def first(document, table):
    return document["tables"][table][0]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda d: d.update(version=VERSION + 1), "newer uhweb"),
        (lambda d: first(d, "campaigns.campaign").pop("name"), "with a name"),
        (lambda d: first(d, "campaigns.campaign").update(name="a\x00"), "“name” cannot be read"),
        (lambda d: d.update(format="other"), "not a uhweb campaign file"),
        (lambda d: d["tables"].update({"auth.user": [{}]}), "no table auth.user"),
        (lambda d: d["tables"]["characters.vitals"].clear(), "vitals of characters.character"),
        (lambda d: first(d, "characters.character").update(owner=1), "“owner” cannot be read"),
        (lambda d: first(d, "characters.character").update(name="x" * 81), "“name” cannot be read"),
        (lambda d: first(d, "characters.character").update(build={"abilities": {}}), "damaged"),
        (lambda d: first(d, "characters.karmaaccount").update(balance=10**6), "sum of its ledger"),
        (lambda d: first(d, "campaigns.entry").update(events=[{"type": "?"}]), "damaged"),
        (lambda d: first(d, "campaigns.campaign").update(edition_key="sixth"), "damaged"),
        (lambda d: first(d, "campaigns.change").update(key="0" * 32), "“key” cannot be read"),
        (lambda d: [row.update(turn=7) for row in d["tables"]["combat.combatant"]], "damaged"),
    ],
)
def test_a_spoiled_file_is_refused_and_nothing_is_made(original, spoil, message):
    document, campaigns = unpack(export_campaign(original)), Campaign.objects.count()
    spoil(document)
    with pytest.raises(Refusal, match=message):
        import_campaign(user=original.user, data=json.dumps(document).encode())
    assert Campaign.objects.count() == campaigns


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a uhweb campaign"),
        (b"[" * 900, "not a uhweb campaign"),
        (gzip.compress(b"{}")[:-6], "cut short"),
        (gzip.compress(b" " * 1001), "unpacks to over"),
    ],
    ids=["empty", "nested", "cut", "huge"],
)
def test_what_is_no_campaign_file_gets_a_clear_refusal(data, message, monkeypatch):
    monkeypatch.setattr(reading, "MAX_UNPACKED", 1000)
    with pytest.raises(Refusal, match=message):
        reading.read_campaign_file(data)


def test_a_file_goes_from_one_page_to_the_other(original, web):
    client = web(original)
    download = client.get(f"/campaigns/{original.campaign.pk}/file/")
    assert download["Content-Disposition"] == 'attachment; filename="harbor-watch.uhweb"'
    file = SimpleUploadedFile("harbor-watch.uhweb", download.content)
    assert (
        "is brought in from a file"
        in client.post("/campaigns/from-file/", {"file": file}, follow=True).text
    )


@pytest.mark.django_db
def test_the_upload_form_asks_for_a_long_timeout_in_a_whole_attribute(client):
    client.force_login(UserFactory())
    page = client.get("/campaigns/from-file/").content.decode()
    assert 'hx-request="{&quot;timeout&quot;: 600000}"' in page


def test_a_copy_that_a_power_put_on_the_map_comes_back(judge):
    twin = make_character(judge, "Twin", powers={"Duplication": 50})
    entrants = [Entrant(character=sheet.pk) for sheet in (twin, make_character(judge, kind="npc"))]
    here = {
        "seat": judge,
        "encounter_id": create_encounter(seat=judge, name="Pier", entrants=entrants).pk,
    }
    set_up_map(columns=3, rows=3, **here)
    me, _ = table_for(judge, here["encounter_id"]).fight.fighters
    perform(action=Act(actors=(me,), move="Duplication"), unasked=True, **here)

    seat = import_campaign(user=judge.user, data=export_campaign(judge))
    assert len(table_for(seat, seat.campaign.encounters.get().pk).fight.spots) == 3
