from django.urls import reverse

from characters.stunts.services import decide_stunt, propose_stunt
from tests.factories import make_character
from tests.karma.downtime import Books


def test_a_try_that_is_sent_twice_is_paid_for_once(judge, player, api, web):
    hero = make_character(player, karma=300, powers={"Flight": 20})
    stunt = propose_stunt(seat=judge, character_id=hero.pk, power="Flight", name="Whirlwind")
    books, url = Books(api(player), hero), reverse("try-stunt", args=[hero.pk, stunt.pk])
    assert b'name="number" value="1"' in web(player).get(url).content
    assert [web(player).post(url, {"number": 1}).status_code for _ in range(2)] == [302, 400]
    tries = f"stunts/{stunt.pk}/attempts"
    assert books.refused(tries, number=1) == "That was for try 1, and the next is try 2."
    assert books.karma[0] == 200
    books.post(tries, number=2)
    assert books.karma[0] == 100


def test_a_stunt_that_is_turned_down_is_told_to_its_player(judge, player, web):
    hero = make_character(player, "Rivet", powers={"Flight": 20})
    stunt = propose_stunt(seat=player, character_id=hero.pk, power="Flight", name="Dive")
    decide_stunt(seat=judge, character_id=hero.pk, stunt_id=stunt.pk, approve=False)
    page = web(player).get(reverse("roster", args=[player.campaign.pk]))
    assert "The Judge turned down Rivet’s stunt, Dive." in page.text
