"""What is made outside any campaign's journal is still made once."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.services import change_settings
from uhweb.accounts.models import digest_of
from uhweb.campaign_file.writing import export_campaign


@pytest.mark.parametrize("route", ["import-campaign", "new-campaign", "sample-campaign"])
def test_a_retried_campaign_leads_to_the_first(web, judge, route):
    data = export_campaign(judge)

    def send(key):
        body = {"name": "New", "edition": "core", "file": SimpleUploadedFile("a.uhweb", data)}
        return web(judge).post(reverse(route), body | {"action_key": key}).url

    assert send("one") == send("one") != send("two")
    assert Campaign.objects.count() == 3


def test_the_api_brings_a_file_in_once_and_out_of_the_archive(api, judge):
    change_settings(seat=judge, archived=True)
    data = export_campaign(judge)
    first, second = (
        api(judge)
        .post(
            reverse("api-import-campaign"),
            {"file": SimpleUploadedFile("a.uhweb", data)},
            "multipart",
            headers={"Idempotency-Key": "one"},
        )
        .json()
        for _ in range(2)
    )
    assert (first["id"], first["archived"]) == (second["id"], False)


def test_a_retried_token_replaces_the_one_that_never_arrived(web, judge):
    body = {"label": "Bot", "action_key": "one"}
    _, retry = (web(judge).post(reverse("create-token"), body) for _ in range(2))
    assert judge.user.api_tokens.get().digest == digest_of(retry.context["token"])
