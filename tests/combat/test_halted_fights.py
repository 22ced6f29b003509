"""A fight that is paused or over offers only what it will then accept."""

import re
from html import unescape

import pytest
from django.db import transaction
from django.urls import resolve

from combat.models import Encounter
from tests.combat.fights import post


def halt(bout, how):
    if how == "paused":
        bout.patch(bout.route, paused=True)
    else:
        bout.post("finish", stabilize=False)


def beat_to_death(bout, key):
    for _ in range(2):
        post(bout.judge, f"combatants/{key}/damage", amount=100)
    assert "dying" in bout.conditions(key)


def buttons_on(page):
    """Where each button posts, and what, with the form's hidden fields."""
    for url, form in re.findall(r'<form[^>]* hx-post="([^"]+)"(.*?)</form>', page, re.DOTALL):
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
        for button in re.findall(r"<button[^>]*>", form):
            pressed = dict(re.findall(r'name="(\w+)"(?: value="([^"]*)")?', button))
            yield url, {name: unescape(value) for name, value in (hidden | pressed).items()}


@pytest.mark.parametrize("how", ["paused", "over"])
@pytest.mark.parametrize(("kind", "left"), [("dying", "unconscious"), ("dead", "dead")])
def test_the_judge_can_still_spare_or_confirm_a_death(bout, judge, web, how, kind, left):
    bout.start(first=bout.rivet)
    beat_to_death(bout, bout.thug)
    halt(bout, how)
    before = Encounter.objects.values().get()
    desk = web(judge, htmx=True)
    buttons = buttons_on(web(judge).get(f"/{bout.route}/").text)
    url, body = next((url, body) for url, body in buttons if body.get("kind") == kind)
    assert desk.post(url, body).status_code < 300
    assert left in bout.conditions(bout.thug)
    assert "dying" not in bout.conditions(bout.thug)
    assert Encounter.objects.values().get() == before
    bout.undo()
    assert "dying" in bout.conditions(bout.thug)


@pytest.mark.parametrize("how", ["paused", "over"])
@pytest.mark.system
def test_no_button_or_link_leads_to_a_refusal_for_being_halted(bout, judge, player, web, how):
    bout.start(first=bout.rivet)
    bout.post("hold", combatants=[bout.rivet])
    post(bout.judge, f"combatants/{bout.rivet}/conditions", kind="dying")
    beat_to_death(bout, bout.thug)
    halt(bout, how)
    for seat in (judge, player):
        client, pressing = web(seat), web(seat, htmx=True)
        pages = [client.get(f"/{bout.route}/").text]
        drawers = re.findall(r'href="(/(?:encounters|combatants)/[^"]+)" data-drawer', pages[0])
        pages += [client.get(url).text for url in set(drawers)]
        links = {url for page in pages for url in re.findall(r'href="(/[^"?#]+)[^>]*drawer', page)}
        assert not {"action-panel", "screen-calculator"} & {resolve(url).url_name for url in links}
        buttons = {(url, *body.items()) for page in pages for url, body in buttons_on(page)}
        assert buttons
        for url, *fields in buttons:
            if url.startswith(("/encounters/", "/combatants/")):
                with transaction.atomic():
                    reply = pressing.post(url, {"amount": 1, "fights": 1, "die": 1} | dict(fields))
                    transaction.set_rollback(True)
                assert "This fight is" not in reply.text, (url, fields)


def test_a_finished_fight_takes_no_more_blows(bout):
    bout.start(first=bout.rivet)
    halt(bout, "over")
    assert "over" in bout.attack(expect=400)["detail"]
    assert "over" in post(bout.judge, f"combatants/{bout.thug}/damage", 400, amount=1)["detail"]


def ask_rivet(bout):
    bout.patch(f"combatants/{bout.rivet}", habits={"ask_defense": True})
    return bout.attack_rivet()["question"]


def test_a_question_is_put_by_during_a_pause_and_asked_again_after(bout, judge, player, web):
    bout.start(first=bout.thug)
    question, page = ask_rivet(bout), f"/{bout.route}/"
    halt(bout, "paused")
    for seat in (judge, player):
        shown = web(seat).get(page).text
        assert "Waiting for" not in shown
        assert "the open question is asked again" in shown
    assert bout.get()["question"] is None
    assert "paused" in bout.answer(question, expect=400)["detail"]
    assert "Resume the fight and answer it" in web(judge).get(f"{page}finish/").text

    bout.patch(bout.route, paused=False)
    assert question["id"] in web(player).get(page).text
    assert bout.answer(question)["effect"]


def test_a_question_before_the_first_turn_reaches_the_phone(bout, player, web):
    question = ask_rivet(bout)
    for page in (f"/{bout.route}/", f"/{bout.campaign}/"):
        assert f'name="question" value="{question["id"]}"' in web(player).get(page).text
