"""Bystanders and props, as the action panel offers them."""

import pytest
from django.urls import reverse

from campaigns.errors import Forbidden
from campaigns.journal.undo import undo
from combat.maps.services import set_up_map
from combat.maps.tokens import move_token
from combat.pace.services import play_foes
from combat.play.services import answer, perform
from combat.scenes.services import add_props
from combat.tracker.dice_slots import slots_for
from combat.tracker.panel import act_offered
from combat.tracker.preview import preview_of
from combat.tracker.questions import asking
from rules.combat import actions
from rules.combat.moves import SCENE_MOVES
from rules.combat.props import Chase, Countdown, Task
from rules.combat.scene.catalog import new_hazard, new_thing
from rules.combat.scene_moves import SceneMove
from rules.harm.conditions import Kind
from rules.ranks import Rank
from tests.factories import make_character, make_seat


def add(scene, *props):
    return add_props(make=lambda fight: props, **scene.here)


@pytest.fixture
def crowd(scene, judge):
    return scene.add(make_character(judge, "Teller", kind="npc"), side="bystanders", count=4)


@pytest.mark.parametrize("driving", [False, True])
def test_each_offer_of_a_scene_works_as_its_button_says(scene, judge, player, thug, crowd, driving):
    (me,), (foe,) = scene.add(make_character(player, strength=50)), scene.add(thug)
    bomb = Countdown(name="Bomb", turns=5, task=Task(name="cut the wire"))
    secret = new_thing("Safe")
    secret.hidden = True
    fire = new_hazard("Fire", Rank.FEEBLE)
    van, *_ = add(scene, new_thing("Van"), new_thing("Girder"), fire, bomb, secret)
    scene.start(first=me)
    if driving:
        scene.do(actions.Act(actors=(me,), move="board", targets=(van,)))
    table = scene.table
    unit, offered, deeds = [table.fight.fighter(me)], scene.panel(player, me), set()
    assert "Safe" not in str(offered.tiles) + str(offered.targets + offered.more_targets)
    for offer in (o for o in (*offered.moves, *offered.more_moves) if o.value in SCENE_MOVES):
        act = act_offered(unit, offer, [table.fight.fighter(foe)])
        preview = preview_of(player, table, act)
        deeds.add(preview.deed)
        assert preview.warnings == [], offer.label
        assert slots_for(player, table.fight, act).slots or not preview.odds
        played = perform(seat=player, encounter_id=scene.encounter.pk, action=act)
        undo(seat=judge, entry_id=played.entry.pk)
    on_foot = {"Throw Girder at Thug", "Swing Girder at Thug", "Take cover behind Van"}
    on_foot |= {"Hold up Van", "Get in Van"}
    always = {"Rescue Teller ×4", "Step in front of Teller ×4", "Cut the wire", "Put out Fire"}
    assert deeds == always | ({"Drive on", "Ram Thug", "Get out"} if driving else on_foot)


def test_a_bystander_or_a_thing_is_never_the_default(scene, judge, player, hero, thug, crowd):
    (me,) = scene.add(hero)
    add(scene, new_thing("Wall"))
    assert scene.panel(player, me).act.move == "rescue"
    (foe,) = scene.add(thug)
    assert scene.panel(player, me).act.targets == (foe,)
    assert scene.panel(judge, foe).act.targets == (me,)
    assert [each.label for each in scene.panel(player, me).targets] == ["Thug", "Wall"]


def test_breaking_shows_its_odds_or_that_it_cannot_be_done(scene, player):
    (me,) = scene.add(make_character(player, strength=6))
    crate, vault = add(scene, new_thing("Crate"), new_thing("Vault"))
    easy, hard = (
        preview_of(player, scene.table, actions.Act(actors=(me,), move="punch", targets=(key,)))
        for key in (crate, vault)
    )
    # Typical against Typical wood needs yellow, which is 81 or more.
    assert (easy.deed, easy.odds.chance) == ("Punch Crate", 20)
    assert hard.warnings[0].startswith("This cannot break Vault")


def test_an_area_warns_of_bystanders_first_and_is_then_no_default(
    scene, judge, player, thug, crowd
):
    (me,) = scene.add(make_character(player, strength=2, gear=["Concussion Grenade"]))
    (foe,), (friend,) = scene.add(thug), scene.add(make_character(judge, "Petrel"))
    set_up_map(**scene.here)
    for key, area in {me: "A1", foe: "B1", friend: "B1", **dict.fromkeys(crowd, "B1")}.items():
        move_token(combatant_id=key, area=area, **scene.here)
    offered = scene.panel(player, me)
    grenade = next(each for each in offered.moves if each.label == "Concussion Grenade")
    act = act_offered([scene.table.fight.fighter(me)], grenade, [])
    assert preview_of(player, scene.table, act).warnings[0].endswith("bystanders: Teller ×4.")
    assert not grenade.chosen


def test_a_hostage_is_the_warning_and_the_captor_the_last_choice(scene, judge, player, hero, crowd):
    (me,), (boss,) = scene.add(hero), scene.add(make_character(judge, "Boss", kind="npc"))
    scene.do(actions.Act(actors=(boss,), move="hostage", targets=(crowd[0],)))
    (warning,) = scene.panel(player, me).preview.warnings
    assert warning == "A miss hits Teller 1, whom Boss holds as a shield."
    (thug,) = scene.add(make_character(judge, "Thug", kind="npc"))
    assert scene.panel(player, me).act.targets == (thug,)


def test_a_rescuer_moves_in_and_takes_the_crowd(scene, player, hero, crowd, web):
    (me,) = scene.add(hero)
    set_up_map(**scene.here)
    for key, area in {me: "A1", **dict.fromkeys(crowd, "C1")}.items():
        move_token(combatant_id=key, area=area, **scene.here)
    scene.start(first=me)
    offered = scene.panel(player, me)
    assert offered.preview.deed == "Move in and rescue Teller ×4"
    form = {"actors": me, "move": "rescue", "target:rescue": ["", ",".join(offered.act.targets)]}
    url = reverse("act", args=[scene.encounter.pk])
    web(player, htmx=True).post(url, form | {"approach": "on"})
    assert {scene.table.fight.fighter(key).withdrawn for key in crowd} == {Kind.RESCUED}


def test_a_player_steps_in_with_their_own_hero_only(scene, judge, player, hero, thug, crowd):
    friend = make_seat(campaign=judge.campaign, user__username="friend")
    (me,), (other,) = scene.add(hero), scene.add(make_character(friend, "Petrel"))
    (foe,) = scene.add(thug)
    scene.start(first=foe)
    perform(action=actions.Act(actors=(foe,), targets=(crowd[0],), move="punch"), **scene.here)
    asked = asking(player, scene.table)
    assert [each.label for each in asked.choices] == ["Rivet steps in"]
    assert asked.so_far[0].text == "Thug attacks Teller 1 with a blunt attack."
    mine = {"seat": player, "encounter_id": scene.encounter.pk, "question_id": asked.id}
    for choice in (other, "nobody"):
        with pytest.raises(Forbidden):
            answer(choice=choice, **mine)
    answer(choice=me, **mine)
    assert scene.table.fight.fighter(me).turn.acted == 1


def test_a_hero_picks_what_a_slam_sends_a_foe_into(scene, player, hero, judge):
    (me,) = scene.add(hero)
    (foe,) = scene.add(make_character(judge, "Boss", kind="npc", endurance=50))
    add(scene, new_thing("Wall"))
    dice = {"defense": 1, "attack": 80, "check": 1}
    perform(action=actions.Act(actors=(me,), targets=(foe,)), dice=dice, **scene.here)
    asked = asking(player, scene.table)
    assert [each.label for each in asked.choices] == ["Into the open", "Into Wall"]
    assert "Rivet hits Boss" in asked.so_far[0].text


def test_in_a_chase_the_driver_drives_and_nobody_punches_across_the_gap(scene, judge, hero, thug):
    (me,), (driver, rider) = scene.add(hero), scene.add(thug, count=2)
    (van,) = add(scene, new_thing("Van"))
    for key in (rider, driver):
        scene.do(actions.Act(actors=(key,), move="board", targets=(van,)))
    add(scene, Chase(name="Chase", quarry=van, gaps={me: 4}, escape_past=30))
    scene.start(first=driver)
    play_foes(**scene.here)
    fight = scene.table.fight
    assert fight.props[van].vehicle.pace == 2
    assert [(f.turn.acted, f.turn.attacked) for f in map(fight.fighter, (driver, rider))] == [
        (1, False)
    ] * 2


def test_a_karma_question_says_what_the_hero_tries(scene, player, thug):
    (me,), _ = scene.add(make_character(player, karma=200)), scene.add(thug)
    (bomb,) = add(scene, Countdown(name="Bomb", turns=5, task=Task(name="cut the wire")))
    scene.start(first=me)
    act = actions.Act(actors=(me,), move=SceneMove.TASK, targets=(bomb,), karma=True)
    perform(action=act, dice={}, **scene.here)
    (line,) = asking(player, scene.table).so_far
    assert line.text.endswith(" tries to stop the countdown.")
