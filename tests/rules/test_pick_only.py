"""A catalog that grows leaves saved drafts and seeds with the heroes that they had."""

from contextlib import contextmanager
from hashlib import sha256
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from rules.catalogs import CATALOGS, POWERS
from rules.catalogs.catalog import Catalog
from rules.creation import taste
from rules.creation.dice_method import choose, fill, progress_of, roll_everything
from rules.creation.steps import powers
from rules.creation.walk import catalog_options
from rules.datafiles import read_toml

SEEDS = range(60)


@contextmanager
def grown(*, pick_only=True):
    """Puts one more power at the head of every category."""
    blast = POWERS["Force Blast"]
    added = [
        replace(blast, name=f"New {category}", category=category, aliases=(), pick_only=pick_only)
        for category in POWERS.categories
    ]
    catalog = Catalog("powers", [*added, *POWERS])
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(CATALOGS, "powers", catalog)
        patch.setattr(taste, "POWERS", catalog)
        patch.setattr(powers, "POWERS", catalog)
        catalog_options.cache_clear()
        try:
            yield
        finally:
            catalog_options.cache_clear()


def heroes():
    return [roll_everything(seed).hero for seed in SEEDS]


def test_a_seed_keeps_its_hero_only_if_the_new_powers_are_pick_only():
    before = heroes()
    with grown():
        assert heroes() == before
    with grown(pick_only=False):
        assert heroes() != before


def test_a_saved_draft_keeps_its_hero():
    before = [roll_everything(seed) for seed in SEEDS]
    with grown():
        assert [progress_of(old.draft).hero for old in before] == [old.hero for old in before]


def test_a_player_may_pick_one_in_the_category_that_they_rolled():
    rolled = roll_everything(1)
    name = f"New {rolled.line('power1.category').row.label}"
    with grown():
        picked = fill(choose(rolled.draft, "power1", name), Random(1))
    assert picked.done
    assert next(iter(picked.hero.build.all_powers())).name == name


def test_chance_draws_from_the_137_powers_of_the_first_release():
    assert sum(not entry.pick_only for entry in POWERS) == 137


def test_seeds_give_the_dice_and_answers_that_the_first_release_gave():
    drafts = (roll_everything(seed).draft for seed in range(300))
    # Contacts aside, since that release could give the same one twice.
    played = msgspec.json.encode(
        [(d.rolls, {k: v for k, v in d.choices.items() if "contact" not in k}) for d in drafts]
    )
    # Worked out by 0.1.0. A new power that lacks `pick_only` changes it, as does a new order.
    assert sha256(played).hexdigest()[:16] == "8b7db14a541dd43e"


def test_every_leaning_is_of_a_power_that_chance_can_give():
    rolled = {entry.name for entry in POWERS if not entry.pick_only}
    assert read_toml("power_leanings.toml").keys() <= rolled
