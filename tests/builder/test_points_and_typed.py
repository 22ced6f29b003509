import pytest
from django.urls import reverse

from campaigns.services import change_settings
from characters.builder.drafts import start_draft
from characters.models import Character
from rules.stats import ABILITIES

TYPICAL = {stat.value: 6 for stat in ABILITIES}
FORM = TYPICAL | {"name": "Ace", "kind": "hero", "resources": 6, "popularity": 0}


@pytest.fixture
def put(api, player):
    def put(path, version=0, **scores):
        body = {"name": "Ace", "abilities": TYPICAL | scores, "version": version}
        return api(player).put(path, body, format="json")

    return put


@pytest.fixture
def save(web, player):
    draft = start_draft(seat=player, way="typed")

    def save(writer, version=0, **fields):
        sent = FORM | fields | {"draft_writer": writer, "draft_version": version}
        return web(player, htmx=True).post(reverse("save-draft", args=[draft.pk]), sent).status_code

    save.draft = draft
    return save


def test_the_budget_is_the_judges(start, put, judge, player):
    change_settings(seat=judge, options={"points_budget": 30})
    path, _ = start(player, "points")
    budget = put(path, strength=50).json()["budget"]
    # Six Typical abilities at 3, and Amazing at 8.
    assert (budget["spent"], budget["left"], budget["problems"]) == (26, 4, [])


def test_going_over_the_cap_takes_a_second_word_and_is_on_record(start, put, api, judge, player):
    path, post = start(player, "points")
    put(path, psyche=100)
    problem = "Psyche is above the rank cap of Monstrous."
    assert post("finish").json() == {"anyway": [problem]}
    assert not Character.objects.exists()
    hero = post("finish", anyway=True).json()
    record = api(judge).get(f"/api/v1/characters/{hero['id']}/record/").json()
    assert record["warnings"] == [problem]


def test_a_typed_sheet_is_warned_of_and_kept(start, put, player):
    path, post = start(player, "typed")
    warnings = put(path, strength=50).json()["warnings"]
    assert warnings == ["Without powers, a human's Strength stops at Excellent."]
    assert post("finish").json()["abilities"]["strength"] == 50


def test_each_way_takes_only_its_own_moves(start, put, player):
    assert put(start(player, "dice")[0]).status_code == 400
    assert start(player, "typed")[1]("roll", key="origin").status_code == 400


def test_a_draft_saved_by_the_api_opens_on_the_page(start, put, web, player):
    path, _ = start(player, "typed")
    put(path, agility=36)
    page = web(player).get(path.removeprefix("/api/v1")).text
    assert 'value="Ace"' in page
    assert 'value="36"' in page
    assert put(path, version=0).status_code == 409


def test_a_draft_keeps_a_mistake_but_cannot_be_finished_with_it(save, api, web, player):
    assert save("phone", agility="Exc3l") == 204
    assert 'value="Exc3l"' in web(player).get(save.draft.get_absolute_url()).text
    assert api(player).post(f"/api/v1/drafts/{save.draft.pk}/finish/").status_code == 400


def test_a_second_device_overwrites_only_when_told_to(save):
    assert [save("phone"), save("phone"), save("laptop", version=1)] == [204, 204, 409]
    assert save("laptop", overwrite="on", name="Deuce") == 204
    save.draft.refresh_from_db()
    assert save.draft.name == "Deuce"


def test_a_form_that_could_not_be_opened_again_is_not_saved(save, web, player):
    assert save("phone", powers="not an id") == 400
    assert save("phone", name="A\x00ce", origin="\x00") == 204
    assert web(player).get(save.draft.get_absolute_url()).status_code == 200


def test_points_buy_no_extra_karma(web, player):
    draft = start_draft(seat=player, way="points")
    web(player).post(draft.get_absolute_url(), FORM | {"karma": 5000})
    assert Character.objects.get().karma.balance == 18
