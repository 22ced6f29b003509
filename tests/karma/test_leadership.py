"""Leadership adds 50 to a pool for as long as a member on the roster has the talent."""

from contextlib import suppress

import pytest

from campaigns.errors import Refusal
from campaigns.journal.reading import latest_in_effect
from campaigns.journal.undo import redo, undo
from characters.access import changing
from characters.editing.sections import values_of
from characters.editing.services import rewrite, take_form
from characters.models import Character
from characters.services import set_archived
from rules.build import Form
from tests.factories import make_build


@pytest.fixture
def rivet(hero):
    """Has given 30 to a pool."""
    rivet = hero(karma=30)
    rivet.post("pool", name="Fund")
    rivet.post("pool/gifts", amount=30)
    return rivet


@pytest.fixture
def leader(hero, rivet):
    def join(name="Captain"):
        captain = hero(name, karma=0, talents=["Leadership"])
        captain.join(rivet)
        return captain

    return join


def archive(judge, member, archived=True):
    set_archived(seat=judge, character_id=member.id, archived=archived)
    return latest_in_effect(judge).pk


def edit(judge, member, **values):
    with changing(judge, member.id) as (draft, character):
        rewrite(draft, character, values_of(character) | values)


def test_it_goes_and_comes_back_with_an_archived_leader(rivet, leader, judge):
    captain = leader()
    archive(judge, captain)
    assert rivet.karma[1] == 30
    restored = archive(judge, captain, archived=False)
    assert rivet.karma[1] == 80
    undo(seat=judge)
    assert rivet.karma[1] == 30
    redo(seat=judge, entry_id=restored)
    assert rivet.karma[1] == 80


def test_it_follows_the_talent_through_edits_and_stays_in_another_form(rivet, judge):
    edit(judge, rivet, talents=make_build(talents=["Leadership"]).talents)
    assert rivet.karma[1] == 80
    edit(judge, rivet, forms=(Form(id="abcd", name="Giant"),))
    take_form(seat=judge, character_id=rivet.id, form_id="abcd")
    assert rivet.karma[1] == 80
    edit(judge, rivet, talents=())
    assert rivet.karma[1] == 30


def test_two_leaders_add_fifty_whatever_the_order_of_undo(rivet, leader, judge):
    captain, major = leader(), leader("Major")
    first, second = archive(judge, captain), archive(judge, major)
    assert rivet.karma[1] == 30
    for entry in (first, second):
        with suppress(Refusal):
            undo(seat=judge, entry_id=entry)
        led = not all(Character.objects.get(pk=each.id).archived for each in (captain, major))
        assert rivet.karma[1] == (80 if led else 30)
    assert led


def test_undoing_a_loss_gives_back_none_of_a_leader_who_has_gone(rivet, leader, judge, award):
    captain = leader()
    award(amount=-80, characters=[rivet.id])
    loss = latest_in_effect(judge).pk
    archive(judge, captain)
    undo(seat=judge, entry_id=loss)
    assert rivet.karma[1] == 30


def test_founding_again_does_not_renew_what_was_spent(hero, award, judge):
    captain = hero("Captain", karma=0, talents=["Leadership"])
    captain.post("pool", name="Fund")
    award(amount=-30)
    captain.send("delete", "pool")
    captain.post("pool", name="New fund")
    assert captain.karma == (0, 20, 0)
    award(amount=-5)
    undo(seat=judge)
    assert captain.karma == (0, 20, 0)
