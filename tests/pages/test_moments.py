"""Big moments, as each seat sees them. On the Good column 80 is yellow; 1 is white and 100 red."""

from uuid import uuid4

import pytest

from campaigns.journal.lines import load_event
from campaigns.journal.undo import undo
from characters.faces import face_of, neutral_face
from combat.access import table_for
from combat.encounters.combatants import Entrant, add_combatants
from combat.moments.panels import STORIES_IT_LASTS, latest_moment, script
from combat.moments.spotting import highlights
from combat.scenes.services import add_props, change_prop
from combat.tracker.page import log_of, watching_context
from rules.attack_forms import DamageClass
from rules.combat import actions
from rules.combat.moves import sheet_moves
from rules.combat.props import Chase, Countdown, Task, Thing
from rules.combat.scene.catalog import new_hazard, new_thing
from rules.combat.state import Side
from rules.harm.treatments import Damage
from rules.ranks import Rank
from rules.stats import Stat
from tests.factories import make_character

GRAND_SLAM = {"attack": 80, "check": 1}


def moment(scene, seat):
    context = watching_context(seat, table_for(seat, scene.encounter.pk))
    return latest_moment(context["stories"], context["order"], context["scene"])


@pytest.fixture
def rivet(scene, player):
    (key,) = scene.add(make_character(player, "Rivet", strength=20))
    return key


@pytest.fixture
def boss(judge):
    return make_character(judge, "Boss", kind="npc", unique=True, strength=20)


def test_a_grand_slam_has_both_faces_and_the_same_sound_for_all(scene, judge, player, rivet, boss):
    scene.punch(rivet, *scene.add(boss), **GRAND_SLAM)
    seen = moment(scene, player)
    assert (seen.kind, seen.lead) == ("grand_slam", "Rivet swings…")
    assert seen.caption[0].text.startswith("Grand slam! Boss flies")
    assert (seen.badge.face, seen.badge.caption) == ("80", "yellow")
    assert (seen.doer.shape, seen.target) == ("round", face_of(boss))
    assert seen.sound in script().harms["blunt"].sounds
    assert seen.sound == moment(scene, judge).sound


@pytest.mark.parametrize(
    ("dice", "kind"),
    [
        ({"attack": 1}, None),
        ({"attack": 50}, None),
        ({"attack": 80, "check": 100}, None),
        ({"attack": 100, "check": 100}, "red"),
    ],
)
def test_only_the_doers_red_is_a_moment(scene, player, rivet, boss, dice, kind):
    scene.punch(rivet, *scene.add(boss), **dice)
    assert getattr(moment(scene, player), "kind", None) == kind


def test_a_knockout_outranks_the_red_that_brought_it(scene, player, rivet, thug):
    (foe,) = scene.add(thug)
    scene.do(actions.Treat((foe,), Damage(39)))
    scene.punch(rivet, foe, attack=100, check=100)
    assert moment(scene, player).kind == "knockout"


def test_sounds_vary_with_the_roll(scene, player, rivet, judge):
    (wall,) = scene.add(make_character(judge, "Wall", kind="npc", psyche=10, agility=1000))
    sounds = set()
    for die in range(80, 88):
        scene.punch(rivet, wall, attack=die, check=1)
        sounds.add(moment(scene, player).sound)
    assert len(sounds) > 2


def test_every_class_of_damage_has_its_sounds():
    assert set(DamageClass) <= set(script().harms)


def test_it_goes_with_an_undo_and_brings_back_no_older_one(scene, judge, player, rivet, boss):
    (foe,) = scene.add(boss)
    scene.punch(foe, rivet, **GRAND_SLAM)
    scene.punch(rivet, foe, **GRAND_SLAM)
    undo(seat=judge)
    assert (moment(scene, judge), moment(scene, player)) == (None, None)


def test_it_gives_way_as_the_fight_moves_on(scene, player, rivet, boss):
    (foe,) = scene.add(boss)
    scene.punch(rivet, foe, **GRAND_SLAM)
    for _ in range(STORIES_IT_LASTS):
        assert moment(scene, player)
        scene.punch(rivet, foe, attack=1)
    assert moment(scene, player) is None


def test_players_get_an_alias_with_a_neutral_face_and_no_die(scene, player, rivet, boss):
    scene.punch(*scene.add(boss, alias="A shadow"), rivet, **GRAND_SLAM)
    seen = moment(scene, player)
    assert (seen.lead, seen.doer, seen.badge.face) == ("A shadow swings…", neutral_face(), "")


def test_a_hidden_foe_is_in_no_moment_of_the_players(scene, judge, player, rivet, boss):
    (foe,) = scene.add(boss, hidden=True)
    scene.do(actions.Treat((foe,), Damage(50)), check=100)
    assert (moment(scene, judge).kind, moment(scene, player)) == ("knockout", None)


@pytest.mark.parametrize(("damage", "kind"), [(40, "victory"), (1, None)])
def test_the_end_is_a_victory_only_with_no_foe_standing(scene, player, rivet, thug, damage, kind):
    (foe,) = scene.add(thug)
    scene.do(actions.Advance())
    scene.do(actions.Treat((foe,), Damage(damage)))
    scene.do(actions.Finish())
    assert getattr(moment(scene, player), "kind", None) == kind


def test_it_is_a_victory_when_the_last_foe_is_controlled(scene, player, thug):
    (me,) = scene.add(make_character(player, karma=50, powers={"Mind Control": 75}))
    (foe,) = scene.add(thug)
    scene.do(actions.Advance())
    move = next(m for m in sheet_moves(scene.table.fight.fighter(me)) if m.name == "Mind Control")
    scene.do(deed(me, move.id, foe), check=1)
    scene.do(actions.Finish())
    assert (moment(scene, player).kind, moment(scene, player).target) == ("victory", None)


def stage(scene, prop):
    prop.id = str(uuid4())
    add_props(make=lambda fight: [prop], **scene.here)
    return prop.id


def newest(scene, seat):
    beats = log_of(seat, scene.table)[0].brief.beats
    return [" ".join(line.text for line in beat.lines) for beat in beats]


def deed(actor, move, *targets):
    return actions.Act(actors=(actor,), targets=targets, move=move, force=True)


@pytest.fixture
def crew(scene, judge):
    crew = make_character(judge, "Night crew", kind="npc")
    return scene.add(crew, count=4, side=Side.BYSTANDERS)


def test_a_rescue_is_a_moment(scene, player, rivet, crew):
    scene.do(deed(rivet, "rescue", *crew[:2]))
    seen = moment(scene, player)
    assert (seen.kind, seen.caption[0].text) == ("rescue", "Rivet gets 2 of Night crew to safety!")
    assert None not in (seen.doer, seen.target)


def test_bystanders_do_not_stand_in_the_way_of_a_victory(scene, player, rivet, crew, thug):
    (foe,) = scene.add(thug)
    scene.do(actions.Advance())
    scene.do(actions.Treat((foe,), Damage(40)))
    scene.do(actions.Finish())
    assert moment(scene, player).kind == "victory"


@pytest.mark.parametrize("hidden", [False, True])
def test_a_countdown_at_0_is_a_moment_for_those_who_see_it(scene, judge, player, rivet, hidden):
    scene.do(actions.Advance())
    bomb = stage(scene, Countdown(name="The bomb", turns=1))
    if hidden:
        change_prop(prop_id=bomb, hidden=True, **scene.here)
    scene.do(actions.NewTurn())
    seen = moment(scene, player)
    assert (seen and (seen.kind, seen.doer, seen.target.ring)) == (
        None if hidden else ("time_up", None, "scene")
    )


def test_only_the_roll_that_stops_a_countdown_is_a_moment(scene, player, rivet):
    task = Task(stat=Stat.REASON, intensity=Rank.GOOD, successes=2)
    bomb = stage(scene, Countdown(name="The bomb", turns=3, task=task))
    scene.do(deed(rivet, "task", bomb), attack=85)
    assert moment(scene, player) is None
    scene.do(deed(rivet, "task", bomb), attack=85)
    assert moment(scene, player).kind == "in_time"


def test_a_thing_smashed_is_a_moment_and_is_told_once(scene, player, rivet):
    crate = stage(scene, Thing(name="Crate", material=Rank.GOOD))
    scene.do(deed(rivet, "punch", crate), attack=85)
    assert moment(scene, player).kind == "smash"
    (told,) = newest(scene, player)
    assert told.startswith("Rivet smashes Crate")
    assert "pieces" not in told


def test_a_crowd_in_a_fire_takes_one_line(scene, judge, crew):
    stage(scene, new_hazard("Fire", Rank.TYPICAL))
    scene.do(actions.Advance())
    scene.do(actions.NewTurn())
    about_them = [text for text in newest(scene, judge) if "Night crew" in text]
    assert len(about_them) == 1, about_them
    assert about_them[0].startswith("Night crew ×4: ")


@pytest.mark.parametrize(("material", "kind"), [(Rank.POOR, "smash"), (Rank.AMAZING, None)])
def test_a_slam_through_a_thing_is_a_moment(scene, player, rivet, boss, material, kind):
    (foe,) = scene.add(boss)
    wall = stage(scene, Thing(name="Wall", material=material))
    punch = actions.Act(actors=(rivet,), targets=(foe,), damage=1, into=wall, force=True)
    scene.do(punch, **GRAND_SLAM)
    events = [load_event(stored) for stored in log_of(player, scene.table)[0].events]
    found = {each.kind: each for each in highlights(events)}
    assert set(found) == {"grand_slam", kind} - {None}
    if kind:
        assert (found[kind].doer.name, found[kind].target.name) == ("Boss", "Wall")


@pytest.mark.parametrize("into_a_thing", [True, False])
def test_a_crash_is_a_moment(scene, player, rivet, into_a_thing):
    van = new_thing("Van")
    van.vehicle.pace = 4
    wall = stage(scene, Thing(name="Wall", material=Rank.AMAZING)) if into_a_thing else ""
    scene.do(actions.Crash(stage(scene, van), wall), crash=1)
    seen = moment(scene, player)
    assert (seen.kind, seen.doer.ring, bool(seen.target)) == ("crash", "scene", into_a_thing)
    assert "Van" in seen.caption[0].text


@pytest.mark.parametrize(
    ("pace", "gap", "kind"), [(0, 1, "caught"), (0, 6, None), (4, 6, "getaway")]
)
def test_only_the_end_of_a_chase_is_a_moment(scene, player, rivet, boss, pace, gap, kind):
    """Rivet runs 3 areas a turn, after a van that stands still or makes 4."""
    (driver,) = scene.add(boss)
    van = new_thing("Van")
    van.vehicle.pace = pace
    stage(scene, van)
    if pace:
        scene.do(deed(driver, "board", van.id))
    scene.do(actions.Advance())
    stage(scene, Chase(name="Chase", quarry=van.id, gaps={rivet: gap}, escape_past=6))
    scene.do(actions.NewTurn())
    assert getattr(moment(scene, player), "kind", None) == kind


@pytest.mark.parametrize("running", [False, True])
def test_those_who_join_at_once_share_a_sentence(scene, judge, player, boss, thug, running):
    if running:
        scene.add(make_character(judge, "Guard", kind="npc"))
        scene.do(actions.Advance())
    entrants = [
        Entrant(character=make_character(player, "Petrel").pk),
        Entrant(character=boss.pk, hidden=True),
        Entrant(character=thug.pk, count=3),
    ]
    add_combatants(entrants=entrants, **scene.here)
    rolled = ["Initiative is rolled."] * running
    assert newest(scene, judge) == ["Petrel, Boss and Thug ×3 join the fight.", *rolled]
    assert newest(scene, player) == ["Petrel and Thug ×3 join the fight.", *rolled]
