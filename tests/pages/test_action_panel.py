import re

import pytest
from django.urls import reverse

from characters.models import Character, Visibility
from combat.encounters.combatants import stage_combatant
from combat.encounters.services import change_encounter
from combat.play.services import perform
from combat.table_link import make_link
from combat.tracker.preview import preview_of
from combat.tracker.questions import asking
from rules.attack_forms import AttackForm
from rules.combat import actions
from rules.combat.state import Declaration, Defense
from rules.harm.conditions import Kind
from rules.harm.treatments import Damage, Impose, Lift
from rules.harm.vitals import State
from rules.stats import Stat
from tests.factories import make_character

DIGEST = "f" * 32


@pytest.fixture
def page(scene, web):
    return lambda seat: web(seat).get(scene.encounter.get_absolute_url()).text


def test_aid_goes_to_the_dying_while_the_attack_stays_aimed_at_a_foe(scene, judge, hero, thug, web):
    (me,), (foe,) = scene.add(hero), scene.add(thug)
    (friend,) = scene.add(make_character(judge, "Petrel"))
    scene.do(actions.Advance())
    scene.do(actions.Treat((friend,), Impose(Kind.DYING)))
    offered = scene.panel(judge, me)
    assert [(o.value, o.chosen) for o in offered.targets] == [(foe, True)]
    assert [(o.value, o.chosen) for o in offered.patients] == [(friend, True)]

    form = {"actors": me, "move": "aid", "target": foe, "patient": friend}
    web(judge, htmx=True).post(reverse("act", args=[scene.encounter.pk]), form)
    assert scene.table.fight.fighter(friend).vitals.state is not State.DYING


def test_with_no_foe_left_the_panel_opens_on_aid(scene, judge, hero):
    (me,), (friend,) = scene.add(hero), scene.add(make_character(judge, "Petrel"))
    scene.do(actions.Advance())
    scene.do(actions.Treat((friend,), Impose(Kind.DYING)))
    offered = scene.panel(judge, me)
    assert [option.value for option in offered.moves if option.chosen] == ["aid"]
    assert not offered.preview.warnings


def test_someone_held_is_offered_escape_and_warned_off_a_punch(scene, player, hero, thug, web):
    (me,), (foe,) = scene.add(hero), scene.add(thug)
    scene.do(actions.Advance())
    scene.do(actions.Act(actors=(foe,), targets=(me,), move="grapple"), attack=100, defense=1)
    assert [option.value for option in scene.panel(player, me).moves] == ["escape"]
    form = {"actors": me, "move": "punch", "target": foe}
    odds = web(player).get(reverse("act-odds", args=[scene.encounter.pk]), form)
    assert "can only escape or use a power" in odds.text


def test_the_judge_sees_which_player_is_up(scene, judge, player, hero, page):
    scene.add(hero)
    scene.do(actions.Advance())
    assert "Waiting for <b>player</b>" in page(judge)
    assert "Waiting for" not in page(player)


def test_the_roll_at_zero_health_says_what_each_color_means(scene, judge, player):
    (me,) = scene.add(make_character(player, karma=30))
    scene.do(actions.Advance())
    perform(action=actions.Treat((me,), Damage(500)), **scene.here)
    labels = [band.label for band in asking(player, scene.table).odds.bands]
    assert labels == ["Dying", "Knocked out", "Knocked out", "Knocked out"]


def test_a_declaration_names_its_target_as_each_reader_knows_it(
    scene, judge, player, hero, thug, page
):
    change_encounter(procedure={"declaring": True}, **scene.here)
    (me,), (foe,) = scene.add(hero), scene.add(thug, alias="Mask")
    scene.do(actions.Advance())
    scene.do(actions.Declare((me,), Declaration("punch", foe)))
    assert "Punch → Thug" in page(judge)
    assert "Punch → Mask" in page(player)
    stage_combatant(combatant_id=foe, hidden=True, **scene.here)
    assert "Mask" not in page(player).partition("Declarations")[2].partition("</section>")[0]


@pytest.mark.parametrize(
    ("do", "kind", "dead"), [("lift", "dying", False), ("impose", "dead", True)]
)
def test_a_death_that_is_due_is_put_before_the_judge(
    scene, judge, player, web, page, do, kind, dead
):
    (me,) = scene.add(make_character(player, "Rivet", endurance=2))
    scene.do(actions.Advance())
    scene.do(actions.Treat((me,), Impose(Kind.DYING)))
    for _ in range(3):
        scene.do(actions.NewTurn())
    assert "Confirm death of Rivet" in page(judge)
    assert "Confirm death" not in page(player)
    assert "Rivet is at death’s door" in page(player).partition('class="dock')[2]

    web(judge, htmx=True).post(reverse("treat", args=[me]), {"do": do, "kind": kind})
    assert (scene.table.fight.fighter(me).vitals.state is State.DEAD) is dead
    assert "Confirm death" not in page(judge)


@pytest.mark.parametrize(
    ("visibility", "alias", "shown"),
    [
        (Visibility.SHOWN, "", True),
        (Visibility.KNOWN, "", True),
        (Visibility.HIDDEN, "", False),
        (Visibility.SHOWN, "Mask", False),
    ],
)
def test_players_get_a_portrait_only_of_whom_they_know(
    scene, judge, player, thug, page, visibility, alias, shown
):
    Character.objects.filter(pk=thug.pk).update(portrait=DIGEST, visibility=visibility)
    scene.add(thug, alias=alias)
    assert DIGEST in page(judge)
    assert (DIGEST in page(player)) is shown


def test_the_table_view_links_to_no_portrait_that_needs_a_sign_in(scene, judge, hero, client):
    Character.objects.filter(pk=hero.pk).update(portrait=DIGEST)
    scene.add(hero)
    scene.do(actions.Advance())
    shown = client.get(reverse("table-view", args=[make_link(seat=judge).code])).text
    assert hero.name in shown
    assert DIGEST not in shown


def test_a_players_improvised_power_waits_for_the_judge(scene, judge, player, hero, thug):
    (me,), (foe,) = scene.add(hero), scene.add(thug)
    scene.do(actions.Advance())
    scene.do(actions.Pass((foe,)))
    stun = actions.Act(actors=(me,), targets=(foe,), move="resisted", trait=Stat.STRENGTH)
    assert perform(seat=player, encounter_id=scene.encounter.pk, action=stun).waiting
    assert scene.table.fight.fighter(foe).standing
    assert asking(judge, scene.table).prompt.endswith("Unless resisted: stun.")


def test_the_log_says_why_a_white_dodge_ends_in_a_hold(scene, judge, hero, thug, page):
    (me,), (foe,) = scene.add(hero), scene.add(thug)
    scene.do(actions.Advance())
    scene.do(actions.Act(actors=(me,), targets=(foe,), move="grapple"), defense=1)
    assert "1 white, caught with no attack roll" in page(judge)


def test_the_log_lists_a_tie_in_the_order_of_play(scene, judge, page):
    (slow,) = scene.add(make_character(judge, "Slow", intuition=16))
    (quick,) = scene.add(make_character(judge, "Quick", intuition=20))
    scene.do(actions.Advance(), **{f"initiative.{slow}": 5, f"initiative.{quick}": 5})
    assert re.search(r"Quick: (\d+) · Slow: \1", page(judge))


def test_the_fallen_keep_their_place_for_the_turn_and_are_then_listed_last(scene, judge, thug):
    (quick,) = scene.add(make_character(judge, "Quick", intuition=100))
    scene.add(thug)
    scene.do(actions.Advance(), **{f"initiative.{quick}": 10})
    scene.do(actions.Treat((quick,), Impose(Kind.DYING)))
    assert scene.names() == ["Quick", "Thug"]
    scene.do(actions.NewTurn(), **{f"initiative.{quick}": 10})
    assert scene.names() == ["Thug", "Quick"]


@pytest.fixture
def knife_fight(scene, judge, player):
    """A knife does 10, which is just what this armor stops."""
    (me,) = scene.add(make_character(player, "Rivet", karma=60, powers={"Body Armor": 10}))
    (foe,) = scene.add(make_character(judge, "Thug", kind="npc"))
    scene.do(actions.Advance())
    return actions.Act(
        actors=(foe,),
        targets=(me,),
        form=AttackForm.EDGED,
        damage=10,
        defense=Defense.NONE,
        force=True,
    )


def test_the_preview_tells_that_damage_equal_to_armor_can_still_kill(scene, judge, knife_fight):
    (warning,) = preview_of(judge, scene.table, knife_fight).warnings
    assert warning.endswith("no damage, but a stun or kill result still counts.")


def test_a_roll_for_ones_life_says_so(scene, player, knife_fight):
    perform(action=knife_fight, dice={"attack": 100}, **scene.here)
    question = asking(player, scene.table)
    assert (question.heading, "means dying" in question.prompt) == ("Life or death", True)
    # A blade leaves its victim dying on a green too.
    assert [band.label for band in question.odds.bands] == ["Dying"] * 2 + ["No effect"] * 2


def test_a_sheets_footer_tells_of_the_fight_and_of_what_a_blow_led_to(
    scene, player, knife_fight, web
):
    scene.do(knife_fight, attack=100, check=1)
    sheet = web(player).get(Character.objects.get(name="Rivet").get_absolute_url()).text
    assert "<b>Rivet</b> is dying." in sheet.partition('class="dock-last')[2]
    scene.do(actions.Treat(knife_fight.targets, Lift(Kind.DYING)))
    roster = web(player).get(reverse("roster", args=[player.campaign.pk])).text
    assert "Pier 9: turn 1" in roster


def test_with_only_a_hidden_foe_left_the_judge_is_offered_a_reveal(
    scene, judge, player, hero, thug
):
    (me,), (foe,) = scene.add(hero), scene.add(thug, hidden=True)
    scene.do(actions.Advance())
    judges, players = scene.panel(judge, me), scene.panel(player, me)
    assert (judges.lurker.value, players.lurker) == (foe, None)
    assert (players.idle, [option for option in players.moves if option.chosen]) == (True, [])
    assert not players.preview.warnings
