import pytest
from django.urls import reverse

from campaigns.journal.undo import undo
from characters.attendance.services import set_here_tonight
from combat.encounters.combatants import Entrant, add_combatants, set_habits
from combat.encounters.services import create_encounter
from combat.play.services import perform
from rules.combat.actions import Act, Advance
from tests.factories import make_character


def test_a_player_ticks_their_hero_away_and_can_undo_it(player, api):
    hero = make_character(player)
    reply = api(player).post(reverse("api-here-tonight", args=[hero.pk]), {"here": False})
    assert reply.json()["here_tonight"] is False
    undo(seat=player)
    hero.refresh_from_db()
    assert hero.here_tonight


def test_only_those_who_are_here_are_preselected_for_a_fight(judge, web):
    make_character(judge, "Here")
    set_here_tonight(seat=judge, character_id=make_character(judge, "Away").pk, here=False)
    form = web(judge).get(reverse("new-encounter", args=[judge.campaign.pk])).context["form"]
    assert {box.label: box.value() for box in form.heroes()} == {"Here": True, "Away": False}


@pytest.mark.parametrize("here", [True, False])
def test_a_fight_asks_only_a_player_who_is_here(judge, player, here):
    hero, thug = make_character(player), make_character(judge, "Thug", kind="npc")
    fight = {"seat": judge, "encounter_id": create_encounter(seat=judge, name="Pier 9").pk}
    me, foe = add_combatants(entrants=[Entrant(character=c.pk) for c in (hero, thug)], **fight)
    set_habits(combatant_id=me, habits={"ask_defense": True}, **fight)
    perform(action=Advance(), **fight)
    set_here_tonight(seat=judge, character_id=hero.pk, here=here)
    assert perform(action=Act(actors=(foe,), targets=(me,)), **fight).waiting is here
