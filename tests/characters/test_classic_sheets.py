"""What the classic edition has, as a sheet and its drawers show it."""

import re

import pytest
from django.urls import reverse

from campaigns.models import Role
from characters.access import character_for
from characters.bodies import body_of
from characters.custom.composing import Composer
from characters.health.services import treat_character
from characters.rolls.forms import stat_choices
from rules import mechanics as kinds
from rules.catalogs import CATALOGS
from rules.descriptions import describe
from rules.editions import EDITIONS
from rules.harm.conditions import Kind
from rules.harm.treatments import Damage, Impose
from rules.stats import Stat
from stories.adventures.plans import CallPlan
from stories.adventures.services import add_cue, add_scene, create_adventure
from tests.characters.editions import LACKING, switch
from tests.characters.editor_page import Controls
from tests.factories import make_character, make_seat
from uhweb.clock.passing import Move
from uhweb.clock.services import move_clock

CLASSIC = EDITIONS["classic"]


@pytest.fixture
def judge(db):
    return make_seat(role=Role.JUDGE, campaign__edition_key="classic")


@pytest.fixture
def words(web, judge):
    def words(route, *args, **query):
        page = web(judge).get(reverse(route, args=args), query).text
        return " ".join(re.sub(r"<[^>]*>", " ", page).split())

    return words


def test_the_sheet_and_the_paper_give_classic_figures(words, judge):
    hero = make_character(judge, strength=75, endurance=4, lwr=100)
    sheet, paper = words("sheet", hero.pk), words("print-sheet", hero.pk)

    assert "Lifts Monstrous Strength 80 tons" in sheet
    assert "Runs Poor Endurance 2 areas a turn" in sheet
    assert "Leaps Monstrous Strength 75 feet" in sheet
    assert "Leaps 75 feet" in paper
    assert "Monstrous · up to 80 tons" in words("roll", hero.pk, "strength")


def test_the_outlook_has_hourly_healing_and_the_one_recovery_of_a_day(words, judge):
    hero = make_character(judge, endurance=20, strength=50)
    treat_character(seat=judge, character_id=hero.pk, treatment=Damage(30))
    assert "Heals 20 points an hour. Recovers 20 after 10 turns" in words("sheet", hero.pk)

    move_clock(seat=judge, move=Move(10, "turns"))
    treat_character(seat=judge, character_id=hero.pk, treatment=Damage(30))
    assert "Has had the day’s recovery." in words("sheet", hero.pk)


def test_a_purchase_three_ranks_below_is_automatic_and_a_loan_runs_its_number(words, judge):
    hero = make_character(judge)  # Typical Resources.

    assert "Anything 3 ranks cheaper is automatic" in words("resources", hero.pk)
    assert "is automatic" in words("buy", hero.pk, name="Gum", price=1, shift=1, preview=1)
    loan = words("buy", hero.pk, name="Van", price=4, shift=0, loan="on", preview=1)
    assert "10 monthly payments" in loan


def test_no_entry_on_offer_is_worded_with_what_classic_lacks():
    entries = [e for key, catalog in CATALOGS.items() if key != "quirks" for e in catalog]
    lines = [describe(m, edition=CLASSIC) for entry in entries for m in entry.mechanics]
    doubled = re.compile(r"\b([A-Z]\w+)(?:,| or| and) \1\b")

    assert [line for line in lines if LACKING.search(line) or doubled.search(line)] == []


@pytest.mark.parametrize(
    "effect",
    [
        kinds.Bonus(1, on=(Stat.BALANCE, Stat.OFFENSE, Stat.DEFENSE)),
        kinds.Affliction(Stat.WILLPOWER, kinds.Outcome.STUN),
        kinds.Use((kinds.Hurt(),), roll=kinds.PowerRoll(Stat.LOGIC, (Stat.STAMINA,))),
    ],
)
def test_the_composer_shows_abilities_and_keeps_the_halves_behind_them(effect):
    composer = Composer(effect, (), CLASSIC)
    (form,) = composer.forms()
    sent = Controls(str(form)).values
    many = {
        name
        for name, field in form.fields.items()
        if getattr(field.widget, "allow_multiple_selected", False)
    }
    data = {name: values if name in many else values[0] for name, values in sent.items()}

    assert not LACKING.search(str(form))
    assert not {value for values in sent.values() for value in values} & {"bal", "will", "log"}
    assert composer.filled_in(data).effect == effect


def test_a_planned_roll_on_a_half_is_listed_as_its_ability():
    choices = dict(stat_choices(CLASSIC, "alt"))

    assert (choices["alt"], "intuition" in choices, len(choices)) == ("Intuition", False, 10)


def test_a_character_read_for_a_seat_knows_its_edition_with_no_query(
    judge, django_assert_num_queries
):
    hero = character_for(judge, make_character(judge).pk)
    with django_assert_num_queries(0):
        assert body_of(hero).edition == CLASSIC


def test_a_call_prepared_on_a_half_keeps_it_through_an_edit(web, judge):
    adventure = create_adventure(seat=judge, name="The Bell")
    scene = add_scene(seat=judge, adventure_id=adventure.pk, name="The docks")
    cue = add_cue(seat=judge, scene_id=scene.pk, plan=CallPlan(stat=Stat.ALERTNESS))
    client, url = web(judge, htmx=True), reverse("cue", args=[cue.pk])
    client.post(url, Controls(client.get(url).text).values | {"purpose": "To hear it"})

    cue.refresh_from_db()
    assert (cue.plan["stat"], cue.plan["purpose"]) == ("alt", "To hear it")


@pytest.mark.parametrize("route", ["sheet", "edit-character", "print-sheet"])
def test_an_earlier_burnout_is_told_of_only_where_it_counts(web, judge, route):
    hero = make_character(judge, "Cinder")
    hero.vitals.hyper = {"endurance_burned": 4}
    hero.vitals.save()
    for edition, told in (("core", True), ("classic", False)):
        switch(edition, judge)
        assert ("burnout" in web(judge).get(reverse(route, args=[hero.pk])).text.lower()) is told


@pytest.mark.parametrize(("edition", "shown"), [("core", "20 Ex"), ("classic", "25 Ex")])
def test_a_sheet_shows_lost_endurance_and_paper_does_not(words, judge, edition, shown):
    switch(edition, judge)
    hero = make_character(judge, endurance=30)
    treat_character(seat=judge, character_id=hero.pk, treatment=Impose(Kind.IMPAIRED))
    sheet = words("sheet", hero.pk)
    assert f"Endurance {shown}" in sheet
    assert "Endurance ▼ Down from 30 for now" in sheet
    assert "Endurance Remarkable 30" in words("print-sheet", hero.pk)
