import msgspec
import pytest

from campaigns.journal.lines import line_for
from combat.events import Asked, Change, EncounterChanged
from rules.combat.events import Deed, Did
from rules.combat.play import Topic
from rules.combat.state import Defense
from rules.editions import CORE
from rules.events import Who
from rules.harm.events import StateChanged, Turnabout
from tests.rules.combat.arena import GREEN, RED, WHITE, YELLOW, Arena, blow, foe, hero

MASKED = Who("foe", "Slag", veiled=True, alias="<Shadow>")


def line(event):
    return line_for(msgspec.to_builtins(event), CORE)


@pytest.mark.parametrize(
    ("action", "dice", "told"),
    [
        (blow(), {"attack": WHITE}, "Hero misses Foe."),
        (blow(damage=0), {"attack": GREEN}, "Hero hits Foe, but does no damage."),
        (
            blow(damage=20),
            {"attack": YELLOW, "check": WHITE},
            "Hero hits Foe for 20. Grand slam! Foe flies 2 areas.",
        ),
        (
            blow(),
            {"attack": RED, "check": GREEN},
            "Hero hits Foe for 10. Foe is stunned for 1 turn.",
        ),
        (blow(defense=Defense.EVADE), {"defense": GREEN}, "Hero attacks, but Foe evades."),
        (blow("grapple"), {"attack": YELLOW}, "Hero gets a partial hold on Foe."),
        (blow("grab", note="the key"), {"attack": YELLOW}, "Hero snatches the key from Foe."),
        (
            blow(tactics=("ambush",)),
            {"notice": GREEN, "attack": WHITE},
            "Foe notices the ambush in time. Hero misses Foe.",
        ),
        (
            blow("charge", defense=Defense.LURE),
            {"defense": WHITE, "attack": WHITE},
            "Hero misses Foe. Hero is lured into the scenery, for 12 damage.",
        ),
    ],
)
def test_an_attack_reads_as_what_happened(action, dice, told):
    assert " ".join(line(event).text for event in Arena().do(action, **dice).events) == told


def test_players_read_a_masked_foes_alias_as_text_and_none_of_its_numbers():
    arena = Arena(hero(strength=30), foe(def_=75, res=50, powers={"Body Armor": 17}))
    arena.foe.who = MASKED
    arena.do(blow(defense=Defense.DODGE), defense=WHITE, attack=RED, check=RED)
    lines = [line(event.for_players()) for event in arena.events]
    assert lines[0].html == "<b>Hero</b> hits <b>&lt;Shadow&gt;</b>."
    details = " ".join(detail for told in lines for detail in told.details)
    assert [word for word in ("Slag", "17", "13", "Monstrous", "Amazing") if word in details] == []


def test_every_deed_and_change_has_a_sentence_that_keeps_the_mask_on():
    events = [
        *(Did((MASKED,), deed, MASKED) for deed in Deed),
        *(StateChanged(MASKED, change, 2, "Dazed") for change in Turnabout),
        *(Asked(MASKED, topic) for topic in Topic),
    ]
    for event in events:
        assert "Slag" in line(event).text
        assert "Slag" not in line(event.for_players()).text
    for change in Change:
        assert "Pier 9" in line(EncounterChanged("Pier 9", change)).text
