import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.errors import Forbidden, Refusal
from campaigns.journal import reading
from campaigns.journal.undo import undo
from campaigns.seats import seat_of
from characters.favors.services import Favor, approach_for
from characters.services import set_visibility
from rules.favors import Disposition
from stories.mentions.models import Mention
from stories.mentions.reading import backlinks
from stories.notes.models import Note
from stories.notes.services import write_note
from stories.pictures import services as pictures
from stories.world import services
from stories.world.models import WorldEntry
from tests.combat.maps import a_picture
from tests.factories import change_sheet, make_character, make_seat


def route(name, seat):
    return reverse(name, args=[seat.campaign.pk])


def told(seat):
    return [story.headline for story in reading.stories(seat, reading.entries_for(seat))]


def revision(seat):
    return seat_of(seat.user, seat.campaign.pk).revision


@pytest.fixture
def lead(judge):
    words = {"text": "He pays in gold.", "secret_text": "The mayor."}
    return services.add_entry(seat=judge, kind="lead", name="The Buyer", shared=True, **words)


def test_the_api_gives_players_only_what_is_shared(judge, player, api):
    body = {"kind": "place", "name": "Gull Rock", "text": "Bare.", "secret_text": "A lair."}
    made = api(judge).post(route("api-world", judge), body, format="json").json()
    assert (made["secret_text"], made["shared"]) == ("A lair.", False)
    assert api(player).get(route("api-world", judge)).json()["results"] == []

    api(judge).patch(f"/api/v1/world/{made['id']}/", {"shared": True}, format="json")
    (seen,) = api(player).get(route("api-world", judge)).json()["results"]
    assert seen["text"] == "Bare."
    assert not {"secret_text", "version"} & seen.keys()


def test_editing_the_secret_stirs_nothing_for_players(judge, player, lead):
    before = revision(player), told(player)
    services.edit_entry(seat=judge, entry_id=lead.pk, version=lead.version, secret_text="A twin.")
    assert (revision(player), told(player)) == before


def test_hiding_a_lead_again_takes_it_and_its_notes_out_of_the_journal(judge, player, lead):
    before = told(player)
    services.add_remark(seat=player, entry_id=lead.pk, text="A banker?")
    assert len(told(player)) == len(before) + 1
    services.share_entry(seat=judge, entry_id=lead.pk, shared=False)
    assert "Buyer" not in str(told(player))
    undo(seat=judge)
    assert "A note is added to the lead “The Buyer”." in told(player)


def test_two_judges_may_edit_different_parts_but_not_the_same(judge, lead, web, api):
    began = {"name": lead.name, "text": lead.text, "secret_text": "The mayor."}
    began["version"] = lead.version
    page, url = web(judge, htmx=True), reverse("edit-world-entry", args=[lead.pk])
    page.post(url, began | {"text": "He pays in pearls."})
    page.post(url, began | {"secret_text": "The mayor’s twin."})
    clash = page.post(url, began | {"text": "He never pays.", "picture": a_picture()}).text
    assert all(words in clash for words in ("Not saved", "He never pays.", "pearls", "twin"))
    stale = {"text": "No.", "version": began["version"]}
    assert api(judge).patch(f"/api/v1/world/{lead.pk}/", stale, format="json").status_code == 409
    lead.refresh_from_db()
    assert (lead.text, lead.secret_text) == ("He pays in pearls.", "The mayor’s twin.")
    assert not lead.picture


def test_a_picture_is_served_only_while_its_entry_is_seen(judge, player, lead, api, web):
    url = f"/api/v1/world/{lead.pk}/picture/"
    address = api(judge).put(url, {"picture": a_picture()}, format="multipart").json()["picture"]
    assert web(player).get(address)["Content-Type"] == "image/webp"
    services.share_entry(seat=judge, entry_id=lead.pk, shared=False)
    assert web(player).get(address).status_code == 404
    api(judge).delete(url)
    assert web(judge).get(address).status_code == 404
    undo(seat=judge)
    assert web(judge).get(address).status_code == 200


def test_a_refusal_states_the_limit_on_pictures_entries_or_notes(judge, player, lead, monkeypatch):
    monkeypatch.setattr(pictures, "MOST_MEGABYTES", 1)
    services.set_picture(seat=judge, entry_id=lead.pk, webp=b"a" * 600_000)
    with pytest.raises(Refusal, match="1 MB of pictures"):
        services.set_picture(seat=judge, entry_id=lead.pk, webp=b"b" * 600_000)
    monkeypatch.setattr(services, "MOST_ENTRIES", 1)
    with pytest.raises(Refusal, match="holds 1 places"):
        services.add_entry(seat=judge, name="One more")
    monkeypatch.setattr(services, "MOST_REMARKS", 0)
    with pytest.raises(Refusal, match="holds 0 notes"):
        services.add_remark(seat=player, entry_id=lead.pk, text="One more")


def test_a_note_on_a_lead_is_its_authors(judge, player, lead, web):
    teammate = make_seat(campaign=judge.campaign)
    remark = services.add_remark(seat=player, entry_id=lead.pk, text="<i>A banker?")
    assert "&lt;i&gt;A banker?" in web(teammate).get(lead.get_absolute_url()).text
    with pytest.raises(Forbidden):
        services.remove_remark(seat=teammate, remark_id=remark.pk)
    edit = {"seat": player, "remark_id": remark.pk, "version": remark.version}
    services.edit_remark(text="A judge?", **edit)
    with pytest.raises(Refusal, match="Someone changed"):
        services.edit_remark(text="A cook?", **edit)
    undo(seat=player)
    assert lead.remarks.get().text == "<i>A banker?"


def hero_who_knows(player, api, person):
    abilities = ["fighting", "agility", "strength", "endurance", "reason", "intuition", "psyche"]
    body = {"name": "Rivet", "abilities": dict.fromkeys(abilities, 10), "popularity": 10}
    body["contacts"] = [{"name": "Journalism", "person": person}]
    made = api(player).post(route("api-characters", player), body, format="json").json()
    return player.campaign.characters.get(pk=made["id"]), made["contacts"][0]["id"]


def test_a_contact_can_be_an_organization(judge, player, api, web):
    paper = services.add_entry(seat=judge, kind="organization", name="The Beacon", shared=True)
    police = services.add_entry(seat=judge, kind="organization", name="Police", shared=True)
    hero, contact = hero_who_knows(player, api, "the beacon")
    services.edit_entry(seat=judge, entry_id=paper.pk, version=paper.version, name="The Lantern")

    for favor in (Favor(contact=contact), Favor(organization=paper.pk)):
        approach = approach_for(player, hero, favor)
        assert (approach.whom, approach.disposition) == ("The Lantern", Disposition.FRIENDLY)
    stranger = approach_for(player, hero, Favor(organization=police.pk))
    assert stranger.disposition is Disposition.NEUTRAL
    assert "The Lantern (Journalism)" in web(player).get(hero.get_absolute_url()).text
    assert [listing.name for listing in backlinks(player, paper.pk)] == ["Rivet"]

    services.share_entry(seat=judge, entry_id=paper.pk, shared=False)
    assert approach_for(judge, hero, Favor(contact=contact)).whom == "the beacon"
    with pytest.raises(Refusal, match="no such organization"):
        approach_for(judge, hero, Favor(organization=paper.pk))


def test_an_npc_stays_a_contact_under_a_new_name(judge, player, api):
    npc = make_character(judge, "Ida Marsh", kind="npc")
    hero, _ = hero_who_knows(player, api, "Ida Marsh")
    set_visibility(seat=judge, character_id=npc.pk, visibility="known")
    change_sheet(judge, npc, name="Ida Finch")
    assert approach_for(player, hero, Favor(npc=npc.pk)).disposition is Disposition.FRIENDLY


def found(api, seat, words):
    results = api(seat).get(route("api-search", seat), {"q": words}).json()["results"]
    return [each["name"] for each in results]


def test_search_ignores_case_and_accents_and_puts_names_first(judge, api):
    write_note(seat=judge, title="A receipt", text="From the CAFE søren, on Straße 5. 100%")
    services.add_entry(seat=judge, name="Café Søren")
    make_character(judge, "ΟΔΥΣΣΕΎΣ", powers={"Flight": 10})
    assert found(api, judge, "SÓREN café") == ["Café Søren", "A receipt"]
    assert found(api, judge, "receipt strasse") == found(api, judge, "%") == ["A receipt"]
    assert found(api, judge, "οδυσσευς") == found(api, judge, "flight") == ["ΟΔΥΣΣΕΎΣ"]
    assert found(api, judge, " ") == found(api, judge, "café flight") == []


def test_search_reads_only_what_the_seat_may(judge, player, lead, api):
    teammate, hero = make_seat(campaign=judge.campaign), make_character(player, "Rivet")
    identity = {"civilian_name": "Rosa Vane", "secret_identity": True, "identity_shared": False}
    change_sheet(player, hero, private_notes="Afraid of moths", **identity)
    change_sheet(judge, hero, judge_notes="The mayor’s daughter")
    assert found(api, judge, "mayor") == ["Rivet", "The Buyer"]
    assert found(api, player, "mayor") == found(api, player, "buyer mayor") == []
    assert found(api, player, "moths rosa") == ["Rivet"]
    assert found(api, teammate, "moths") == found(api, teammate, "rosa") == []


def test_query_counts_stay_flat(judge, player, lead, web):
    def grow(count):
        rows = {"campaign": judge.campaign, "text": "Near @The Buyer", "shared": True}
        kinds = ("place", "organization", "lead")
        entries = [WorldEntry(kind=kinds[n % 3], name=f"Site {n}", **rows) for n in range(count)]
        when = lead.created_at
        notes = [Note(kind="clue", title="Site map", dated_at=when, **rows) for _ in range(count)]
        link = {"text": "text", "words": "the buyer", "target_kind": "world", "target": lead.pk}
        for kind, made in (("world", entries), ("note", notes)):
            type(made[0]).objects.bulk_create(made)
            Mention.objects.bulk_create(
                Mention(campaign=judge.campaign, kind=kind, source=row.pk, **link) for row in made
            )

    def counts():
        names = ("world", "case-file", "notes", "api-world", "api-case-file", "api-notes")
        urls = [route(name, judge) for name in names] + [lead.get_absolute_url()]
        urls += [route("search", judge) + "?q=site 1", route("names", judge) + "?q=site"]
        tally = {}
        for seat in (judge, player):
            for url in urls:
                client = web(seat)
                with CaptureQueriesContext(connection) as queries:
                    assert client.get(url).status_code == 200
                tally[seat.is_judge, url] = len(queries)
        with CaptureQueriesContext(connection) as queries:
            services.add_entry(seat=judge, name="Pier", text="@Site 1, @Site 2 and @The Buyer")
        return tally, len(queries)

    grow(3)
    few = counts()
    grow(2000)
    assert counts() == few


def test_a_name_must_have_something_to_see(judge, api):
    url = f"/api/v1{judge.campaign.get_absolute_url()}world/"
    reply = api(judge).post(url, {"kind": "place", "name": "\u200b"}, format="json")
    assert (reply.status_code, "can be seen" in reply.text) == (400, True)
