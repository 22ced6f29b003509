"""A reveal that is taken back leaves nothing in what players can fetch."""

import pytest

from campaigns.journal import reading
from campaigns.journal.undo import redo, undo
from campaigns.seats import seat_of
from characters.health.services import treat_character
from characters.services import set_visibility
from combat.encounters.combatants import Entrant, remove_combatant, stage_combatant
from combat.encounters.services import change_encounter, create_encounter, discard_encounter
from combat.table_link import make_link
from rules.combat import actions
from rules.harm.treatments import Damage
from stories.notes.services import edit_note, remove_note, share_note, write_note
from tests.factories import make_character
from tests.pages.scenes import Scene
from uhweb.clock.passing import Move
from uhweb.clock.services import move_clock
from uhweb.journal.search import find

SECRET = "Quisling"


@pytest.fixture
def leaks(judge, player, web):
    """leaks(*more_pages) lists where a player meets the secret's name."""
    client, campaign = web(player), judge.campaign.get_absolute_url()
    api = f"/api/v1/campaigns/{judge.campaign.pk}/"
    pages = [campaign + page for page in ("", "journal/", "notes/", "roster/")]
    pages += [api + page for page in ("journal/", "characters/", "encounters/", "notes/")]
    pages.append(f"/table/{make_link(seat=judge).code}/")

    def where(*more):
        replies = {page: client.get(page, follow=True) for page in (*pages, *more)}
        assert {reply.status_code for reply in replies.values()} == {200}
        found = [page for page, reply in replies.items() if SECRET in reply.text]
        return found + ["search"] * bool(find(player, q=SECRET).stories)

    return where


def told(seat):
    stories = reading.stories(seat, reading.entries_for(seat).reverse())
    return [line.text for story in stories for line in story.lines]


def latest(judge):
    return reading.entries_for(judge).first()


TAKE_NOTE_BACK = {
    "undone": lambda judge, note: undo(seat=judge),
    "hidden": lambda judge, note: share_note(seat=judge, note_id=note.pk, shared=False),
    "removed": lambda judge, note: remove_note(seat=judge, note_id=note.pk),
}


@pytest.mark.parametrize("how", TAKE_NOTE_BACK)
@pytest.mark.parametrize("written_shared", [False, True])
def test_a_note_taken_back_leaves_no_trace(judge, player, leaks, how, written_shared):
    note = write_note(seat=judge, title=SECRET, kind="handout", shared=written_shared)
    share_note(seat=judge, note_id=note.pk, shared=True)
    assert "search" in leaks()
    revision = seat_of(player.user, judge.campaign.pk).revision

    TAKE_NOTE_BACK[how](judge, note)

    assert leaks() == []
    assert seat_of(player.user, judge.campaign.pk).revision > revision
    assert any(SECRET in line for line in told(judge))


def test_the_players_read_of_it_again_once_the_taking_back_is_reversed(judge, player):
    note = write_note(seat=judge, title=SECRET)
    share_note(seat=judge, note_id=note.pk, shared=True)
    sharing, line = latest(judge), f"The Judge shares “{SECRET}”."
    share_note(seat=judge, note_id=note.pk, shared=False)
    undo(seat=judge)
    assert told(player) == [line]
    undo(seat=judge)
    assert told(player) == []
    redo(seat=judge, entry_id=sharing.pk)
    assert told(player) == [line, f"Undone: {line}", f"Redone: {line}"]


@pytest.mark.parametrize("how", ["undone", "hidden"])
def test_sharing_it_again_under_another_title_does_not_bring_back_the_first(judge, player, how):
    note = write_note(seat=judge, title=SECRET)
    share_note(seat=judge, note_id=note.pk, shared=True)
    TAKE_NOTE_BACK[how](judge, note)
    edit_note(seat=judge, note_id=note.pk, version=note.version, title="A letter")
    share_note(seat=judge, note_id=note.pk, shared=True)
    assert told(player) == ["The Judge shares “A letter”."]


def test_a_player_can_still_undo_removing_their_own_note(player):
    note = write_note(seat=player, title="Clues")
    remove_note(seat=player, note_id=note.pk)
    assert reading.story_of(player, undo(seat=player)).headline.startswith("“Clues” is taken")


@pytest.fixture
def npc(judge):
    return make_character(judge, SECRET, kind="npc", unique=True)


@pytest.mark.parametrize("undone", [False, True])
def test_an_npc_taken_back_goes_with_all_that_was_told_of_them(judge, player, npc, leaks, undone):
    hero = make_character(player)
    set_visibility(seat=judge, character_id=npc.pk, visibility="shown")
    reveal = latest(judge)
    for character in (npc, hero):
        treat_character(seat=judge, character_id=character.pk, treatment=Damage(7))
    move_clock(seat=judge, move=Move(1, "days"))
    before = told(player)
    assert "search" in leaks()

    if undone:
        undo(seat=judge, entry_id=reveal.pk)
    else:
        set_visibility(seat=judge, character_id=npc.pk, visibility="hidden")

    assert leaks(hero.get_absolute_url()) == []
    assert told(player) == [line for line in before if SECRET not in line]


def test_a_sheet_closed_again_takes_its_numbers_with_it(judge, player, npc):
    set_visibility(seat=judge, character_id=npc.pk, visibility="shown")
    treat_character(seat=judge, character_id=npc.pk, treatment=Damage(17))
    assert find(player, q="17").stories
    set_visibility(seat=judge, character_id=npc.pk, visibility="known")
    assert find(player, q=SECRET).stories
    assert not find(player, q="17").stories


@pytest.mark.parametrize("how", ["publishing undone", "making undone", "discarded"])
def test_an_encounter_taken_back_leaves_no_trace(judge, npc, leaks, how):
    drafted, entrants = how == "publishing undone", [Entrant(character=npc.pk)]
    fight = create_encounter(seat=judge, name=f"{SECRET}’s lair", draft=drafted, entrants=entrants)
    change_encounter(seat=judge, encounter_id=fight.pk, draft=False)
    assert "search" in leaks()
    if how == "discarded":
        discard_encounter(seat=judge, encounter_id=fight.pk)
    else:
        undo(seat=judge)
    assert leaks() == []


@pytest.fixture
def scene(judge, player):
    scene = Scene(judge)
    (scene.hero,) = scene.add(make_character(player))
    scene.do(actions.Advance())
    return scene


@pytest.mark.parametrize("undone", [False, True])
@pytest.mark.parametrize(
    ("cover", "lifted"), [({"hidden": True}, {"hidden": False}), ({"alias": "X"}, {"alias": ""})]
)
def test_a_combatant_covered_again_leaves_no_trace(scene, npc, leaks, cover, lifted, undone):
    (foe,) = scene.add(npc, **cover)
    stage_combatant(combatant_id=foe, **lifted, **scene.here)
    assert "search" in leaks()
    if undone:
        undo(seat=scene.judge)
    else:
        stage_combatant(combatant_id=foe, **cover, **scene.here)
    assert leaks(scene.encounter.get_absolute_url()) == []


@pytest.mark.parametrize("how", ["undone", "removed", "hidden", "masked"])
def test_a_combatant_added_in_plain_sight_by_mistake_leaves_no_trace(scene, npc, leaks, how):
    (foe,) = scene.add(npc)
    assert "search" in leaks()
    {
        "undone": lambda: undo(seat=scene.judge),
        "removed": lambda: remove_combatant(combatant_id=foe, **scene.here),
        "hidden": lambda: stage_combatant(combatant_id=foe, hidden=True, **scene.here),
        "masked": lambda: stage_combatant(combatant_id=foe, alias="A figure", **scene.here),
    }[how]()
    assert leaks(scene.encounter.get_absolute_url()) == []


def test_undoing_a_reveal_covers_what_the_foe_did_since(scene, player, npc, leaks):
    (foe,) = scene.add(npc, hidden=True)
    stage_combatant(combatant_id=foe, hidden=False, **scene.here)
    reveal = latest(scene.judge)
    scene.punch(foe, scene.hero, attack=70)
    scene.do(actions.NewTurn())
    undo(seat=scene.judge, entry_id=reveal.pk)
    assert leaks(scene.encounter.get_absolute_url()) == []
    assert "Rivet takes 10 damage." in told(player)


def test_a_foe_who_has_fought_in_sight_does_not_take_the_story_away(scene, player, npc):
    (foe,) = scene.add(npc)
    scene.punch(foe, scene.hero, attack=70)
    before = told(player)
    stage_combatant(combatant_id=foe, hidden=True, **scene.here)
    remove_combatant(combatant_id=foe, **scene.here)
    scene.do(actions.Finish())
    discard_encounter(**scene.here)
    assert told(player)[: len(before)] == before
