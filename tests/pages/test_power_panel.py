"""The action panel's controls for powers: what it opens on, and what it posts."""

import pytest
from django.urls import reverse

from characters.stunts.services import propose_stunt
from combat.maps.services import set_up_map
from combat.maps.tokens import move_token
from combat.play.services import perform
from combat.tracker.page import unit_to_play
from combat.tracker.preview import preview_of
from rules.combat import actions
from rules.combat.moves import sheet_moves
from rules.combat.state import Defense
from rules.harm.treatments import Damage
from tests.factories import make_character


def offer(scene, seat, key, label):
    offered = scene.panel(seat, key)
    return next(each for each in (*offered.moves, *offered.more_moves) if each.label == label)


def opens_on(scene, seat, key):
    offered = scene.panel(seat, key)
    move = next(each.label for each in offered.moves if each.chosen)
    return move, [each.value for each in offered.targets if each.chosen]


def use_of(scene, key, name, *targets, **more):
    move = next(m for m in sheet_moves(scene.table.fight.fighter(key)) if m.name == name)
    return actions.Act(actors=(key,), move=move.id, targets=targets, **more)


@pytest.fixture
def gifted(scene, player):
    def join(*names, number=20, **build):
        powers = dict.fromkeys(names, number)
        return scene.add(make_character(player, "Vesper", powers=powers, **build))[0]

    return join


def test_healing_opens_on_the_worst_hurt_friend_and_posts_them(
    scene, judge, player, gifted, thug, web
):
    me, (foe,) = gifted("Healing"), scene.add(thug)
    grazed, mauled = (scene.add(make_character(judge, name))[0] for name in ("Petrel", "Brick"))
    scene.do(actions.Treat((grazed,), Damage(5)))
    scene.do(actions.Treat((mauled,), Damage(30)))
    scene.start(first=me)
    healing = offer(scene, player, me, "Healing")
    assert healing.pickers[0].chosen == (mauled,)

    form = {"actors": me, "move": healing.value, "target": foe, "power": 90}
    form[f"target:{healing.value}"] = ["", mauled]
    web(player, htmx=True).post(reverse("act", args=[scene.encounter.pk]), form)
    assert scene.table.fight.fighter(mauled).health == 30


def test_with_no_map_a_grenade_opens_on_every_foe_and_no_friend(scene, judge, player, gifted, thug):
    me, foes = gifted(gear=["Concussion Grenade"]), scene.add(thug, count=9)
    (friend,) = scene.add(make_character(judge, "Petrel"))
    scene.add(make_character(judge, "Lurker", kind="npc"), hidden=True)
    scene.start(first=me)
    (there,) = offer(scene, player, me, "Concussion Grenade").pickers
    assert set(there.chosen) == set(foes)
    assert {each.value for each in (*there.options, *there.more)} == {*foes, friend}


def test_on_a_map_an_area_is_chosen_and_friends_there_are_a_warning(
    scene, judge, player, gifted, thug
):
    me, _ = gifted("Fire Generation"), scene.add(thug)
    (friend,) = scene.add(make_character(judge, "Petrel"))
    scene.add(make_character(judge, "Lurker", kind="npc"), hidden=True)
    set_up_map(**scene.here)
    move_token(**scene.here, combatant_id=friend, area="E2")
    scene.start(first=me)
    where, _ = offer(scene, player, me, "Sheet of flame").pickers
    assert where.chosen == ("E2",)
    preview = preview_of(player, scene.table, use_of(scene, me, "Sheet of flame", places=("E2",)))
    assert preview.warnings == ["Friends are in the way: Petrel."]
    assert "Lurker" not in f"{preview}{where}"


def test_someone_webbed_opens_on_breaking_free(scene, judge, gifted, thug):
    me, (foe,) = gifted("Ensnaring Missile"), scene.add(thug)
    scene.do(actions.Advance())
    scene.do(use_of(scene, me, "Ensnaring Missile", foe, defense=Defense.NONE), attack=90)
    assert opens_on(scene, judge, foe)[0] == "Break free"
    assert scene.panel(judge, foe).preview.deed == "Break free"
    assert offer(scene, judge, foe, "Punch").barred


def test_someone_afraid_opens_on_fleeing(scene, judge, gifted, thug):
    me, (foe,) = gifted("Emotion Control"), scene.add(thug)
    scene.do(actions.Advance())
    scene.do(use_of(scene, me, "Fear", foe), check=1)
    assert opens_on(scene, judge, foe)[0] == "Flee"


def test_a_controlled_foe_is_its_controllers_to_play_against_its_old_side(
    scene, judge, player, gifted, thug, web
):
    me, (foe,) = gifted("Mind Control"), scene.add(thug)
    (boss,) = scene.add(make_character(judge, "Boss", kind="npc"))
    scene.start(first=foe)
    scene.do(use_of(scene, me, "Mind Control", foe), check=1)
    assert [fighter.id for fighter in unit_to_play(player, scene.table)] == [foe]
    assert opens_on(scene, player, foe) == opens_on(scene, judge, foe) == ("Punch", [boss])
    theirs, judges = (scene.panel(seat, foe) for seat in (player, judge))
    assert (theirs.karma, judges.player) == (None, player.user.username)
    assert "break_free" in {each.value for each in judges.moves} - {
        each.value for each in theirs.moves
    }

    assert "Let go of Mind Control" in web(player).get(scene.encounter.get_absolute_url()).text
    (power,) = scene.panel(player, me).powers.kept_up
    web(player, htmx=True).post(reverse("release", args=[me]), {"power": power})
    assert opens_on(scene, judge, foe)[1] == [me]


def test_a_preview_tells_a_player_nothing_of_a_foes_ranks_or_immunities(
    scene, judge, player, gifted
):
    me = gifted("Telepathy", "Mind Control", "Power Absorption", "Telekinesis")
    kinds = [{"psyche": 4}, {"psyche": 75, "powers": {"Psi-Screen": 50}, "gear": ["Knife"]}]
    foes = [scene.add(make_character(judge, "Foe", kind="npc", **build))[0] for build in kinds]
    scene.start(first=me)
    table = scene.table
    for move in (*(m.id for m in sheet_moves(table.fight.fighter(me))), "grab"):
        acts = [actions.Act(actors=(me,), move=move, targets=(foe,)) for foe in foes]
        shown = [str(preview_of(player, table, act)) for act in acts]
        names = [table.fight.fighter(foe).who.name for foe in foes]
        assert shown[0].replace(names[0], "") == shown[1].replace(names[1], ""), move


def test_the_judge_picks_what_a_grab_takes(scene, judge, gifted):
    me = gifted()
    (foe,) = scene.add(make_character(judge, "Foe", kind="npc", gear=["Knife", "Handcuffs"]))
    act = actions.Act(actors=(me,), move="grab", targets=(foe,))
    loot = preview_of(judge, scene.table, act).loot
    assert [(each.label, each.chosen) for each in loot] == [("Knife", True), ("Handcuffs", False)]


def test_one_tap_switches_a_whole_group(scene, judge, web):
    ninjas = scene.add(make_character(judge, "Ninja", kind="npc", powers={"Blending": 20}), count=3)
    form = {"do": "flip", "power": "Blending", "on": "true"}
    web(judge, htmx=True).post(reverse("treat", args=[ninjas[1]]), form)
    web(judge, htmx=True).post(reverse("switch-group", args=[ninjas[0]]), form)
    assert all(scene.table.fight.fighter(key).profile.kit.switched_on for key in ninjas)


def test_a_player_has_their_switches_while_waiting_and_the_row_shows_them(
    scene, player, gifted, thug, web
):
    me, (foe,) = gifted("Growth"), scene.add(thug)
    scene.start(first=foe)
    page = web(player).get(scene.encounter.get_absolute_url()).text
    assert 'role="switch" aria-checked="false"' in page
    form = {"do": "flip", "power": "Growth", "on": "true"}
    web(player, htmx=True).post(reverse("treat", args=[me]), form)
    page = web(player).get(scene.encounter.get_absolute_url()).text
    assert page.partition('class="chip on"')[2].partition("</span>")[0].endswith("Giant")


def test_a_kill_result_asks_a_hero_whether_to_hold_back(scene, player, gifted, thug, web):
    me, (foe,) = gifted("Claws", karma=80), scene.add(thug)
    scene.start(first=me)
    act = use_of(scene, me, "Claws", foe, defense=Defense.NONE)
    assert perform(action=act, dice={"attack": 100}, **scene.here).waiting
    assert "Hold back for 50 Karma" in web(player).get(scene.encounter.get_absolute_url()).text


def test_a_stunt_in_a_fight_is_paid_for_and_counted(scene, judge, player, gifted, thug):
    me, _ = gifted("Flight", karma=150), scene.add(thug)
    character = scene.table.rows[me].character
    (power,) = scene.table.fight.fighter(me).profile.build.powers
    stunt = propose_stunt(seat=judge, character_id=character.pk, power=power.id, name="Loop")
    scene.start(first=me)
    assert offer(scene, player, me, "Loop").detail == "new stunt"
    scene.do(use_of(scene, me, "Loop"), stunt=100)
    stunt.refresh_from_db()
    assert (stunt.attempts, scene.table.fight.fighter(me).purse.balance) == (1, 50)


def test_a_stunt_that_costs_karma_is_never_the_default(scene, judge, player, gifted, thug):
    me, (foe,) = gifted("Flight", karma=150), scene.add(thug)
    hero = {"character_id": scene.table.rows[me].character_id, "power": "Flight"}
    propose_stunt(seat=judge, **hero, name="Dive", like="Force Blast")
    set_up_map(**scene.here)
    scene.start(first=me)
    assert opens_on(scene, player, me)[0] == "Punch"
    preview = preview_of(player, scene.table, use_of(scene, me, "Dive", foe))
    # The first try needs red, which an Excellent power rolls on 95 or more.
    assert (preview.deed, preview.odds.chance) == ("Try it for 100 Karma", 6)


def test_a_player_reads_a_conditions_source_and_way_out(scene, player, gifted, thug, web):
    me, (foe,) = gifted("Ensnaring Missile"), scene.add(thug)
    scene.do(use_of(scene, me, "Ensnaring Missile", foe, defense=Defense.NONE), attack=90)
    page = web(player).get(scene.encounter.get_absolute_url()).text
    assert "Vesper" in page.partition('class="chip-more"')[2].partition("</details>")[0]
