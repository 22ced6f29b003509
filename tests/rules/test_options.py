import pytest
from django.urls import reverse

from campaigns.api.views import CampaignOptions
from campaigns.forms import SettingsForm
from rules.options import Options
from rules.ranks import Rank


def test_every_option_is_on_the_settings_page_and_in_the_api():
    assert set(Options.__struct_fields__) == set(CampaignOptions().fields)
    assert set(Options.__struct_fields__) <= set(SettingsForm().fields)


def test_the_judge_sets_the_budget_and_cap_on_the_settings_page(judge, web):
    typed = {"name": "Harbor", "edition": "core", "points_budget": "70", "rank_cap": "Amazing"}
    web(judge).post(reverse("campaign-settings", args=[judge.campaign.pk]), typed)
    judge.campaign.refresh_from_db()
    options = judge.campaign.options
    assert (options.points_budget, options.highest_rank) == (70, Rank.AMAZING)


@pytest.mark.parametrize(("cap", "status"), [("Am", 200), (50, 200), ("Shift A", 400), ([], 400)])
def test_the_api_takes_the_cap_in_any_spelling(judge, api, cap, status):
    client, url = api(judge), reverse("api-campaign", args=[judge.campaign.pk])
    assert client.patch(url, {"options": {"rank_cap": cap}}).status_code == status
    stored = client.get(url).json()["options"]["rank_cap"]
    assert stored == ("Amazing" if status == 200 else "Monstrous")
