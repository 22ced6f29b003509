"""Where the site's dice come from. Tests replace `source` to script or seed them."""

from collections.abc import Mapping
from random import Random, SystemRandom

from campaigns.models import Campaign
from rules.dice import Dice
from rules.harm.scene import Scene

source: Random = SystemRandom()


def new_dice(given: Mapping[str, int | None] | None = None) -> Dice:
    """Real dice that someone typed go by their names. The rest are rolled."""
    return Dice(source, {name: die for name, die in (given or {}).items() if die is not None})


def scene_in(campaign: Campaign, given: Mapping[str, int | None] | None = None) -> Scene:
    return Scene(new_dice(given), campaign.options, campaign.clock, campaign.edition)
