"""The dice method without halves, quirks or rank conditionals, and across a change of edition."""

from random import Random

import pytest
from msgspec.structs import replace

from rules.creation.dice_method import choose, fill, new_draft, progress_of, roll_everything
from rules.creation.draft import Draft, RollLine, Step
from rules.editions import EDITIONS
from rules.options import Options
from rules.playable import playable
from rules.stats import ABILITIES, Stat

CLASSIC = EDITIONS["classic"]
LOWEST = {1, 3, 5, 8, 16, 26, 36, 46, 63, 88}
CONDITIONALS = Options(rank_conditionals=True)
GOOD_MUTANT = Draft(origin="Mutant", rolls=dict.fromkeys((*ABILITIES, "resources"), 30))


def in_classic(draft):
    return replace(draft, edition_key="classic")


def lacking_words(progress):
    said = []
    for line in progress.lines:
        parts = line.table.rows if isinstance(line, RollLine) else line.options
        said += (line.key, line.label, *(part.label for part in parts))
    text = " ".join(said).lower()
    return [word for word in ("quirk", "split", "hyperk", "hyperex") if word in text]


@pytest.mark.parametrize("villain", [False, True])
def test_a_classic_hero_has_lowest_numbers_and_nothing_that_the_edition_lacks(villain):
    for seed in range(60):
        progress = roll_everything(seed, CONDITIONALS, villain=villain, edition=CLASSIC)
        build = progress.hero.build
        assert progress.done
        assert playable(build, CLASSIC) == build
        assert lacking_words(progress) == []
        assert {build.resources, *(power.number for power in build.powers)} <= LOWEST
        if all(power.name != "Raise Lowest Ability" for power in build.powers):
            assert set(build.abilities.values()) <= LOWEST


def test_classic_goes_from_the_origin_straight_to_the_abilities():
    draft = new_draft(origin="Mutant", edition=CLASSIC)
    assert progress_of(draft).pending.key == "fighting"
    assert " ".join(fill(draft, Random(1)).steps) == (
        "origin abilities powers talents contacts identity"
    )


def test_quirks_come_right_after_a_chosen_origin_in_the_other_editions():
    assert progress_of(new_draft(origin="Robot")).pending.step is Step.QUIRKS


@pytest.mark.parametrize("key", ["revised", "case"])
def test_a_seed_gives_one_hero_in_the_three_older_editions(key):
    for seed in range(20):
        assert roll_everything(seed, edition=EDITIONS[key]).hero == roll_everything(seed).hero


@pytest.mark.parametrize(
    ("key", "label"),
    [
        ("core", "Excellent upper (hitting and lifting), Typical lower (running)"),
        ("revised", "Excellent might (hitting), Typical vigor (running and lifting)"),
    ],
)
def test_a_split_names_the_halves_as_the_edition_does(key, label):
    draft = replace(GOOD_MUTANT, choices={"bad_quirks": "0"}, edition_key=key)
    assert progress_of(choose(draft, "strength.split", "1")).line("strength.split").answer == label


def test_a_draft_from_core_keeps_its_whole_hero_in_classic_and_shows_none_of_the_rest():
    paid_with_quirks = 0
    for seed in range(100):
        before = roll_everything(seed, CONDITIONALS)
        after = progress_of(in_classic(before.draft))
        paid_with_quirks += "quirks" in before.draft.choices.values()
        assert (after.done, after.hero, after.quirk_points) == (True, before.hero, 0)
        assert lacking_words(after) == []
    assert paid_with_quirks


@pytest.mark.parametrize(
    ("rolls", "choices", "conditional"),
    [
        ({"power1.rank": 100}, {}, "hyperkinetic"),
        ({"power1.rank": 1}, {}, "hyperexhaustive"),
        ({"power1.rank": 50}, {"power1.limitation": "Hyperexhaustive"}, "hyperexhaustive"),
    ],
)
def test_a_rank_conditional_is_kept_out_of_sight(rolls, choices, conditional):
    draft = replace(GOOD_MUTANT, rank_conditionals=True, rolls=rolls, choices=choices)
    before = fill(draft, Random(1))
    after = progress_of(in_classic(before.draft))
    assert (after.hero, lacking_words(after)) == (before.hero, [])
    assert after.hero.build.powers[0].conditional == conditional
    assert after.shown_hero.build.powers[0].conditional is None


def test_a_draft_left_at_any_question_can_be_finished_in_classic():
    for seed in range(4):
        whole = roll_everything(seed, CONDITIONALS)
        for count in range(len(whole.lines)):
            keys = {line.key for line in whole.lines[:count]}
            rolls = {key: die for key, die in whole.draft.rolls.items() if key in keys}
            choices = {key: said for key, said in whole.draft.choices.items() if key in keys}
            begun = replace(whole.draft, rolls=rolls, choices=choices)
            done = fill(in_classic(begun), Random(seed))
            assert (done.done, lacking_words(done)) == (True, [])
            assert rolls.items() <= done.draft.rolls.items()
            assert choices.items() <= done.draft.choices.items()


def test_a_classic_draft_in_core_is_asked_only_about_quirks():
    before = roll_everything(3, edition=CLASSIC)
    draft = replace(before.draft, edition_key="core")
    assert progress_of(draft).pending.step is Step.QUIRKS
    after = progress_of(choose(draft, "bad_quirks", "0"))
    assert (after.done, after.hero) == (True, before.hero)


def test_a_secret_identity_keeps_its_own_popularity():
    draft = replace(in_classic(GOOD_MUTANT), choices={"identity": "secret", "reputation": "none"})
    build = fill(draft, Random(1)).shown_hero.build
    assert (build.popularity, build.score(Stat.SECONDARY_IDENTITY)) == (-5, 0)
