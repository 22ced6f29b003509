"""The arena's fighters in the classic edition: Good (10) in all, with 40 Health."""

from functools import partial

from rules.editions import EDITIONS
from tests.rules.combat import arena

CLASSIC = EDITIONS["classic"]

hero = partial(arena.hero, edition=CLASSIC)
foe = partial(arena.foe, edition=CLASSIC)


def duel(own=None, theirs=None, *others, **options):
    return arena.Arena(hero(**own or {}), foe(**theirs or {}), *others, **options)
