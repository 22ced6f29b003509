import pytest

from campaigns.errors import Forbidden, Refusal
from campaigns.journal import reading
from campaigns.journal.undo import redo, undo
from campaigns.journal.writing import writing
from campaigns.models import Change
from campaigns.seats import seat_of
from characters.access import visible_characters
from characters.health.services import treat_character
from characters.karma.services import adjust_karma
from characters.rolls.services import RollOrder, roll
from rules.harm.treatments import Damage
from rules.tries import Try
from tests.factories import make_character


@pytest.fixture
def hero(player):
    """Health 40, Karma 30."""
    return make_character(player)


def wound(seat, character, amount, **dice):
    treat_character(seat=seat, character_id=character.pk, treatment=Damage(amount), dice=dice)
    return reading.entries_for(seat).first()


def damage_of(character):
    character.vitals.refresh_from_db()
    return character.vitals.damage


def test_an_entry_holds_only_the_fields_that_changed(judge, hero):
    wound(judge, hero, 2)  # A first wound also starts the healing.
    changes = Change.objects.filter(entry=wound(judge, hero, 5)).exclude(field="")
    assert list(changes.values_list("kind", "field", "before", "after")) == [
        ("vitals", "damage", 2, 7)
    ]


def test_nested_services_make_one_entry_and_fail_together(judge, hero):
    def wound_twice(second):
        with writing(judge):
            treat_character(seat=judge, character_id=hero.pk, treatment=Damage(3))
            adjust_karma(seat=judge, character_id=hero.pk, amount=second)

    with pytest.raises(Refusal):
        wound_twice(0)
    assert (damage_of(hero), judge.campaign.entries.count()) == (0, 1)
    wound_twice(4)
    assert (damage_of(hero), judge.campaign.entries.count()) == (3, 2)


def test_the_judge_undoes_many_steps_deep(judge, hero):
    for amount in (1, 2, 3):
        wound(judge, hero, amount)
    left = []
    for _ in range(3):
        undo(seat=judge)
        left.append(damage_of(hero))
    assert left == [3, 1, 0]


def test_an_old_change_can_be_undone_past_unrelated_ones(judge, hero):
    other = make_character(judge, "Petrel")
    first = wound(judge, hero, 5)
    wound(judge, other, 7)
    undo(seat=judge, entry_id=first.pk)
    assert (damage_of(hero), damage_of(other)) == (0, 7)


def test_a_later_change_to_the_same_field_stands_in_the_way_until_it_is_undone(judge, hero):
    first, second = wound(judge, hero, 5), wound(judge, hero, 7)
    with pytest.raises(Refusal, match="Rivet takes 7 damage"):
        undo(seat=judge, entry_id=first.pk)
    undo(seat=judge, entry_id=second.pk)
    undo(seat=judge, entry_id=first.pk)
    assert damage_of(hero) == 0


def test_a_character_in_use_cannot_be_unmade(judge, hero):
    made = reading.latest_in_effect(judge)
    roll(seat=judge, character_id=hero.pk, order=RollOrder(attempt=Try(trait="agility")))
    with pytest.raises(Refusal, match="stands in the way"):
        undo(seat=judge, entry_id=made.pk)


def test_an_unmade_character_comes_back_whole(judge, hero):
    made = undo(seat=judge)
    assert not visible_characters(judge).exists()
    redo(seat=judge, entry_id=made.pk)
    back = visible_characters(judge).get()
    assert (back.build, back.karma.balance) == (hero.build, 30)


def test_redo_never_rerolls(judge, hero):
    entry = wound(judge, hero, 40, zero_health=99, out_for=4)
    hero.vitals.refresh_from_db()
    knocked_out = (hero.vitals.state, hero.vitals.wakes_at)
    undo(seat=judge)
    redo(seat=judge, entry_id=entry.pk)
    hero.vitals.refresh_from_db()
    assert (hero.vitals.state, hero.vitals.wakes_at) == knocked_out == ("out", 24)


def test_redo_goes_in_order(judge, hero):
    first, second = wound(judge, hero, 5), wound(judge, hero, 7)
    undo(seat=judge)
    undo(seat=judge)
    with pytest.raises(Refusal, match="Redo that first"):
        redo(seat=judge, entry_id=second.pk)
    redo(seat=judge, entry_id=first.pk)
    redo(seat=judge, entry_id=second.pk)
    assert damage_of(hero) == 12


def test_undo_posts_karma_back_unless_that_would_overdraw(judge, hero):
    adjust_karma(seat=judge, character_id=hero.pk, amount=20)
    award = reading.latest_in_effect(judge)
    adjust_karma(seat=judge, character_id=hero.pk, amount=-45)
    with pytest.raises(Refusal, match="only 5"):
        undo(seat=judge, entry_id=award.pk)
    undo(seat=judge)
    undo(seat=judge)
    assert list(hero.karma.postings.values_list("amount", flat=True)) == [30, 20, -45, 45, -20]


def test_a_player_undoes_only_their_own_latest_change(judge, player, hero):
    other = make_character(player, "Petrel")
    older, _, judges = wound(player, hero, 1), wound(player, other, 2), wound(judge, hero, 3)
    for entry in (older, judges):
        with pytest.raises(Forbidden):
            undo(seat=player, entry_id=entry.pk)
    undo(seat=player)
    assert (damage_of(hero), damage_of(other)) == (4, 0)


def test_a_player_cannot_undo_a_roll_and_the_judges_undo_leaves_it_in_view(judge, player, hero):
    order = RollOrder(attempt=Try(trait="agility"), die=12)
    entry = roll(seat=player, character_id=hero.pk, order=order)
    with pytest.raises(Forbidden):
        undo(seat=player)
    undo(seat=judge)
    story = reading.story_of(player, reading.entry_for(player, entry.pk))
    assert (story.undone, story.lines[0].badge.face) == (True, "12")


def test_secret_entries_and_their_undo_leave_the_players_revision_alone(judge, player):
    def revisions():
        return [seat_of(seat.user, judge.campaign.pk).revision for seat in (judge, player)]

    wound(judge, make_character(judge, kind="npc"), 5)
    undo(seat=judge)
    assert revisions() == [3, 0]


def test_the_api_pages_through_the_journal_and_undoes_by_id(judge, hero, api, monkeypatch):
    monkeypatch.setattr(reading, "PAGE_SIZE", 2)
    entry = [wound(judge, hero, amount) for amount in (1, 2)][-1]
    base, client = f"/api/v1/campaigns/{judge.campaign.pk}", api(judge)
    first = client.get(f"{base}/journal/").json()
    second = client.get(first["next"]).json()
    assert [story["text"] for story in first["results"] + second["results"]] == [
        "Rivet takes 2 damage.",
        "Rivet takes 1 damage.",
        "Rivet joins the roster.",
    ]
    assert second["next"] is None
    assert client.post(f"{base}/undo/", {"entry": entry.pk}).json()["undone"]
    assert client.post(f"{base}/undo/", {"entry": entry.pk}).status_code == 400
