import pytest
from django.urls import reverse

from tests.combat.fights import Bout
from tests.karma.downtime import Books


@pytest.mark.parametrize(
    ("route", "key", "body", "field"),
    [
        ("advance", "strength", {"to": "9", "price": 0}, "to"),
        ("advance", "strength", {"to": "Beyond", "price": 0}, "to"),
        ("advance", "power", {"name": "Flight", "number": "Gd", "price": 0}, "name"),
        ("advance", "power", {"name": "Glow", "number": "0", "price": 0}, "number"),
        ("advance", "talent", {"name": "Student", "price": 0}, "name"),
        ("advance", "talent", {"name": "Languages", "price": 0}, "specialty"),
        ("advance", "contact", {"name": "A fence", "price": 0}, "resources"),
        ("buy", None, {"name": "Something odd"}, "price"),
        ("buy", None, {"price": 3}, "name"),
        ("favor", None, {"identity": "hero", "disposition": "neutral", "whom": "npc:1"}, "whom"),
    ],
)
def test_the_preview_warns_of_what_is_then_refused_beside_its_field(
    hero, web, player, route, key, body, field
):
    rivet, page = hero(karma=9000, powers={"Flight": 10}), web(player, htmx=True)
    url = reverse(route, args=[rivet.id, key] if key else [rivet.id])
    (message,) = page.post(url, body).json()["errors"][field]
    assert message in page.get(url, body | {"preview": ""}).text
    assert rivet.karma[0] == 9000


def test_a_fights_form_skips_unticked_lines_and_names_a_bad_one(api, web, judge, player):
    bout = Bout(api(judge), api(player), judge.campaign.pk)
    bout.start(first=bout.rivet)
    bout.post("finish")
    rivet, page = Books(api(player), bout.sheets[bout.rivet]), web(judge, htmx=True)
    lines = {"lines": 2, "0-amount": 99, "1-characters": rivet.id, "1-reason": "Teamwork"}
    url = f"/{bout.route}/awards/"
    assert page.post(url, lines).json()["errors"] == {"1-amount": ["Give an amount."]}
    assert page.post(url, lines | {"1-amount": 5}).status_code == 204
    assert rivet.karma[0] == 35


def test_the_judge_answers_a_draw_without_leaving_the_fight(api, web, judge, player):
    bout = Bout(api(judge), api(player), judge.campaign.pk)
    rivet = Books(api(player), bout.sheets[bout.rivet])
    rivet.post("pool", name="<b>Fund</b>", rule="approval")
    rivet.post("pool/gifts", amount=30)
    rivet.post("pool/draw", amount=20)
    answer = reverse("decide-draw", args=[rivet.id])
    tracker = web(judge).get(f"/{bout.route}/").text
    assert answer in tracker
    assert "<b>Fund" not in tracker
    assert answer not in web(player).get(f"/{bout.route}/").text
