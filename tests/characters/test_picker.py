import pytest
from django.urls import reverse


@pytest.fixture
def enter(web, player):
    path = reverse("editor-row", args=[player.campaign.pk])
    return lambda text: web(player).get(path, {"list": "powers", "name": text, "best": "1"})


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("flight", "Flight"),
        ("mind shield", "Psi-Screen"),
        ("telekin", "Telekinesis"),
        ("Cheese Mastery", "Cheese Mastery"),
    ],
)
def test_enter_adds_what_was_plainly_meant(enter, text, name):
    assert f'-name" value="{name}"' in enter(text).text


@pytest.mark.parametrize(("text", "offered"), [("Shield", "Psi-Screen"), ("tele", "Telepathy")])
def test_enter_offers_loose_matches_and_adds_none(enter, text, offered):
    reply = enter(text)
    assert reply.headers["HX-Retarget"] == "find .results"
    assert f'data-pick="{offered}"' in reply.text
    assert f'data-pick="{text}"' in reply.text
    assert "<input" not in reply.text
