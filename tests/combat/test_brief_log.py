"""How a log folds an action's lines. Everyone is Good (10), with 40 Health."""

import pytest

from campaigns.journal.briefs import brief_of
from campaigns.journal.lines import joined, line_of
from rules.combat.state import Defense
from rules.editions import CORE
from rules.events import Who
from rules.harm.treatments import Damage
from tests.rules.combat.arena import GREEN, RED, WHITE, YELLOW, Arena, blow, foe, hero


def brief(arena, *, public=False):
    events = [event.for_players() if public else event for event in arena.events]
    return brief_of([line_of(event, CORE) for event in events if event])


def told(arena, **reader):
    return [" ".join(line.text for line in beat.lines) for beat in brief(arena, **reader).beats]


def thugs(count):
    made = [foe(f"t{number}", npc=True) for number in range(1, count + 1)]
    for number, thug in enumerate(made, 1):
        thug.who = Who(thug.id, f"Thug {number}", veiled=True)
    return made


def test_what_follows_from_a_blow_joins_its_sentence_and_its_roll_goes_in_the_working():
    arena = Arena().do(blow(damage=20), attack=YELLOW, check=WHITE)
    assert told(arena) == ["Hero hits Foe for 20. Grand slam! Foe flies 2 areas."]
    (beat,), (attack, check) = brief(arena).beats, brief(arena).working
    assert (beat.badge.face, beat.badge.caption) == ("80", "yellow")
    assert "Punch" in attack.details[0]
    assert (check.roll.caption, check.details[0][:10]) == ("white", "Slam check")


def test_an_area_is_tallied_by_what_befell_those_in_it():
    arena = Arena(hero(gear=["Grenade"]), *thugs(3), foe("boss", powers={"Body Armor": 50}))
    arena.do(blow("Fragmentation Grenade", target="t1 boss t2 t3"), attack=GREEN)
    assert told(arena) == [
        "Hero uses Fragmentation Grenade.",
        "Thug ×3: hit for 30.",
        "Boss: unhurt.",
    ]
    assert brief(arena).beats[0].badge.caption == "green"
    assert "Hero hits Thug 2 for 30." in [step.line.text for step in brief(arena).working]
    assert told(arena, public=True)[1] == "Thug ×3: hit."


def test_an_area_that_is_resisted_is_tallied_too():
    arena = Arena(hero(gear=["Flash Grenade"]), *thugs(2))
    arena.do(blow("Flash Grenade", target="t1 t2"), duration=2, duration_2=3)
    assert told(arena) == ["Hero uses Flash Grenade.", "Thug ×2: blinded."]


def test_a_mobs_like_blows_are_told_once():
    arena = Arena(hero(), *thugs(3))
    arena.do(blow(actor="t1 t2 t3", target="hero"), attack=GREEN, attack_2=WHITE, attack_3=GREEN)
    assert told(arena) == ["Thug 2 misses Hero.", "Thug ×2 hit Hero for 10 each."]
    assert [step.roll.caption for step in brief(arena).working] == ["green", "white", "green"]


def test_damage_by_hand_to_many_is_one_line():
    arena = Arena(hero(), *thugs(3)).treat("t1 t2 t3", Damage(5))
    assert told(arena) == ["Thug ×3: hurt for 5."]


@pytest.mark.parametrize(
    ("rank", "dice", "sentence", "badge", "against"),
    [
        (20, {"resist": WHITE}, "Hero’s Mind Control takes hold of Foe.", "Works", "white"),
        (75, {}, "Hero’s Mind Control takes hold of Foe.", "Works", None),
        (20, {"resist": RED}, "Hero tries Mind Control on Foe, who resists.", "Resisted", "red"),
    ],
)
def test_a_resisted_power_is_told_from_its_users_side(rank, dice, sentence, badge, against):
    arena = Arena(hero(karma=10, powers={"Mind Control": rank}), foe())
    arena.do(blow("Mind Control"), **dice)
    (beat,) = brief(arena).beats
    line = beat.lines[0]
    assert (line.text, beat.badge.caption) == (sentence, badge)
    assert (line.against and line.against.caption) == against
    assert ("Foe is controlled." in told(arena)[0]) == (badge == "Works")


def test_an_evaded_blow_does_not_wear_the_defenders_color():
    (beat,) = brief(Arena().do(blow(defense=Defense.EVADE), defense=RED)).beats
    assert (beat.badge.color, beat.lines[0].against.caption) == (None, "red")


def test_only_copies_are_counted_together():
    assert joined(["Thug 1", "Boss", "Thug B"]) == "Thug ×2 and Boss"
    assert joined(["Doctor Null", "Doctor Tide"]) == "Doctor Null and Doctor Tide"
