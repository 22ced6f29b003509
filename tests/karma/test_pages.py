import re
from datetime import date

import pytest
from django.urls import reverse

from campaigns.journal.undo import undo
from campaigns.models import Campaign
from tests.karma.downtime import Books, pass_days
from uhweb.clock.passing import Move
from uhweb.clock.services import move_clock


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


def test_a_fights_form_skips_unticked_lines_and_names_a_bad_one(bout, api, web, judge, player):
    bout.start(first=bout.rivet)
    bout.post("finish")
    rivet, page = Books(api(player), bout.sheets[bout.rivet]), web(judge, htmx=True)
    lines = {"lines": 2, "0-amount": 99, "1-characters": rivet.id, "1-reason": "Teamwork"}
    url = f"/{bout.route}/awards/"
    assert page.post(url, lines).json()["errors"] == {"1-amount": ["Give an amount."]}
    assert page.post(url, lines | {"1-amount": 5}).status_code == 204
    assert rivet.karma[0] == 35


def test_the_judge_answers_a_draw_without_leaving_the_fight(bout, api, web, judge, player):
    rivet = Books(api(player), bout.sheets[bout.rivet])
    rivet.post("pool", name="<b>Fund</b>", rule="approval")
    rivet.post("pool/gifts", amount=30)
    rivet.post("pool/draw", amount=20)
    answer = reverse("decide-draw", args=[rivet.id])
    tracker = web(judge).get(f"/{bout.route}/").text
    assert answer in tracker
    assert "<b>Fund" not in tracker
    assert answer not in web(player).get(f"/{bout.route}/").text


def test_the_ledger_dates_each_line_by_the_game_clock(hero, web, judge, player):
    Campaign.objects.update(start_date=date(1985, 3, 1))
    rivet = hero(karma=100)
    for days, amount in ((2, 10), (5, 20)):
        pass_days(judge, days)
        rivet.post("advancement-pool", amount=amount)
    move_clock(seat=judge, move=Move(30, "days"))
    undo(seat=judge)
    rivet.post("advancement-pool", amount=30)
    pass_days(judge, 1)
    page = web(player).get(reverse("ledger", args=[rivet.id])).text
    assert re.findall(r"(\d+) Mar 1985, 08:00", page) == ["8", "8", "3", "1"]


def test_a_loan_gives_the_game_dates_of_its_payments(hero, web, player):
    Campaign.objects.update(start_date=date(1985, 3, 1))
    rivet = hero()
    rivet.post("purchases", name="Boat", price="Gd", loan=True, die=100)
    page = web(player).get(reverse("resources", args=[rivet.id])).text
    assert re.findall(r"(\d+ \w+) 1985", page) == ["1 Mar", "31 Mar", "30 Apr", "30 May", "29 Jun"]
