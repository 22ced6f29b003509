"""NPCs who fight on the heroes' side."""

import pytest

from characters.services import set_visibility
from combat.access import table_for
from combat.awards.victory import is_won
from combat.models import Encounter
from combat.tracker.aiming import opponents
from tests.combat.fights import post
from tests.factories import make_character


@pytest.fixture
def bout(bout):
    bout.ally = bout.add("Sergeant", side="heroes", unique=True)
    bout.start(first=bout.rivet)
    return bout


def table(judge):
    return table_for(judge, Encounter.objects.get().pk)


def test_one_line_up_takes_allies_and_foes(judge, web):
    police, thug = (make_character(judge, name, kind="npc") for name in ("Officer", "Thug"))
    form = {"name": "Raid", police.pk.hex: 2, f"side-{police.pk.hex}": "heroes", thug.pk.hex: 1}
    web(judge).post(f"/campaigns/{judge.campaign.pk}/encounters/new/", form)
    sides = [(f.who.name, f.side) for f in table(judge).fight.fighters.values()]
    assert sides == [("Officer 1", "heroes"), ("Officer 2", "heroes"), ("Thug", "foes")]


def test_the_judge_plays_an_ally_whom_foes_aim_at_and_heroes_do_not(bout, judge):
    bout.attack(attacker=bout.ally, by=bout.player, expect=403)
    assert bout.attack(attacker=bout.ally, defense="none", dice={"attack": 60})["damage"] == 10
    fight = table(judge).fight
    aims = {key: {f.id for f in opponents(fight, one)} for key, one in fight.fighters.items()}
    assert aims[bout.rivet] == aims[bout.ally] == {bout.thug}
    assert aims[bout.thug] == {bout.rivet, bout.ally}


def test_players_see_an_allys_health_once_the_sheet_is_shown(bout, judge):
    assert list(bout.row(bout.ally, bout.player)["health"]) == ["word"]
    set_visibility(seat=judge, character_id=bout.sheets[bout.ally], visibility="shown")
    seen = bout.row(bout.ally, bout.player)
    assert (seen["health"], "moves" in seen) == ({"current": 40, "max": 40}, False)


def test_a_fight_is_won_with_an_ally_standing_but_not_with_a_hidden_foe(bout, judge):
    lurker = bout.add("Lurker", hidden=True)
    post(bout.judge, f"combatants/{bout.thug}/conditions", kind="unconscious")
    assert not is_won(table(judge))
    post(bout.judge, f"combatants/{lurker}/conditions", kind="fled")
    assert is_won(table(judge))
