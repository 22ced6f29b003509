import pytest
from django.urls import reverse

from campaigns.journal.undo import undo
from characters.services import set_visibility
from tests.characters.editor_page import EditorPage
from tests.characters.sheets import act, create, patch, public_revision, read
from tests.factories import make_seat

CIVILIAN, PRIVATE, JUDGES = "Rosa Valdane", "Owes the union money", "She is a clone"


@pytest.fixture
def teammate(judge):
    return make_seat(campaign=judge.campaign, user__username="teammate")


@pytest.fixture
def hero(api, judge, player):
    hero = create(api(player), player)
    patch(api(judge), hero, judge_notes=JUDGES)
    return hero


@pytest.fixture
def secrets_reaching(api, web, hero):
    def secrets_reaching(seat):
        about = ["sheet", "edit-character", "character-history"]
        urls = [reverse(route, args=[hero.pk]) for route in about]
        urls += (reverse(route, args=[hero.campaign_id]) for route in ("roster", "journal"))
        text = "".join(web(seat).get(url).text for url in urls)
        for path in (
            f"characters/{hero.pk}/",
            f"characters/{hero.pk}/history/",
            f"campaigns/{hero.campaign_id}/characters/",
            f"campaigns/{hero.campaign_id}/journal/",
        ):
            text += api(seat).get(f"/api/v1/{path}").text
        found = {secret for secret in (CIVILIAN, PRIVATE, JUDGES) if secret in text}
        return found | ({JUDGES} if "judge_notes" in text or "Judge’s notes" in text else set())

    return secrets_reaching


def test_each_seat_reads_only_its_own_secrets(secrets_reaching, judge, player, teammate):
    assert secrets_reaching(judge) == {CIVILIAN, PRIVATE, JUDGES}
    assert secrets_reaching(player) == {CIVILIAN, PRIVATE}
    assert secrets_reaching(teammate) == set()


@pytest.mark.parametrize("choice", [{"identity_shared": True}, {"secret_identity": False}])
def test_the_owner_lets_teammates_see_the_identity(
    api, secrets_reaching, hero, player, teammate, choice
):
    patch(api(player), hero, **choice)
    assert secrets_reaching(teammate) == {CIVILIAN}


def test_a_borrower_reads_no_secrets(api, secrets_reaching, hero, player, teammate):
    act(api(player), "api-hand-over", hero, player="teammate", lend=True)

    assert secrets_reaching(teammate) == set()
    assert secrets_reaching(player) == {CIVILIAN, PRIVATE}


def test_a_new_owner_does_not_find_wiped_notes_in_the_history(
    api, secrets_reaching, hero, player, teammate
):
    patch(api(player), hero, private_notes="")
    act(api(player), "api-hand-over", hero, player="teammate")

    assert secrets_reaching(teammate) == {CIVILIAN}
    assert secrets_reaching(player) == set()


def test_secret_edits_and_their_undos_leave_the_public_revision_alone(api, hero, judge, player):
    before = public_revision(judge)
    patch(api(player), hero, private_notes="Paid", civilian_name="Rosa Vale")
    patch(api(judge), hero, judge_notes="Twice over")
    undo(seat=judge)

    assert read(api(judge), hero)["civilian_name"] == "Rosa Vale"
    assert public_revision(judge) == before


def test_an_edit_that_is_partly_secret_tells_only_the_rest(
    api, secrets_reaching, hero, judge, player
):
    patch(api(judge), hero, judge_notes="Twice over", talents=[])
    undo(seat=judge)

    assert JUDGES not in secrets_reaching(player)
    assert (
        "is edited: talents."
        in api(player).get(f"/api/v1/campaigns/{hero.campaign_id}/journal/").text
    )


def test_a_player_can_neither_write_nor_wipe_the_judges_notes(api, web, hero, judge, player):
    assert patch(api(player), hero, judge_notes="").status_code == 403
    EditorPage(web(player, htmx=True), player, hero).save(name="Bolt", judge_notes="")

    saved = read(api(judge), hero)
    assert (saved["name"], saved["judge_notes"]) == ("Bolt", JUDGES)


def test_editing_an_npc_shows_only_where_players_can_see_it(api, judge, player):
    npc = create(api(judge), judge, kind="npc")
    set_visibility(seat=judge, character_id=npc.pk, visibility="known")
    before = public_revision(judge)

    patch(api(judge), npc, abilities={"strength": 75}, biography="Back again.")
    assert public_revision(judge) == before
    patch(api(judge), npc, name="Dredge")
    assert public_revision(judge) == before + 1
    assert set(read(api(player), npc)) == {"id", "name", "kind", "visibility", "emblem", "portrait"}
