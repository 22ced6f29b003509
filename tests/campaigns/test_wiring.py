"""The startup checks catch what the journal would otherwise lose without a word."""

import gc
from dataclasses import replace

import pytest
from django.core.checks import run_checks

from campaigns.journal import checks
from campaigns.journal.lines import SENTENCE_MODULES
from campaigns.journal.registry import KINDS
from campaigns.members.services import DEPARTURES
from characters.departures import settle_heroes
from characters.models import Vitals
from rules.events import Event
from uhweb.sharing.services import revoke_for_leaver


def faults():
    return [error.msg for error in run_checks(tags=["journal"])]


def test_the_project_passes_its_checks():
    assert faults() == []


def test_a_field_is_journaled_without_being_named():
    columns = {field.attname for field in Vitals._meta.fields}
    assert set(KINDS["vitals"].fields) == columns - {"id", "campaign_id"}


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"fields": ("team",)}, "“tag_text” is neither journaled nor exempt"),
        ({"exempt": {"character": " "}}, "“character” is exempt, with no reason"),
        ({"exempt": {"character": "Fixed.", "gone": "Fixed."}}, "there is no such field"),
    ],
)
def test_a_field_must_be_journaled_or_exempt_for_a_reason(monkeypatch, changes, fault):
    monkeypatch.setitem(KINDS, "labels", replace(KINDS["labels"], **changes))
    (found,) = faults()
    assert fault in found


def test_a_model_that_can_be_retracted_must_be_journaled(monkeypatch):
    monkeypatch.delitem(KINDS, "loan")
    assert faults() == ["It can be retracted, but is not journaled."]


def test_an_event_must_have_a_sentence():
    class Unspoken(Event, frozen=True, tag="test.unspoken"):
        pass

    found = faults()
    # Python lists it among Event's subclasses until it is collected.
    del Unspoken
    gc.collect()
    assert found == ["It has no sentence, or shares its tag with another event."]


def test_a_module_of_sentences_must_be_listed(monkeypatch):
    monkeypatch.setattr(checks, "SENTENCE_MODULES", SENTENCE_MODULES - {"stories.notes.events"})
    assert "stories.notes.events, which is not in SENTENCE_MODULES" in faults()[0]


def test_a_leavers_links_are_revoked_while_the_heroes_are_still_theirs():
    assert DEPARTURES.index(revoke_for_leaver) < DEPARTURES.index(settle_heroes)
