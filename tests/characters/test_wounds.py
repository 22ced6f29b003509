import pytest
from django.urls import reverse

from tests.factories import make_character
from tests.pages.scenes import Scene

RIVET = {
    "name": "Rivet",
    "abilities": {
        "fighting": 20,
        "agility": "Rm",
        "strength": "Incredible",
        "endurance": 40,
        "reason": 20,
        "intuition": 6,
        "psyche": 10,
    },
}


@pytest.fixture
def hero(player):
    """Health 40, negative and mental health 22."""
    return make_character(player)


@pytest.fixture
def post(api, player, hero):
    def post(route, seat=player, on=hero, **body):
        return api(seat).post(f"/api/v1/characters/{on.pk}/{route}/", body)

    return post


def kinds(reply):
    return [condition["kind"] for condition in reply.json()["conditions"]]


def test_a_new_character_has_the_totals_that_its_abilities_give(api, player):
    reply = api(player).post(f"/api/v1/campaigns/{player.campaign.pk}/characters/", RIVET).json()
    assert (reply["health"], reply["karma"]) == ({"current": 130, "max": 130}, 36)
    assert (reply["negative_health"]["max"], reply["mental_health"]["max"]) == (112, 22)


def test_damage_is_taken_as_is_even_through_armor(post, player):
    armored = make_character(player, powers={"Body Armor": 30})
    assert post("damage", on=armored, amount=5).json()["health"]["current"] == 35


@pytest.mark.parametrize("amount", [-5, 0, "many", 2.5, None])
def test_an_amount_must_be_a_positive_whole_number(post, amount):
    reply = post("damage", amount=amount)
    assert (reply.status_code, list(reply.json())) == (400, ["amount"])


def test_the_blow_that_reaches_zero_does_not_spill_over_but_the_next_goes_deep(post):
    dropped = post("damage", amount=55, dice={"zero_health": 46})
    assert (kinds(dropped), dropped.json()["negative_health"]["current"]) == (["unconscious"], 22)
    assert post("damage", amount=5).json()["negative_health"]["current"] == 17


def test_negative_health_heals_first_and_health_wakes(post):
    post("damage", amount=40, dice={"zero_health": 46})
    post("damage", amount=5)
    healed = post("heal", amount=8)
    assert (healed.json()["health"]["current"], kinds(healed)) == (3, [])


def test_death_is_the_judges_call(post, judge):
    assert "dying" in kinds(post("damage", amount=40, dice={"zero_health": 45}))
    assert "dead" not in kinds(post("damage", amount=22))
    assert post("conditions", kind="dead").status_code == 403
    assert post("conditions/lift", kind="dying").status_code == 403
    assert kinds(post("conditions", seat=judge, kind="dead")) == ["dead"]


def test_a_second_tap_is_told_so_and_changes_nothing(web, player, hero):
    form = {"do": "damage", "amount": 5, "action_key": "the same"}
    client = web(player, htmx=True)
    first, second = (client.post(f"/characters/{hero.pk}/health/", form) for _ in range(2))
    hero.vitals.refresh_from_db()
    assert (first.status_code, second.status_code, hero.vitals.damage) == (204, 400, 5)
    assert "already done" in second.json()["errors"]["__all__"][0]


def test_an_npc_is_hidden_then_known_by_name_then_shown(api, post, judge, player):
    npc = make_character(judge, "Boss", kind="npc")
    url = f"/api/v1/characters/{npc.pk}/"
    assert api(player).get(url).status_code == 404
    post("reveal", seat=judge, on=npc)
    known = api(player).get(url).json()
    assert known["name"] == "Boss"
    assert known.keys().isdisjoint({"abilities", "health", "powers", "karma"})
    post("reveal", seat=judge, on=npc, visibility="shown")
    assert api(player).get(url).json()["health"]["max"] == 40


def test_a_player_cannot_stop_their_own_dying_by_healing(post, judge):
    assert "dying" in kinds(post("damage", amount=40, dice={"zero_health": 1}))
    assert post("heal", amount=1).status_code == 403
    assert "dying" not in kinds(post("heal", judge, amount=1))


def test_a_dying_player_is_offered_nothing_that_is_refused(post, hero, judge, player, web):
    (fighter,) = Scene(judge).add(hero)
    panels = reverse("character-health", args=[hero.pk]), reverse("combatant", args=[fighter])

    def offers(seat):
        pages = [web(seat).get(url).text for url in panels]
        wanted = 'value="heal">', "Stabilize", 'value="stunned"', "Only the Judge can heal"
        return {tuple(part in page for part in wanted) for page in pages}

    assert offers(player) == {(True, False, True, False)}
    post("damage", amount=40, dice={"zero_health": 1})
    assert offers(player) == {(False, False, False, True)}
    assert offers(judge) == {(True, True, True, False)}
