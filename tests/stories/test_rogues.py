"""The rogues' gallery, which holds only what the players saw."""

import pytest

from campaigns.errors import Stale
from campaigns.journal.undo import redo, undo
from characters.faces import neutral_face
from characters.health.services import treat_character
from characters.services import set_visibility
from combat.differences.services import set_difference
from combat.encounters.services import discard_encounter
from rules.harm.conditions import Kind
from rules.harm.treatments import Impose
from stories.nights.services import end_night, publish_issue
from stories.rogues.models import RogueRuling
from stories.rogues.selectors import gallery, meetings_told
from stories.rogues.services import set_fate
from tests.factories import CharacterFactory, change_sheet, make_character
from tests.stories.evenings import Brawl, villain


@pytest.fixture
def hero(player):
    return make_character(player, strength=50)


def listed(seat):
    return {rogue.name: rogue.fate for rogue in gallery(seat)}


def test_foes_are_listed_once_the_fight_begins(judge, player, hero):
    fight = Brawl(judge, hero)
    fight.add(villain(judge))
    fight.add(villain(judge, "Shade"), hidden=True)
    fight.add(villain(judge, "Captain Reyes"), side="heroes")
    assert listed(player) == {}
    fight.start()
    assert listed(player) == listed(judge) == {"Bilgewater": "at_large"}


def test_a_name_that_grows_when_folded_still_fits_a_ruling(judge, hero):
    fight = Brawl(judge, hero)
    (foe,) = fight.add(CharacterFactory(seat=judge, name="Thug", kind="npc", unique=False))
    set_difference(seat=judge, encounter_id=fight.encounter.pk, combatant_id=foe, name="ß" * 80)
    fight.start()
    set_fate(seat=judge, rogue_id=gallery(judge)[0].id, fate="jailed")
    RogueRuling.objects.get().clean_fields()
    assert listed(judge) == {"ß" * 80: "jailed"}


@pytest.mark.parametrize(
    ("kind", "fate"),
    [
        (Kind.UNCONSCIOUS, "jailed"),
        (Kind.STUNNED, "jailed"),
        (Kind.SURRENDERED, "jailed"),
        (Kind.RESTRAINED, "jailed"),
        (Kind.FLED, "at_large"),
        (Kind.DEAD, "dead"),
        (None, "at_large"),
    ],
)
def test_the_fate_follows_how_the_fight_ended(judge, player, hero, kind, fate):
    fight = Brawl(judge, hero)
    (foe,) = fight.add(villain(judge))
    fight.start()
    if kind:
        fight.impose(foe, kind, turns=3)
    fight.end()
    assert listed(player) == {"Bilgewater": fate}


def test_what_befalls_a_sheet_in_secret_afterwards_changes_nothing(judge, player, hero):
    fight, foe = Brawl(judge, hero), villain(judge)
    fight.add(foe)
    fight.start()
    fight.end()
    treat_character(seat=judge, character_id=foe.pk, treatment=Impose(Kind.DEAD))
    discard_encounter(**fight.here)
    assert listed(player) == {"Bilgewater": "at_large"}


def test_nobody_is_jailed_when_the_heroes_lose(judge, player, hero):
    fight = Brawl(judge, hero)
    (foe,) = fight.add(villain(judge))
    fight.add(villain(judge, "Madame Fathom"))
    fight.start()
    fight.punch(foe)
    fight.impose(fight.hero, Kind.UNCONSCIOUS, turns=3)
    fight.end()
    assert set(listed(player).values()) == {"at_large"}


def test_copies_are_one_rogue_after_the_named_ones(judge, player, hero):
    fight = Brawl(judge, hero)
    thugs = fight.add(make_character(judge, "Dock thug", kind="npc"), count=3)
    fight.add(villain(judge))
    fight.start()
    fight.punch(thugs[0])
    fight.end()
    boss, henchmen = gallery(player)
    assert (boss.name, henchmen.name) == ("Bilgewater", "Dock thug")
    assert meetings_told(judge.campaign, henchmen)[0].ending == "1 caught, 2 got away"


def test_an_alias_is_a_rogue_of_its_own_until_it_is_unmasked(judge, player, hero, api, web):
    fathom = villain(judge, "Madame Fathom")
    for name, staging in (("The reef", {}), ("The auction", {"alias": "The Buyer"})):
        fight = Brawl(judge, hero, name)
        (foe,) = fight.add(fathom, **staging)
        fight.start()
        fight.end()
    buyer, _ = gallery(player)
    assert (buyer.face, buyer.label, len(buyer.meetings)) == (neutral_face(), "Unknown", 1)
    told = api(player).get(f"/api/v1/rogues/{foe}/").text + web(player).get(f"/rogues/{foe}/").text
    assert "Fathom" not in told
    assert str(fathom.pk) not in told
    assert "Madame Fathom" in web(judge).get(f"/rogues/{foe}/").text

    last = Brawl(judge, hero, "The vault")
    (again,) = last.add(fathom, alias="The Buyer")
    last.start()
    last.stage(again, alias="")
    (one,) = gallery(player)
    assert (one.name, one.aliases, len(one.meetings)) == ("Madame Fathom", ["The Buyer"], 3)
    undo(seat=judge)
    assert listed(player).keys() == {"The Buyer", "Madame Fathom"}


def test_a_mask_taken_off_out_of_sight_ties_nothing(judge, player, hero):
    fight = Brawl(judge, hero)
    (foe,) = fight.add(villain(judge), alias="A figure", hidden=True)
    fight.start()
    fight.stage(foe, hidden=False, alias="")
    assert gallery(player)[0].aliases == []


def test_one_who_slips_away_stays_but_a_reveal_taken_back_does_not(judge, player, hero):
    fight = Brawl(judge, hero)
    (seen,) = fight.add(villain(judge, endurance=100), alias="A figure")
    (slip,) = fight.add(villain(judge, "Shade"), hidden=True)
    fight.start()
    fight.punch(seen, attack=1)
    fight.stage(seen, hidden=True)
    fight.stage(seen, alias="")
    fight.impose(seen, Kind.DEAD)
    fight.stage(slip, hidden=False)
    fight.stage(slip, hidden=True)
    fight.end()
    assert listed(player) == {"A figure": "at_large"}


def test_the_judges_word_stands_until_they_meet_again(judge, player, hero):
    fight, sheet = Brawl(judge, hero), villain(judge)
    (foe,) = fight.add(sheet)
    fight.start()
    fight.end()
    rogue_id = gallery(judge)[0].id
    set_fate(seat=judge, rogue_id=rogue_id, fate="reformed", was="at_large")
    with pytest.raises(Stale):
        set_fate(seat=judge, rogue_id=rogue_id, fate="dead", was="at_large")
    set_fate(seat=judge, rogue_id=rogue_id, fate="left_out")
    assert (listed(player), listed(judge)) == ({}, {"Bilgewater": "left_out"})
    undo(seat=judge)
    assert listed(player) == {"Bilgewater": "reformed"}
    again = Brawl(judge, hero, "The relapse")
    again.add(sheet)
    again.start()
    assert listed(player) == {"Bilgewater": "at_large"}
    assert str(gallery(player)[0].id) == foe


def test_it_fills_a_players_pages_and_their_search(judge, player, hero, web, api):
    fight = Brawl(judge, hero)
    (foe,) = fight.add(villain(judge), alias="<i>Él</i>")
    home = judge.campaign.get_absolute_url()
    assert "mugshots" not in web(player).get(home).text
    fight.start()
    for page in ("", "roster/", "rogues/"):
        assert "“&lt;i&gt;Él" in web(player).get(home + page).text
    search = f"/api/v1{home}search/"
    assert [hit["id"] for hit in api(player).get(search, {"q": "el"}).json()["results"]] == [foe]
    assert api(player).get(search, {"q": "bilge"}).json()["results"] == []
    assert api(judge).patch(f"/api/v1/rogues/{foe}/", {"fate": "dead"}).json()["fate"] == "dead"


def test_players_keep_the_name_that_they_met_until_the_sheet_is_revealed(judge, player, hero, web):
    first, buyer = Brawl(judge, hero), villain(judge, "The Byer")
    (foe,) = first.add(buyer)
    change_sheet(judge, buyer, name="The Buyer")
    first.start()
    first.end()
    face = gallery(player)[0].face
    change_sheet(judge, buyer, name="Mayor Crab")
    redo(seat=judge, entry_id=undo(seat=judge).pk)
    change_sheet(judge, buyer, name="Mayor Quill")
    second = Brawl(judge, hero, "The vault")
    second.punch(*second.add(buyer))
    second.start()
    second.end()
    issue = publish_issue(seat=judge, issue_id=end_night(seat=judge).pk)
    home = judge.campaign.get_absolute_url()
    pages = [home, f"{home}journal/", f"{home}search/?q=e", f"/rogues/{foe}/"]
    pages += [row.get_absolute_url() for row in (first.encounter, second.encounter, issue)]
    for page in pages:
        text = web(player).get(page).text
        assert ("The Buyer" in text, "Mayor" in text) == (True, False), page
    assert gallery(player)[0].face == face
    assert "Mayor Quill" in web(judge).get(f"/rogues/{foe}/").text
    for visibility in ("known", "hidden"):
        set_visibility(seat=judge, character_id=buyer.pk, visibility=visibility)
        assert list(listed(player)) == ["Mayor Quill"]


def test_a_foe_who_was_in_sight_as_the_fight_began_got_away_by_hiding(judge, player, hero):
    fight = Brawl(judge, hero)
    (ghost,) = fight.add(villain(judge, "Ghost"))
    (early,) = fight.add(villain(judge, "Hidden in time"))
    fight.stage(early, hidden=True)
    fight.start()
    fight.stage(ghost, hidden=True)
    fight.end()
    assert listed(player) == {"Ghost": "at_large"}
    assert "Ghost" in end_night(seat=judge).story
