"""With approval of advancement on, no way of rewriting a sheet gets round the Judge."""

import pytest
from django.urls import reverse

from campaigns.journal.reading import story_of
from campaigns.services import change_settings
from characters.karma.services import adjust_karma
from tests.characters.editor_page import EditorPage
from tests.characters.sheets import act, create, patch, read
from tests.karma.downtime import pass_days


def require_approval(judge):
    change_settings(seat=judge, options={"advancement_needs_approval": True})


@pytest.fixture
def hero(api, player):
    """Strength 40, and 50 in the first version."""
    hero = create(api(player), player)
    for strength in (50, 40):
        patch(api(player), hero, abilities={"strength": strength})
    return hero


@pytest.fixture
def ways(api, web, hero):
    """Each sets Strength to 50."""

    def exported(seat):
        text = api(seat).get(reverse("api-export-character", args=[hero.pk])).content.decode()
        assert '"strength": 40' in text
        return text.replace('"strength": 40', '"strength": 50')

    def restore(seat):
        versions = api(seat).get(reverse("api-character-history", args=[hero.pk])).data["results"]
        return act(api(seat), "api-restore-version", hero, versions[1]["id"])

    return {
        "editor": lambda seat: EditorPage(web(seat, htmx=True), seat, hero).save(strength="50"),
        "api": lambda seat: patch(api(seat), hero, abilities={"strength": 50}),
        "restore": restore,
        "import": lambda seat: api(seat).post(
            reverse("api-import", args=[seat.campaign.pk]),
            {"text": exported(seat), "existing": "replace"},
        ),
    }


@pytest.mark.parametrize("way", ["editor", "api", "restore", "import"])
@pytest.mark.parametrize("case", ["player", "judge", "approval off"])
def test_only_a_player_under_approval_is_refused(api, judge, player, hero, ways, way, case):
    pass_days(judge, 1)
    if case != "approval off":
        require_approval(judge)
    reply = ways[way](judge if case == "judge" else player)
    refused = case == "player"
    assert read(api(judge), hero)["abilities"]["strength"] == (40 if refused else 50)
    assert (reply.status_code == 403) is refused
    if refused:
        assert "Strength from 40 to 50" in reply.text


def test_the_editor_sets_each_refusal_beside_its_field(web, judge, player, hero):
    require_approval(judge)
    page = EditorPage(web(player, htmx=True), player, hero)
    row = page.add("talents", "Leadership")
    assert set(page.save(reason="21").json()["errors"]) == {"reason", f"{row}-name"}


def test_the_rest_of_the_sheet_stays_the_players(api, web, judge, player, hero):
    require_approval(judge)
    page = EditorPage(web(player, htmx=True), player, hero)
    page.add("gear", "Knife")
    notes = {name: "Tidied" for name in page.values if name.endswith("-note")}
    assert page.save(notes, biography="A welder.", psyche="9").status_code == 200
    sheet = read(api(player), hero)
    assert (sheet["biography"], sheet["powers"][1]["note"]) == ("A welder.", "Tidied")


@pytest.mark.parametrize("event", ["roll", "award", "clock", "judge's edit"])
def test_a_new_hero_can_be_finished_until_play_begins(api, judge, player, event):
    require_approval(judge)
    hero = create(api(player), player)
    patch(api(judge), hero, judge_notes="Secret, so it changes nothing for the player.")
    assert patch(api(player), hero, abilities={"reason": 30}).status_code == 200
    (line,) = story_of(judge, judge.campaign.entries.latest("sequence")).lines
    assert line.details == ["Added before play: Reason from 20 to 30"]
    {
        "roll": lambda: act(api(player), "api-rolls", hero, trait="reason"),
        "award": lambda: adjust_karma(seat=judge, character_id=hero.pk, amount=5, reason="Wit"),
        "clock": lambda: pass_days(judge, 1),
        "judge's edit": lambda: patch(api(judge), hero, abilities={"reason": 20}),
    }[event]()
    assert patch(api(player), hero, abilities={"reason": 40}).status_code == 403
