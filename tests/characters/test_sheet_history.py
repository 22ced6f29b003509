from django.urls import reverse

from characters.history import selectors
from tests.characters.sheets import act, create, patch, read


def history(client, character):
    return client.get(reverse("api-character-history", args=[character.pk])).json()


def test_the_history_says_who_changed_what(api, judge, player):
    hero = create(api(player), player)
    patch(api(judge), hero, abilities={"agility": 50})
    act(api(player), "api-character-damage", hero, amount=5)
    patch(api(player), hero, biography="Gone to sea.")

    latest, earlier, first = history(api(player), hero)["results"]
    assert (latest["actor"], latest["restorable"]) == ("player", False)
    assert (earlier["actor"], first["first"]) == ("judge", True)
    assert earlier["changes"] == [
        {"section": "abilities", "before": ["Agility Rm (30)"], "after": ["Agility Am (50)"]}
    ]


def test_restoring_rewinds_no_wound_and_no_secret_and_can_be_taken_back(api, player):
    client = api(player)
    hero = create(client, player, secret_identity=False)
    patch(client, hero, name="Bolt", powers=[], abilities={"strength": 50}, secret_identity=True)
    act(client, "api-character-damage", hero, amount=30)
    edited, first = history(client, hero)["results"]

    restored = act(client, "api-restore-version", hero, first["id"]).data
    assert (restored["name"], len(restored["powers"])) == ("Rivet", 2)
    assert (restored["health"], restored["secret_identity"]) == ({"current": 100, "max": 130}, True)
    act(client, "api-restore-version", hero, edited["id"])
    assert read(client, hero)["name"] == "Bolt"


def test_a_version_of_another_sheet_cannot_be_restored(api, player):
    client = api(player)
    hero, other = create(client, player), create(client, player)
    (first,) = history(client, other)["results"]

    assert act(client, "api-restore-version", hero, first["id"]).status_code == 404


def test_a_long_history_comes_in_pages(api, player, monkeypatch):
    monkeypatch.setattr(selectors, "PAGE_SIZE", 2)
    client = api(player)
    hero = create(client, player)
    for name in ("A", "B", "C"):
        patch(client, hero, name=name)

    second = client.get(history(client, hero)["next"]).json()
    assert second["results"][0]["changes"] == [
        {"section": "name", "before": ["Rivet"], "after": ["A"]}
    ]
    assert second["next"] is None
