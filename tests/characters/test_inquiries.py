"""A power asks the Judge, and the answer goes to one player."""

import pytest
from django.urls import reverse

from campaigns.errors import Refusal
from campaigns.journal.reading import latest_in_effect
from campaigns.journal.undo import redo, undo
from campaigns.journal.writing import writing
from characters.bodies import who_of
from characters.inquiries.models import QUESTION_LENGTH, Inquiry
from characters.inquiries.services import MOST_WAITING, answer_inquiry, open_inquiry
from rules.combat.power_events import Inquired
from tests.factories import UserFactory, make_character, make_seat
from uhweb.campaign_file.services import import_campaign
from uhweb.campaign_file.writing import export_campaign

QUESTION, ANSWER = "Telepathy: where is the cargo?", "Under Gull Rock <b>"
SHOWN = "Under Gull Rock &lt;b&gt;"


def ask(seat, hero, text=QUESTION):
    with writing(seat) as draft:
        draft.report(Inquired(who_of(hero), "Telepathy", question=text))
        return open_inquiry(draft, hero, text)


@pytest.fixture
def hero(player):
    return make_character(player)


@pytest.fixture
def inquiry(player, hero):
    return ask(player, hero)


def test_the_judge_is_asked_on_any_page_and_the_player_is_told_on_any(judge, player, inquiry, web):
    roster = reverse("roster", args=[judge.campaign.pk])
    assert QUESTION in web(judge).get(roster).text
    web(judge).post(reverse("answer-inquiry", args=[inquiry.pk]), {"answer": ANSWER})
    assert QUESTION not in web(judge).get(roster).text
    assert SHOWN in web(player).get(roster).text

    web(player).post(reverse("read-inquiry", args=[inquiry.pk]))
    assert SHOWN not in web(player).get(roster).text
    assert SHOWN in web(player).get(inquiry.character.get_absolute_url()).text
    assert SHOWN in web(player).get(reverse("inquiries", args=[inquiry.character_id])).text


def test_another_player_can_fetch_nothing_of_it(judge, hero, inquiry, web):
    other = make_seat(campaign=judge.campaign)
    answer_inquiry(seat=judge, inquiry_id=inquiry.pk, answer=ANSWER)
    answered = latest_in_effect(judge)
    undo(seat=judge)
    redo(seat=judge, entry_id=answered.pk)
    campaign = f"/api/v1/campaigns/{judge.campaign.pk}"
    for url in (
        hero.get_absolute_url(),
        judge.campaign.get_absolute_url(),
        reverse("journal", args=[judge.campaign.pk]),
        reverse("journal", args=[judge.campaign.pk]) + "?q=under",
        reverse("print-sheet", args=[hero.pk]),
        f"{campaign}/journal/",
        f"{campaign}/inquiries/",
        f"/api/v1/characters/{hero.pk}/",
        f"/api/v1/characters/{hero.pk}/export/",
    ):
        page = web(other).get(url)
        assert page.status_code == 200, url
        assert "cargo" not in page.text, url
        assert "Gull Rock" not in page.text, url


def test_an_answer_is_given_once_unless_it_is_undone(judge, player, inquiry, api):
    url = f"/api/v1/inquiries/{inquiry.pk}/answer/"
    assert "answer" in api(judge).post(url, {"answer": " "}).json()
    assert api(judge).post(url, {"answer": "North"}).json()["answer"] == "North"
    assert api(judge).post(url, {"answer": "South"}).status_code == 400
    api(player).post(f"/api/v1/inquiries/{inquiry.pk}/read/")
    undo(seat=judge)
    reply = api(judge).post(url, {"answer": "South"}).json()
    assert (reply["answer"], reply["read"]) == ("South", False)


def test_questions_have_limits(player, hero):
    for _ in range(MOST_WAITING):
        assert len(ask(player, hero, "?" * 900).question) == QUESTION_LENGTH
    with pytest.raises(Refusal, match="10 questions waiting"):
        ask(player, hero)


def test_the_judges_own_characters_ask_nothing(judge):
    assert ask(judge, make_character(judge, kind="npc")) is None


def test_it_travels_in_the_campaign_file(judge, inquiry):
    answer_inquiry(seat=judge, inquiry_id=inquiry.pk, answer=ANSWER)
    judge.campaign.refresh_from_db()
    moved = import_campaign(user=UserFactory(), data=export_campaign(judge))
    copy = Inquiry.objects.get(character__campaign=moved.campaign)
    assert (copy.question, copy.answer) == (QUESTION, ANSWER)
