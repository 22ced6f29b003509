from collections import Counter, defaultdict
from math import sqrt

from rules.catalogs import POWERS, TALENTS
from rules.creation.cautions import cautions_for
from rules.creation.dice_method import roll_everything
from rules.options import Options
from rules.ranks import Rank
from rules.stats import ABILITIES

HEROES = 10_000

# The percentages of the printed tables, row by row.
PERCENTS = {
    "origin": [30, 30, 30, 5, 5],
    "quirk_type": [33, 33, 34],
    "column_1": [5, 5, 10, 20, 20, 20, 16, 4],
    "column_3": [5, 5, 30, 40, 15, 5],
    "column_4": [5, 5, 5, 25, 10, 20, 20, 8, 2],
    "column_5": [10, 10, 10, 10, 20, 10, 10, 15, 5],
    "modifier": [15, 35, 20, 15, 10, 5],
    "power_count": [20, 40, 30, 10],
    "talent_count": [20, 40, 30, 10],
    "contact_count": [20, 40, 30, 10],
    "power_category": [5, 5, 5, 10, 15, 15, 15, 5, 15, 10],
    "talent_category": [20, 25, 20, 20, 5, 10],
    "weakness": [50, 7, 7, 7, 7, 8, 7, 7],
    "weakness_effect": [50, 20, 20, 10],
    "weakness_duration": [40, 20, 30, 10],
}


def check_legal(hero):
    build = hero.build
    assert hero.name
    assert cautions_for(build, Options(), new=True) == []
    assert all(Rank.FEEBLE <= build.rank(stat) <= Rank.UNEARTHLY for stat in ABILITIES)
    assert 2 <= len(build.powers) <= sum(POWERS[power.name].slots for power in build.powers) <= 5
    assert 1 <= sum(TALENTS[talent.name].cost * talent.level for talent in build.talents) <= 6
    ids = [item.id for item in (*build.items(), *build.contacts)]
    assert len(ids) == len(set(ids))
    assert len({contact.name for contact in build.contacts}) == len(build.contacts)


def test_ten_thousand_rolled_heroes_are_legal_and_follow_the_tables():
    rows = defaultdict(Counter)
    for seed in range(HEROES):
        progress = roll_everything(seed)
        assert progress.done
        check_legal(progress.hero)
        assert progress.hero.build.origin == progress.lines[0].row.label
        for line in progress.lines:
            if line.kind == "roll":
                rows[line.table.key][line.row.low] += 1

    for key, percents in PERCENTS.items():
        total = rows[key].total()
        for (_, seen), percent in zip(sorted(rows[key].items()), percents, strict=True):
            share = percent / 100
            assert abs(seen - total * share) < 4 * sqrt(total * share * (1 - share)), key
