from random import Random

import pytest

from rules.creation import dice_method as method
from rules.creation.cautions import cautions_for
from rules.creation.draft import Draft, Step, dump_draft, load_draft
from rules.creation.tables import ORIGINS
from rules.dice import Dice
from rules.errors import RuleError
from rules.options import Options
from rules.stats import ABILITIES, Stat

ALTERED, MUTANT, HI_TECH, ROBOT, ALIEN = 1, 31, 61, 91, 96

# A 50 is Excellent on columns 1, 4 and 5, and Good on column 3.
ROLLS = dict.fromkeys(ABILITIES, 50) | {
    "origin": ROBOT,
    "resources": 50,
    "powers": 1,
    "power1.category": 95,
    "power1.rank": 50,
    "power2.category": 11,
    "power2.rank": 50,
    "talents": 1,
    "talent1.category": 1,
    "contacts": 1,
}
CHOICES = {
    "bad_quirks": "0",
    "power1": "Body Armor",
    "power2": "Flight",
    "talent1": "Guns",
    "identity": "secret",
    "name": "Rivet",
}


def played(rolls=None, choices=None, **fields):
    draft = Draft(rolls=ROLLS | (rolls or {}), choices=CHOICES | (choices or {}), **fields)
    return method.progress_of(draft)


def built(*args, **fields):
    return played(*args, **fields).hero.build


def offered(progress, key):
    return [option.value for option in progress.line(key).options]


@pytest.fixture
def dice():
    return Dice(Random(1))


def test_a_finished_draft_gives_the_character_that_the_tables_say():
    progress = played()
    build = progress.hero.build
    assert (progress.done, progress.steps, progress.hero.name) == (True, tuple(Step), "Rivet")
    assert (build.origin, build.abilities) == ("Robot", dict.fromkeys(ABILITIES, 20))
    assert [(power.name, power.number) for power in build.powers] == [
        ("Body Armor", 20),
        ("Flight", 20),
    ]
    assert (build.resources, build.popularity, build.score(Stat.SECONDARY_IDENTITY)) == (6, -5, 0)
    assert [gear.name for gear in build.gear] == ["Handgun"]


def test_a_real_die_is_recorded_with_its_table_and_row(dice):
    draft = method.roll(method.new_draft(), "origin", dice, real=100)
    line = method.progress_of(draft).line("origin")
    assert (line.table.title, line.row.span, line.row.label) == ("Origin", "96–00", "Alien")
    assert line.real
    assert method.roll(draft, "origin", dice) == draft


def test_a_reroll_is_counted_and_keeps_the_other_dice(dice):
    draft = method.reroll(played().draft, "fighting", dice, real=99)
    assert [(old.label, old.die, old.result) for old in draft.rerolls] == [
        ("Fighting", 50, "Excellent")
    ]
    assert draft.rolls == ROLLS | {"fighting": 99}
    assert method.progress_of(draft).hero.build.score(Stat.FIGHTING) == 75


def test_a_choice_that_a_reroll_rules_out_is_asked_again(dice):
    draft = method.reroll(played().draft, "power1.category", dice, real=60)
    assert method.progress_of(draft).pending.key == "power1"


def test_rolling_a_step_stops_at_its_end_or_at_a_choice(dice):
    draft = method.roll_step(method.new_draft(), Step.ORIGIN, dice)
    assert list(draft.rolls) == ["origin"]
    draft = method.choose(method.new_draft(origin="Altered Human"), "bad_quirks", "0")
    progress = method.progress_of(method.roll_step(draft, Step.ABILITIES, dice))
    assert (len(progress.draft.rolls), progress.pending.key) == (8, "raised")


def test_filling_one_step_leaves_the_next_to_the_player():
    progress = method.fill(method.new_draft(origin="Robot"), Random(1), step=Step.QUIRKS)
    assert progress.hero.build.quirks
    assert progress.pending.key == "fighting"


@pytest.mark.parametrize(
    ("act", "field"),
    [
        (lambda draft, dice: method.reroll(draft, "origin", dice, real=101), "die"),
        (lambda draft, dice: method.roll(draft, "power9.rank", dice), "key"),
        (lambda draft, dice: method.choose(draft, "origin", "Alien"), "key"),
        (lambda draft, dice: method.choose(draft, "power1", "Flight"), "value"),
        (lambda draft, dice: method.choose(draft, "name", "  "), "value"),
        (lambda draft, dice: method.choose(draft, "name", "x" * 61), "value"),
        (lambda draft, dice: method.choose(draft, "name", "a\0b"), "value"),
    ],
)
def test_bad_input_is_refused(act, field, dice):
    with pytest.raises(RuleError) as refusal:
        act(played().draft, dice)
    assert refusal.value.field == field


def test_a_mutant_gains_endurance_and_a_power_and_loses_resources():
    progress = played({"origin": MUTANT})
    assert (progress.hero.build.score(Stat.ENDURANCE), progress.hero.build.resources) == (30, 4)
    assert progress.pending.key == "power3.category"


def test_an_altered_human_raises_one_ability_and_may_be_famous():
    build = built({"origin": ALTERED}, {"raised": "psyche", "identity": "public"})
    assert (build.score(Stat.PSYCHE), build.popularity, build.secondaries) == (30, 20, {})


def test_an_alien_keeps_two_powers_and_has_one_contact_at_most():
    progress = played({"origin": ALIEN, "contacts": 100}, {"contact1": "Planetary Government"})
    build = progress.hero.build
    assert (progress.done, len(build.powers), len(build.contacts), build.resources) == (
        True,
        2,
        1,
        4,
    )


def test_a_hi_tech_hero_may_wear_their_powers_as_a_suit():
    suit = {"suit.fighting": 1, "suit.agility": 50, "suit.strength": 100, "suit.endurance": 60}
    choices = {"suit": "yes", "talent1": "Engineering", "contact1": "Business"}
    build = built({"origin": HI_TECH} | suit, choices)
    assert (build.score(Stat.REASON), build.resources, build.powers) == (30, 10, ())
    suited = build.in_form("suit")
    assert [suited.score(stat) for stat in ABILITIES[:4]] == [6, 10, 50, 20]
    assert [(power.number, power.limitations[0].name) for power in suited.powers] == [
        (30, "Portable")
    ] * 2
    assert build.contacts[0].note == "Backer"


def test_a_good_quirk_that_cannot_be_paid_for_is_rolled_again():
    rolls = {"bad-quirk1.kind": 1, "bad-quirk1.1": 20, "good-quirk1.kind": 1, "good-quirk1.1": 35}
    progress = played(rolls | {"good-quirk1.2": 15}, {"bad_quirks": "1", "good_quirks": "1"})
    assert progress.line("good-quirk1.1").row.label == "Hardiness"
    assert [quirk.name for quirk in progress.hero.build.quirks] == [
        "Color Vision Deficiency",
        "Ambidexterity",
    ]


def test_extras_are_paid_for_with_quirk_points_or_resources():
    rolls = {"bad-quirk1.kind": 1, "bad-quirk1.1": 75, "talent2.category": 30}
    choices = {"bad_quirks": "1", "good_quirks": "0", "bad-quirk1.score": "strength"}
    choices |= {"extra-talent2": "quirks", "talent2": "Wrestling"}
    progress = played(rolls, choices | {"extra-contact1": "resources", "contact1": "Open slot"})
    build = progress.hero.build
    assert (progress.done, progress.quirk_points, build.score(Stat.STRENGTH)) == (True, 0, 10)
    assert (len(build.talents), len(build.contacts), build.resources) == (2, 1, 4)
    assert offered(progress, "extra-power3") == ["no", "resources"]


def test_nothing_is_offered_that_takes_more_slots_than_are_left():
    assert "Immortality" in offered(played(), "power1")
    assert "Teleportation" not in offered(played(), "power2")
    assert "Blunt Weapons" not in offered(played(), "talent1")


def test_splits_limitations_and_heavy_armor_move_ranks():
    choices = {"fighting.split": "-2", "power2.limitation": "Day Only", "heavy": "yes"}
    build = built(choices=choices)
    assert [build.score(stat) for stat in (Stat.OFFENSE, Stat.DEFENSE, Stat.AGILITY)] == [6, 40, 10]
    assert [power.number for power in build.powers] == [30, 30]


def test_lightning_speed_starts_above_endurance():
    assert built({"power2.rank": 1}, {"power2": "Lightning Speed"}).powers[1].number == 30


def test_lowest_numbers_are_a_campaign_option():
    build = built(lowest_numbers=True)
    assert (build.score(Stat.FIGHTING), build.powers[0].number, build.resources) == (16, 16, 5)


def test_rank_conditionals_come_up_only_where_they_are_allowed():
    rolls = {"power1.rank": 1, "power1.rank.working": 50}
    rolls |= {"power2.rank": 100, "power2.rank.working": 60}

    def powers(**fields):
        build = built(rolls, {"power2.stimulus": "thunder"}, **fields)
        return [(power.number, power.conditional) for power in build.powers]

    assert powers() == [(2, None), (75, None)]
    assert powers(rank_conditionals=True) == [(20, "hyperexhaustive"), (30, "hyperkinetic")]


def test_a_seed_repeats_a_character_and_its_record_survives_saving():
    progress = method.roll_everything(7)
    assert progress == method.roll_everything(7)
    assert progress.hero != method.roll_everything(-7).hero
    assert method.progress_of(load_draft(dump_draft(progress.draft))) == progress
    assert method.roll_everything(7, villain=True).hero.build.popularity < 0


@pytest.mark.parametrize("origin", ORIGINS)
def test_any_answers_at_all_lead_to_a_legal_character(origin):
    for seed in range(8):
        random = Random(f"{origin}{seed}")
        options = Options(lowest_numbers=seed % 2 == 0, rank_conditionals=seed > 2)
        draft, dice, place = method.new_draft(options, origin=origin), Dice(random), 0
        while place < len((progress := method.progress_of(draft)).lines):
            line, place = progress.lines[place], place + 1
            if line.kind == "roll":
                draft = method.roll(draft, line.key, dice)
            else:
                draft = method.choose(draft, line.key, random.choice(line.options).value)
        assert progress.done
        assert cautions_for(progress.hero.build, options, new=True) == []
