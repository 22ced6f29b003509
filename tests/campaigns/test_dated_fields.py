"""Undo knows every field that holds a game time, however deep in its JSON."""

import re

import pytest
from django.db import models

from campaigns.journal.registry import KINDS
from campaigns.models import Change
from characters.health.services import treat_character
from rules.harm.conditions import Kind
from rules.harm.treatments import Impose
from rules.loans import DAY
from tests.factories import make_character
from tests.releases import seasoned
from uhweb.clock.dependencies import ON_THE_CLOCK

LONG_AGO = 987_654_321
"""No amount of Karma or damage comes near it, so a number that does is a time."""

STANDS_FOR = {("campaign", "clock"): None, ("loan", "taken_at"): ("loan", "present")}
"""The clock itself, and a time that is fixed when its row is made."""

KNOWN = {(kind, field) for kind, fields in ON_THE_CLOCK.items() for field in fields}


def unknown(fields):
    return {STANDS_FOR.get(field, field) for field in fields} - KNOWN - {None}


def holds_a_time(value):
    numbers = re.findall(r"(?<![\w-])\d{9}(?![\w-])", str(value))
    return any(0 <= int(number) - LONG_AGO < 365 * DAY for number in numbers)


def test_only_journaled_fields_are_listed():
    assert {(kind.name, field) for kind in KINDS.values() for field in kind.fields} >= KNOWN


def test_every_column_of_the_clocks_type_is_listed():
    columns = {
        (kind.name, field.name)
        for kind in KINDS.values()
        for field in kind.model._meta.fields
        if type(field) is models.BigIntegerField and not field.name.endswith("revision")
    }
    assert not unknown(columns)


@pytest.mark.system
def test_a_season_of_play_leaves_a_time_in_no_other_field(db, api, monkeypatch):
    make_seat = seasoned.make_seat
    monkeypatch.setattr(
        seasoned, "make_seat", lambda **given: make_seat(campaign__clock=LONG_AGO, **given)
    )
    judge = seasoned.play_a_season(api)
    for kind in (Kind.CUSTOM, Kind.STUNNED, Kind.UNCONSCIOUS):
        hero, treatment = make_character(judge, kind.name), Impose(kind, "Dazed", turns=3)
        treat_character(seat=judge, character_id=hero.pk, treatment=treatment)
    dated = {
        (kind.name, field)
        for kind in KINDS.values()
        for row in kind.model._default_manager.values()
        for field, value in row.items()
        if holds_a_time(value)
    }
    dated |= {(c.kind, c.field) for c in Change.objects.all() if holds_a_time(c.after)}
    assert {("vitals", "marks"), ("vitals", "wakes_at"), ("loan", "taken_at")} <= dated
    assert not unknown(dated)
