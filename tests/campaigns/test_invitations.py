import pytest

from campaigns.models import Invitation
from tests.factories import make_seat


@pytest.fixture
def campaign_url(judge):
    return f"/api/v1/campaigns/{judge.campaign.pk}"


@pytest.fixture
def invitation(api, judge, campaign_url):
    return api(judge).post(f"{campaign_url}/invitations/").json()


def accept(client, invitation):
    return client.post(f"/api/v1/invitations/{invitation['code']}/accept/")


def test_accepting_joins_as_a_player_once_however_often_it_is_sent(api, invitation, campaign_url):
    newcomer = api(make_seat(user__username="Sam"))
    assert [accept(newcomer, invitation).json()["role"] for _ in range(2)] == ["player"] * 2
    journal = newcomer.get(f"{campaign_url}/journal/").json()["results"]
    assert [entry["text"] for entry in journal] == ["Sam joins the campaign."]


def test_a_judge_who_accepts_stays_the_judge(api, judge, invitation):
    assert accept(api(judge), invitation).json()["role"] == "judge"


def test_joining_cannot_be_undone(api, judge, invitation, campaign_url):
    accept(api(make_seat()), invitation)
    assert api(judge).post(f"{campaign_url}/undo/").status_code == 400


def test_revoking_stops_newcomers_and_keeps_members(api, judge, invitation, campaign_url):
    early, late = api(make_seat()), api(make_seat())
    accept(early, invitation)
    assert api(judge).delete(f"{campaign_url}/invitations/{invitation['id']}/").status_code == 204
    assert accept(late, invitation).status_code == 404
    assert early.get(f"{campaign_url}/").status_code == 200
    assert api(judge).get(f"{campaign_url}/invitations/").json()["results"] == []


def test_only_the_judge_handles_invitations(api, player, invitation, campaign_url):
    listing = f"{campaign_url}/invitations/"
    for client, status in [(api(player), 403), (api(make_seat()), 404)]:
        replies = [
            client.get(listing),
            client.post(listing),
            client.delete(f"{listing}{invitation['id']}/"),
        ]
        assert [reply.status_code for reply in replies] == [status] * 3
    assert Invitation.objects.get().revoked_at is None


def test_another_campaigns_judge_cannot_revoke_it_through_their_own(api, invitation):
    other = make_seat(role="judge")
    url = f"/api/v1/campaigns/{other.campaign.pk}/invitations/{invitation['id']}/"
    assert api(other).delete(url).status_code == 404
