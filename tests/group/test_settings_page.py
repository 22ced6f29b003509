import re

import pytest
from django.urls import reverse

from campaigns.api.views import CampaignOptions
from campaigns.forms import SettingsForm
from campaigns.models import Campaign
from rules.options import Options
from rules.ranks import Rank
from tests.characters.editor_page import Controls


def test_every_option_is_on_the_settings_page_and_in_the_api():
    assert set(Options.__struct_fields__) == set(CampaignOptions().fields)
    assert set(Options.__struct_fields__) <= set(SettingsForm().fields)


def test_every_option_is_on_the_page_once_with_a_line_about_it(judge, web):
    page = web(judge).get(reverse("campaign-settings", args=[judge.campaign.pk])).text
    for name in Options.__struct_fields__:
        assert page.count(f'name="{name}"') == 1
        assert f'id="id_{name}_helptext"' in page


def test_the_judge_sets_the_budget_and_cap_on_the_settings_page(judge, web):
    typed = {"name": "Harbor", "edition": "core", "points_budget": "70", "rank_cap": "Amazing"}
    web(judge).post(reverse("campaign-settings", args=[judge.campaign.pk]), typed)
    judge.campaign.refresh_from_db()
    options = judge.campaign.options
    assert (options.points_budget, options.highest_rank) == (70, Rank.AMAZING)


def test_a_new_campaigns_page_offers_three_budgets_with_city_chosen(judge, web):
    client, url = web(judge), reverse("new-campaign")
    page = client.get(url).text
    assert re.findall(r"(\w+): (\d+) points", page) == [
        ("Street", "50"),
        ("City", "65"),
        ("World", "85"),
    ]
    client.post(url, Controls(page).values | {"name": "Docks"})
    assert Campaign.objects.get(name="Docks").options.points_budget == 65


def test_a_campaign_that_names_no_budget_has_fifty_points(judge, web, api):
    web(judge).post(reverse("new-campaign"), {"name": "Docks", "edition": "core"})
    api(judge).post("/api/v1/campaigns/", {"name": "Hills"})
    assert [each.options.points_budget for each in Campaign.objects.all()] == [50, 50, 50]


@pytest.mark.parametrize(
    ("typed", "budget", "ticked"),
    [
        ({}, 50, "50"),
        ({"points_level": "85"}, 85, "85"),
        ({"points_level": "65", "points_budget": "lots"}, 65, "65"),
        ({"points_level": "", "points_budget": "72"}, 72, ""),
        ({"points_level": "", "points_budget": "0"}, 50, "50"),
    ],
)
def test_settings_take_a_named_budget_or_any_number(judge, web, typed, budget, ticked):
    client, url = web(judge), reverse("campaign-settings", args=[judge.campaign.pk])
    client.post(url, Controls(client.get(url).text).values | typed)
    shown = Controls(client.get(url).text).values
    assert (shown["points_budget"], shown["points_level"]) == ([str(budget)], [ticked])


@pytest.mark.parametrize(("cap", "status"), [("Am", 200), (50, 200), ("Shift A", 400), ([], 400)])
def test_the_api_takes_the_cap_in_any_spelling(judge, api, cap, status):
    client, url = api(judge), reverse("api-campaign", args=[judge.campaign.pk])
    assert client.patch(url, {"options": {"rank_cap": cap}}).status_code == status
    stored = client.get(url).json()["options"]["rank_cap"]
    assert stored == ("Amazing" if status == 200 else "Monstrous")
