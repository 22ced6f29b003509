import pytest

from campaigns.journal.undo import redo, undo
from tests.factories import make_seat

REFUSED = "The Judge turned down Rivet’s draw of 20 Karma from Fund."


@pytest.fixture
def refused(hero, api, judge):
    rivet = hero(karma=40)
    rivet.post("pool", name="Fund", rule="approval")
    rivet.post("pool/gifts", amount=30)
    rivet.post("pool/draw", amount=20)
    rivet.by(api(judge)).send("patch", "pool/draw", approve=False)
    return rivet


@pytest.fixture
def unread(api, judge):
    url = f"/api/v1/campaigns/{judge.campaign.pk}/notices/"
    return lambda seat: api(seat).get(url).json()["results"]


def test_a_refused_draw_is_told_on_every_page_until_dismissed(refused, unread, web, judge, player):
    pages = [f"/characters/{refused.id}/", judge.campaign.get_absolute_url()]
    assert all(REFUSED in web(player).get(page).text for page in pages)
    assert unread(make_seat(campaign=judge.campaign)) == unread(judge) == []
    (notice,) = unread(player)
    for _ in range(2):
        refused.send("delete", f"notices/{notice['id']}")
    assert not any(REFUSED in web(player).get(page).text for page in pages)


def test_undoing_the_refusal_takes_its_notice_back(refused, unread, judge, player):
    entry = undo(seat=judge)
    assert (unread(player), refused.get("standing")["asked"]) == ([], 20)
    redo(seat=judge, entry_id=entry.pk)
    assert [notice["text"] for notice in unread(player)] == [REFUSED]
