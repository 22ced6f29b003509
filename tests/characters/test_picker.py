import pytest
from django.urls import reverse

from tests.characters.editions import switch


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


@pytest.mark.parametrize("name", ["Hyperexhaustive", "hyperkinetic"])
def test_a_limitation_that_saving_would_drop_gets_no_row(web, judge, player, name):
    switch("classic", judge, player)
    query = {"list": "powers-abcd-limitations", "name": name, "best": "1"}
    path = reverse("editor-row", args=[player.campaign.pk])
    reply = web(player).get(path, query, headers={"HX-Request": "true"})
    assert reply.json()["errors"] == {
        "powers-abcd-limitations-search": ["This edition has no rank conditionals."]
    }
