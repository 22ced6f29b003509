"""Restoring a version never takes away what was paid for, nor brings back what was refunded."""

import pytest
from django.urls import reverse

from campaigns.journal.undo import redo, undo
from campaigns.services import change_settings
from tests.characters.sheets import patch
from tests.factories import make_character
from tests.karma.downtime import Books


@pytest.fixture
def hero(player):
    return make_character(player, karma=2000)


@pytest.fixture
def books(api, player, hero):
    return Books(api(player), hero)


def versions(books):
    """Oldest first."""
    return books.get("history")["results"][::-1]


def restore(books, number):
    books.post(f"history/{versions(books)[number]['id']}/restore")
    return books.build


def test_purchases_outlast_a_restore_which_says_so_first(web, api, player, hero, books):
    patch(api(player), hero, abilities={"agility": 4})
    books.post("advancements", trait="reason")
    books.post("advancements", buy="talent", name="Acrobatics")
    books.post("purchases", name="Rope", price=2, die=100)
    kept = ["Reason from 10 to 11", "a new talent, Acrobatics", "Rope"]
    assert [each["text"] for each in versions(books)[0]["keeps"]] == kept
    page = web(player).get(reverse("character-history", args=[hero.pk]))
    assert f"Restoring keeps what was bought since: {'; '.join(kept)}." in page.text

    build = restore(books, 0)
    assert (build["abilities"]["agility"], build["abilities"]["reason"]) == (10, 11)
    assert [item["name"] for item in build["talents"] + build["gear"]] == ["Acrobatics", "Rope"]
    assert books.karma[0] == 2000 - 100 - 1000
    assert not versions(books)[0]["restorable"]
    assert restore(books, 0) == build


def test_a_point_bought_on_top_of_a_mistake_stays_one_point(api, player, hero, books):
    patch(api(player), hero, abilities={"reason": 40})
    books.post("advancements", trait="reason")
    assert restore(books, 0)["abilities"]["reason"] == 11


def test_an_undone_advancement_does_not_come_back_free(api, judge, player, hero, books):
    books.post("advancements", trait="reason")
    bought = undo(seat=judge)
    assert versions(books)[1]["leaves_out"] == [{"text": "Reason from 10 to 11", "price": 100}]
    assert [restore(books, n)["abilities"]["reason"] for n in (1, 0)] == [10, 10]
    redo(seat=judge, entry_id=bought.pk)
    assert [restore(books, n)["abilities"]["reason"] for n in (0, 1, 2)] == [11, 11, 11]


def test_history_names_the_player_the_price_and_who_approved(web, api, judge, player, hero, books):
    change_settings(seat=judge, options={"advancement_needs_approval": True})
    asked = books.post("advancements", trait="reason")["request"]
    books.by(api(judge)).send("patch", f"advancements/{asked}", approve=True)
    latest = versions(books)[-1]
    assert (latest["actor"], latest["approved_by"]) == ("player", "judge")
    page = web(player).get(reverse("character-history", args=[hero.pk]))
    assert "advanced: Reason from 10 to 11, for 100 Karma, approved by judge" in page.text

    patch(api(player), hero, name="Rivvet")
    assert restore(books, 0)["abilities"]["reason"] == 11
