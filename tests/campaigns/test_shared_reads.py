import pickle
from copy import deepcopy

import pytest
from django.db import transaction

from campaigns.journal import reading
from campaigns.journal.undo import undo
from campaigns.live.shared_reads import shared_read, shared_read_for
from campaigns.seats import seat_of
from characters.rolls.services import RollOrder, roll
from combat.maps.services import set_up_map
from combat.table import watch_table
from rules.combat import actions
from rules.harm.treatments import Damage
from rules.tries import Try
from stories.handouts.selectors import just_given
from stories.handouts.services import give_handout, mark_read
from stories.notes.services import write_note
from tests.factories import make_character, make_seat
from tests.pages.scenes import Scene
from uhweb.pages.dock import dock_for
from uhweb.pages.stirrings import stirrings_in

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_read_serves_every_caller_until_the_revision_rises(judge):
    campaign, answers = judge.campaign, iter([["first"], ["second"]])

    def read():
        return shared_read(campaign, "news", lambda: next(answers))

    assert read() == read() == ["first"]
    campaign.revision += 1
    assert read() == ["second"]


def test_a_read_for_a_seat_is_shared_only_within_its_role(judge, player):
    def read(seat):
        return shared_read_for(seat, "news", lambda reader: reader.user.username)

    teammate = make_seat(campaign=judge.campaign)
    assert [read(judge), read(player), read(teammate)] == ["judge", "player", "player"]


def test_what_a_transaction_reads_is_not_shared(judge):
    with transaction.atomic():
        shared_read(judge.campaign, "news", lambda: "rolled back")

    assert shared_read(judge.campaign, "news", lambda: "kept") == "kept"


def test_a_player_who_reads_after_the_judge_gets_no_secret(judge, player, web):
    scene = Scene(judge)
    (shade,) = scene.add(make_character(judge, "Shade", kind="npc", unique=True), hidden=True)
    scene.do(actions.Advance())
    scene.do(actions.Treat((shade,), Damage(1)))
    tracker = scene.encounter.get_absolute_url()

    assert "Shade" in web(judge).get(tracker).text
    assert "Shade" not in web(player).get(tracker).text


def test_a_dock_loads_nothing_more_into_the_heroes_that_it_shares(judge, player):
    hero = make_character(player, karma=100)
    roll(
        seat=player,
        character_id=hero.pk,
        order=RollOrder(attempt=Try(trait="strength"), karma=True, die=20),
    )
    seat = seat_of(player.user, player.campaign.pk)
    (shared,) = stirrings_in(seat.campaign).played
    before = deepcopy(shared)

    assert dock_for(seat, None).question.character_id == hero.pk
    assert shared.get_deferred_fields() == before.get_deferred_fields()
    assert shared._state.fields_cache.keys() == before._state.fields_cache.keys()


def test_drawing_a_fight_changes_no_shared_row(judge, player, web):
    scene = Scene(judge)
    (rivet,) = scene.add(make_character(player))
    thugs = scene.add(make_character(judge, "Thug", kind="npc"), count=2)
    set_up_map(**scene.here)
    scene.do(actions.Advance())
    scene.punch(rivet, thugs[0], attack=99)
    campaign = seat_of(judge.user, judge.campaign.pk).campaign
    rows = watch_table(scene.table.encounter, campaign).rows
    before = pickle.dumps(rows)

    for seat in (judge, player):
        assert web(seat).get(scene.encounter.get_absolute_url()).status_code == 200

    assert pickle.dumps(rows) == before


def afresh(seat):
    return seat_of(seat.user, seat.campaign.pk)


@pytest.mark.parametrize("to_all", [True, False])
def test_only_a_player_with_an_unread_handout_looks_for_one(
    judge, player, to_all, django_assert_num_queries
):
    other = make_seat(campaign=judge.campaign)
    clue = write_note(seat=judge, kind="clue", title="A glove", text="")
    to = None if to_all else [player.user.username]
    give_handout(seat=judge, note_id=clue.pk, to=to)
    assert just_given(afresh(player)) == clue
    assert just_given(afresh(other)) == (clue if to_all else None)

    mark_read(seat=player, note_id=clue.pk)
    assert just_given(afresh(player)) is None
    give_handout(seat=judge, note_id=clue.pk, to=[other.user.username])
    player = afresh(player)
    assert just_given(afresh(other)) == clue
    with django_assert_num_queries(0):
        assert just_given(player) is None

    give_handout(seat=judge, note_id=clue.pk, to=to)
    assert just_given(afresh(player)) == clue


def test_the_newest_move_gives_the_undo_and_redo_without_a_query(judge, django_assert_num_queries):
    scene = Scene(judge)
    (thug,) = scene.add(make_character(judge, "Thug", kind="npc"))
    scene.do(actions.Treat((thug,), Damage(1)))
    seat = afresh(judge)
    log = list(reading.entries_for(seat))
    with django_assert_num_queries(0):
        offer, redo = reading.offers_after(seat, log)
    assert (offer.id, redo) == (log[0].pk, None)

    undo(seat=seat, entry_id=offer.id)
    seat = afresh(judge)
    for entries in (log, list(reading.entries_for(seat))):
        assert [story.id for story in reading.offers_after(seat, entries)] == [log[1].pk, offer.id]
