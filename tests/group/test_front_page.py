from characters.stunts.services import propose_stunt
from combat.encounters.combatants import Entrant
from combat.encounters.services import create_encounter
from combat.play.services import perform
from rules.combat.actions import Advance
from stories.notes.services import write_note
from tests.factories import make_character


def test_a_returning_player_sees_the_fight_their_hero_and_what_happened(judge, player, web):
    hero = make_character(player, "Rivet")
    fight = create_encounter(seat=judge, name="Pier 9", entrants=[Entrant(character=hero.pk)])
    perform(seat=judge, encounter_id=fight.pk, action=Advance())
    write_note(seat=judge, title="Ransom note", kind="handout", shared=True)
    page = web(player).get(judge.campaign.get_absolute_url()).text
    parts = ["Fight in progress", "Your hero", "Rivet (you)", "What happened last"]
    places = [page.index(part) for part in parts]
    assert places == sorted(places)


def test_a_proposed_stunt_waits_for_the_judge_alone(judge, player, web):
    hero = make_character(player, "Rivet", powers={"Body Armor": 10})
    propose_stunt(seat=player, character_id=hero.pk, power="Body Armor", name="Cannonball")
    pages = [web(seat).get(judge.campaign.get_absolute_url()).text for seat in (judge, player)]
    assert ["Waiting for you" in page for page in pages] == [True, False]
