"""What the action panel opens on, and what it says."""

import pytest
from django.urls import reverse

from campaigns.journal.undo import undo
from combat.maps.services import set_up_map
from combat.maps.tokens import move_token
from combat.play.services import perform
from combat.tracker.preview import preview_of
from combat.tracker.questions import asking
from rules.combat import actions
from rules.combat.state import Defense
from tests.factories import make_character


def npc(judge, name, **build):
    return make_character(judge, name, kind="npc", **build)


def place(scene, **areas):
    set_up_map(**scene.here)
    for area, key in areas.items():
        move_token(combatant_id=key, area=area, **scene.here)


@pytest.mark.parametrize(("area", "deed"), [("A1", "Punch Thug"), ("D1", "Blast Thug")])
def test_a_blaster_punches_only_what_is_in_reach(scene, player, thug, area, deed):
    hero = make_character(player, strength=40, powers={"Force Blast": 20})
    (me,), (foe,) = scene.add(hero), scene.add(thug)
    place(scene, A1=me)
    move_token(combatant_id=foe, area=area, **scene.here)
    assert scene.panel(player, me).preview.deed == deed


def test_the_judge_opens_on_what_gets_through_and_a_player_learns_nothing_by_it(
    scene, judge, player
):
    (me,) = scene.add(make_character(player, strength=20))
    scene.add(npc(judge, "Tank", powers={"Body Armor": 30}))
    scene.add(npc(judge, "Thug"))
    deeds = [scene.panel(seat, me).preview.deed for seat in (judge, player)]
    assert deeds == ["Punch Thug", "Punch Tank"]


def test_a_weakling_opens_on_the_power_and_a_blaster_on_the_blast(scene, judge, player, thug):
    net = {"Ensnaring Missile": 30}
    (weak,) = scene.add(make_character(player, "Vesper", strength=4, powers=net))
    (strong,) = scene.add(make_character(player, agility=40, powers=net | {"Force Blast": 75}))
    scene.add(thug)
    deeds = [scene.panel(player, key).preview.deed for key in (weak, strong)]
    assert deeds == ["Use Ensnaring Missile on Thug", "Blast Thug"]


def test_a_group_spreads_over_those_whom_it_can_hurt(scene, judge, thug):
    scene.add(make_character(judge, "Brick", powers={"Body Armor": 30}))
    soft = [scene.add(make_character(judge, name))[0] for name in ("Petrel", "Vesper")]
    offered = scene.panel(judge, *scene.add(thug, count=3))
    assert (list(offered.act.targets), offered.preview.warnings) == (soft, [])
    assert offered.preview.deed == "Roll all: punch 2 targets"


def test_of_many_whom_it_cannot_hurt_there_is_one_warning(scene, judge, thug):
    for name in ("Brick", "Rivet", "Slab"):
        scene.add(make_character(judge, name, powers={"Body Armor": 30}))
    warnings = scene.panel(judge, *scene.add(thug, count=3)).preview.warnings
    assert warnings[0] == "This cannot hurt Brick, Rivet and Slab."


def test_situation_offers_the_talents_that_fit_the_move(scene, player, thug):
    talents = ["Aerial Combat", "Climbing", "Underwater Combat"]
    (me,), (foe,) = scene.add(make_character(player, talents=talents)), scene.add(thug)

    def offered(move):
        act = actions.Act(actors=(me,), targets=(foe,), move=move)
        preview = preview_of(player, scene.table, act)
        return " ".join(option.label for option in (*preview.edges, *preview.tactics))

    assert "in the air" in offered("punch")
    assert "Fog" not in offered("punch")
    assert "while submerged" in offered("throw")
    assert not {"air", "climb"} & set(offered("throw").split())


def test_moving_in_and_the_blow_are_one_undo(scene, judge, player, hero, thug, web):
    (me,), (foe,) = scene.add(hero), scene.add(thug)
    place(scene, A1=me, C2=foe)
    scene.start(first=me)
    form = {"actors": me, "move": "punch", "target": foe, "approach": "on"}
    web(player, htmx=True).post(reverse("act", args=[scene.encounter.pk]), form)
    fight = scene.table.fight
    assert (fight.spots[me].cell.name, fight.fighter(me).turn.attacked) == ("C2", True)
    undo(seat=judge)
    fight = scene.table.fight
    assert (fight.spots[me].cell.name, fight.fighter(me).turn.acted) == ("A1", 0)


@pytest.mark.parametrize("more", [{"damage": 999}, {"stay": "on"}])
def test_nobody_moves_for_a_refused_blow_or_when_told_to_stay(scene, player, hero, thug, web, more):
    (me,), (foe,) = scene.add(hero), scene.add(thug)
    place(scene, A1=me, C2=foe)
    scene.start(first=me)
    form = {"actors": me, "move": "punch", "target": foe, "approach": "on"} | more
    web(player, htmx=True).post(reverse("act", args=[scene.encounter.pk]), form)
    assert scene.table.fight.spots[me].cell.name == "A1"


def test_a_foe_too_far_for_one_turn_is_moved_toward(scene, player, thug):
    (me,), (foe,) = scene.add(make_character(player)), scene.add(thug)
    place(scene, A1=me, F4=foe)
    assert scene.panel(player, me).preview.deed == "Move toward Thug"


@pytest.mark.parametrize(
    ("strength", "karma", "deed"),
    [
        (10, 10, "Use Mind Control on Thug for 10 Karma"),
        (10, 9, "Punch Thug"),
        (75, 50, "Punch Thug"),
    ],
)
def test_karma_is_spent_by_default_only_on_a_far_better_attack(
    scene, player, thug, strength, karma, deed
):
    hero = make_character(player, strength=strength, karma=karma, powers={"Mind Control": 40})
    (me,), _ = scene.add(hero), scene.add(thug)
    assert scene.panel(player, me).preview.deed == deed


def test_a_blow_seen_to_do_nothing_is_not_offered_again(scene, judge, player):
    (me,) = scene.add(make_character(player, strength=20))
    (tank,) = scene.add(npc(judge, "Tank", powers={"Body Armor": 30}))
    scene.add(npc(judge, "Thug"))
    scene.start(first=me)
    scene.punch(me, tank, attack=70)
    assert scene.panel(player, me).preview.deed == "Punch Thug"
    undo(seat=judge)
    scene.punch(me, tank, attack=1)
    assert scene.panel(player, me).preview.deed == "Punch Tank"


def test_powers_that_share_a_verb_are_named(scene, player, thug):
    hero = make_character(player, powers={"Force Blast": 40, "Fire Generation": 10})
    (me,), _ = scene.add(hero), scene.add(thug)
    assert scene.panel(player, me).preview.deed == "Use Force Blast on Thug"


def test_passive_powers_leave_their_tiles_to_bare_hands(scene, player, thug):
    passive = {"Regeneration": 30, "Resistance to Emotion Attacks": 30}
    (me,), _ = scene.add(make_character(player, powers=passive)), scene.add(thug)
    assert set(passive) <= {offer.label for offer in scene.panel(player, me).more_moves}


@pytest.mark.parametrize(("psyche", "hopeless"), [(4, True), (40, False)])
def test_a_control_that_gave_no_roll_is_too_hard_to_break(scene, judge, player, psyche, hopeless):
    (me,) = scene.add(make_character(player, psyche=psyche, karma=0))
    (foe,) = scene.add(npc(judge, "Fathom", powers={"Mind Control": 40}))
    scene.start(first=foe)
    move = next(o.value for o in scene.panel(judge, foe).moves if o.label == "Mind Control")
    scene.do(actions.Act(actors=(foe,), targets=(me,), move=move), check=1)
    preview = scene.panel(player, me).preview
    assert (preview.deed, preview.hopeless, preview.odds) == ("Break free", hopeless, None)


def test_a_question_accounts_for_every_hit(scene, judge, player, dice):
    hero = make_character(player, fighting=4, agility=4, strength=4, endurance=10, karma=50)
    (me,), thugs = scene.add(hero), scene.add(npc(judge, "Thug", strength=6), count=4)
    scene.do(actions.Advance())
    act = actions.Act(actors=tuple(thugs), targets=(me,), defense=Defense.NONE, force=True)
    dice.d100s[:] = [70] * 4
    perform(action=act, dice={}, **scene.here)
    lines = [line.text for line in asking(player, scene.table).so_far]
    assert (lines[0], len(lines)) == ("2 earlier hits land, for 12 in all.", 3)


@pytest.fixture
def classic(judge):
    judge.campaign.edition_key = "classic"
    judge.campaign.save()


def test_in_classic_a_dodging_foe_is_punched_and_not_blasted(classic, scene, player, thug):
    hero = make_character(player, strength=18, powers={"Force Blast": 20})
    (me,), (foe,) = scene.add(hero), scene.add(thug)
    scene.do(actions.Advance())
    assert scene.panel(player, me).preview.deed == "Blast Thug"
    scene.do(actions.Act(actors=(foe,), move="dodge"))
    assert scene.panel(player, me).preview.deed == "Punch Thug"


def test_in_classic_an_extra_attack_is_never_a_blast(classic, scene, judge, player):
    hero = make_character(player, fighting=50, strength=30, powers={"Fire Generation": 30})
    wall = npc(judge, "Wall", endurance=100, powers={"Body Armor": 30})
    (me,), (foe,) = scene.add(hero), scene.add(wall)
    scene.do(actions.Advance())
    scene.do(actions.Act(actors=(me,), move="extra_attacks"), attack=100)
    scene.punch(me, foe, attack=1)
    assert scene.table.fight.fighter(me).turn.haste
    assert scene.panel(judge, me).preview.deed == "Punch Wall"
