"""Tells the journal of the rows kept between fights. Importing it also registers their models."""

import characters.advancement.events
import characters.favors.services
import characters.karma.events
import characters.resources.events
import characters.stunts.events  # noqa: F401 - importing these registers their sentences
from campaigns.journal.registry import register_kind
from characters.advancement.models import AdvancementRequest
from characters.karma.models import Pool, Standing
from characters.resources.models import Loan
from characters.stunts.models import Stunt

register_kind("karma_pool", Pool, "present", "rule", "leadership")
register_kind(
    "standing", Standing, "villain", "pool_id", "asked", "allowance", "resources_rolled_at"
)
register_kind("stunt", Stunt, "present", "allowed", "dropped", "attempts")
register_kind("advancement_request", AdvancementRequest, "present", "settled")
register_kind("loan", Loan, "present", "payments", "flagged", "written_off")
