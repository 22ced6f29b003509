from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.models import Campaign
from campaigns.services import create_campaign
from campaigns.templatetags import ui
from tests.factories import make_character


def test_each_list_is_paged_by_itself_in_the_same_number_of_queries(web, player, monkeypatch):
    monkeypatch.setattr(ui, "IN_A_PANEL", 2)
    client = web(player)

    def grow(numbers):
        for number in numbers:
            make_character(player, name=f"Robot {number}.")
            create_campaign(user=player.user, name=f"Saga {number}.")
            old = create_campaign(user=player.user, name=f"Relic {number}.")
            Campaign.objects.filter(pk=old.campaign.pk).update(archived=True)

    def front(**query):
        with CaptureQueriesContext(connection) as queries:
            return client.get(reverse("home"), query).text, len(queries)

    grow([1])
    few = front()[1]
    grow([2, 10, 11, 12])
    page, many = front(heroes=2, archived=3, campaigns="nonsense")

    def shown(word):
        return [number for number in (1, 2, 10, 11, 12) if f"{word} {number}." in page]

    assert (shown("Robot"), shown("Saga"), shown("Relic")) == ([10, 11], [11, 12], [1])
    assert "?heroes=3&amp;archived=3&amp;campaigns=nonsense#heroes" in page
    assert "Archived (5)" in page
    assert many <= few
